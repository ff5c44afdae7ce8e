//! Chooses the skip and the boards for the rounds to come.

use mitchell_core::{Pair, Round};

use super::future::{Future, Past};
use super::mishap::{Changes, USUAL_CHANGES};
use super::replan::replan;
use super::search::Best;
use crate::analysis::ledger::rematches;
use crate::schedule::Schedule;
use crate::schedule::draft::Draft;

pub(super) struct Fix {
    /// The evening if play simply goes on, leaving out what has been seen.
    pub(super) onward: Draft,
    /// The evening with the fix's skip, but the cards' boards.
    pub(super) reseated: Draft,
    pub(super) fixed: Draft,
    pub(super) is_optimal: bool,
    /// If it is asked for, and the usual changes save more than those allowed: how many they lose.
    pub(super) usual_loses: Option<u64>,
    /// If it is asked for, and the fix loses boards: how many a full re-plan loses.
    pub(super) replan_loses: Option<u64>,
}

/// `evening` is `cards` with the incidents recorded.
pub(super) fn find(cards: &Schedule, evening: &Schedule, allowed: Changes, estimates: bool) -> Fix {
    let past = Past::new(cards, evening);
    let drafts = skip_choices(cards, evening);
    let mut futures: Vec<_> = drafts.iter().map(|draft| Future::new(&past, &draft.grid)).collect();
    let written = |index: usize, future: &Future| {
        let mut draft = drafts[index].clone();
        future.write_into(&mut draft);
        draft
    };
    let onward = written(0, &futures[0]);

    let mut small = |skips: usize, max_changes| {
        let best = Best::find(&mut futures[..skips], max_changes);
        let mut future = futures[best.future].clone();
        best.changes.iter().for_each(|&(slot, choice)| future.change(slot, choice));
        Found { skip: best.future, future, is_optimal: !best.is_cut_short() }
    };
    let (mut found, is_usual) = match allowed {
        Changes::None => (small(1, 0), false),
        Changes::UpTo(count) => (small(drafts.len(), count), count == USUAL_CHANGES),
        Changes::All => (small(drafts.len(), USUAL_CHANGES), true),
    };
    let (mut usual_loses, mut replan_loses) = (None, None);
    if found.future.lost > 0 && allowed == Changes::All {
        found = found.replanned(&futures[0], false);
    } else if found.future.lost > 0 && estimates {
        // An estimate starts where the re-plan itself would, so that it is sure to be met.
        let usual = if is_usual { found.clone() } else { small(drafts.len(), USUAL_CHANGES) };
        usual_loses = (usual.future.lost < found.future.lost).then_some(usual.future.lost.into());
        replan_loses = Some(usual.replanned(&futures[0], true).future.lost.into());
    }
    let (reseated, fixed) = (drafts[found.skip].clone(), written(found.skip, &found.future));
    Fix { onward, reseated, fixed, is_optimal: found.is_optimal, usual_loses, replan_loses }
}

#[derive(Clone)]
struct Found<'a> {
    /// Which of the choices of skip it makes.
    skip: usize,
    future: Future<'a>,
    is_optimal: bool,
}

impl<'a> Found<'a> {
    /// A full re-plan with its skip or, if that loses boards and this no more, with the `onward` one.
    fn replanned(self, onward: &Future<'a>, is_estimate: bool) -> Self {
        let mut best = (self.skip, replan(&self.future, is_estimate));
        if self.skip > 0 && best.1.lost > 0 {
            let plain = replan(onward, is_estimate);
            best = if plain.lost <= best.1.lost { (0, plain) } else { best };
        }
        Self { skip: best.0, is_optimal: best.1.lost == 0, future: best.1 }
    }
}

/// The evening as it stands, and then with each other skip that may be called: one in place of any
/// still due, or none, if that brings no new rematch but a rover's. The skip on the cards comes first.
fn skip_choices(cards: &Schedule, evening: &Schedule) -> Vec<Draft> {
    let (conduct, mut choices) = (evening.conduct(), vec![evening.to_draft()]);
    let (sets, reported) = (conduct.sets.len(), conduct.progress.reported_skips.as_deref());
    let is_mitchell = sets == evening.tables() as usize;
    if conduct.skips.is_none()
        || !conduct.relays.is_empty()
        || !is_mitchell && (reported.is_none() || sets % 2 == 1)
    {
        return choices;
    }

    let after = evening.rounds_over();
    let (made, due): (Vec<Round>, Vec<Round>) = evening
        .skips()
        .iter()
        .partition(|&skip| skip.0 < after || reported.is_some_and(|made| made.contains(skip)));
    let open = (after.max(1)..evening.rounds()).map(Round).filter(|skip| !made.contains(skip));
    let mut skips: Vec<_> = open.map(|skip| vec![skip]).chain([Vec::new()]).collect();
    skips.sort_by_key(|skip| skip != cards.skips());

    let planned = rematches(evening.grid());
    let is_tolerated = |pairs: &[Pair; 2]| {
        planned.contains_key(pairs) || pairs.iter().any(|pair| evening.rovers().contains(pair))
    };
    for skip in skips.into_iter().filter(|skip| *skip != due) {
        let mut draft = evening.to_draft();
        draft.set_skips([&made[..], &skip].concat());
        if rematches(&draft.grid).keys().all(is_tolerated) {
            choices.push(draft);
        }
    }
    choices
}
