//! Chooses movements for an evening.

mod candidate;
mod trade_offs;

use std::ops::RangeInclusive;

use self::candidate::candidates;
use crate::check::FLOOR_PERCENT;
use crate::{Balance, MAX_TABLES, Schedule, Setup};

const PAIRS: RangeInclusive<u32> = 4..=2 * MAX_TABLES as u32;
const BOARDS: RangeInclusive<u32> = 1..=100;

/// The evening that a director wants.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Wishes {
    /// How many pairs came, from 4 to 200.
    pub pairs: u32,
    /// How many boards the rounds should add up to, from 1 to 100.
    pub boards: RangeInclusive<u32>,
    /// The physical copies of each board. Two tables at most share one.
    pub copies: u32,
    /// Whether all pairs are ranked together.
    pub one_winner: bool,
}

impl Wishes {
    /// 24 to 27 boards, one copy and two winners.
    pub fn new(pairs: u32) -> Self {
        Self { pairs, boards: 24..=27, copies: 1, one_winner: false }
    }

    /// What might make a better evening than `best`, the first plan for these wishes.
    pub fn alternatives(&self, best: &Plan) -> impl Iterator<Item = Alternative> + use<> {
        let (rounds, sets) = (best.schedule.rounds(), best.schedule.sets().len() as u64);
        let is_awkward = rounds < 3 || best.setup.settings.boards_per_round == 1;
        let other_boards = is_awkward.then(|| self.nearest_boards(&[true]));
        let alternatives = [
            other_boards.filter(|counts| !counts.is_empty()).map(Alternative::OtherBoards),
            (!is_awkward && 100 * rounds < FLOOR_PERCENT * sets).then_some(Alternative::MoreCopies),
            (self.pairs < 14).then_some(Alternative::Howell),
        ];
        alternatives.into_iter().flatten()
    }

    /// The nearest counts below and above the range that have candidates of any of these kinds.
    fn nearest_boards(&self, usual: &[bool]) -> Vec<u32> {
        let fits = |&boards: &u32| {
            let wishes = Self { boards: boards..=boards, ..self.clone() };
            usual.iter().any(|&usual| !candidates(&wishes, usual).is_empty())
        };
        let below = BOARDS.rev().filter(|boards| boards < self.boards.start()).find(fits);
        let above = BOARDS.filter(|boards| boards > self.boards.end()).find(fits);
        below.into_iter().chain(above).collect()
    }
}

/// A change to the [`Wishes`] that may make a better evening.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Alternative {
    /// One of these numbers of boards, since those asked for make no good rounds.
    OtherBoards(Vec<u32>),
    /// More copies of the boards, for a web, since pairs miss too many of those in play.
    MoreCopies,
    /// A Howell, which gives a field of under seven tables more opponents.
    Howell,
}

/// A movement for the evening.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// What builds it.
    pub setup: Setup,
    /// What that builds.
    pub schedule: Schedule,
    /// The playing time, at six and a half minutes a board and two a round.
    pub minutes: u64,
    /// Its balance, if there is one winner.
    pub balance: Option<Balance>,
    /// Its good and bad points, as sentences.
    pub trade_offs: Vec<String>,
}

/// Why there is no plan.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum PlanError {
    /// Too few or too many pairs.
    #[error("a plan is for {least} to {most} pairs, not {0}", least = PAIRS.start(), most = PAIRS.end())]
    Pairs(u32),
    /// The range of boards is empty or out of bounds.
    #[error("the boards must be a number or a rising range, from {} to {}", BOARDS.start(), BOARDS.end())]
    Boards,
    /// There is no copy of the boards.
    #[error("a plan needs 1 or more copies of the boards")]
    Copies,
    /// No movement has that many boards. These are the nearest counts that work.
    #[error("no movement for this field has that many boards: try {}", .0.iter().map(u32::to_string).collect::<Vec<_>>().join(" or "))]
    NothingFits(Vec<u32>),
}

/// Up to three different ways to play, best first.
pub fn plan(wishes: &Wishes) -> Result<Vec<Plan>, PlanError> {
    let (&fewest, &most) = (wishes.boards.start(), wishes.boards.end());
    if !PAIRS.contains(&wishes.pairs) {
        return Err(PlanError::Pairs(wishes.pairs));
    } else if fewest > most || !BOARDS.contains(&fewest) || !BOARDS.contains(&most) {
        return Err(PlanError::Boards);
    } else if wishes.copies == 0 {
        return Err(PlanError::Copies);
    }

    let mut found = candidates(wishes, true);
    if found.is_empty() {
        found = candidates(wishes, false);
    }
    if found.is_empty() {
        return Err(PlanError::NothingFits(wishes.nearest_boards(&[true, false])));
    }

    found.sort_by_key(|candidate| candidate.rank(wishes));
    let mut chosen: Vec<(_, Plan)> = Vec::new();
    for candidate in &found {
        let kind = |setup: &Setup| (setup.settings.family, setup.rover);
        // Far fewer rounds than the best plan make another evening, not another way to play this one.
        let is_alike = 3 * candidate.movement.rounds() >= 2 * found[0].movement.rounds();
        if chosen.len() < 3
            && is_alike
            && chosen.iter().all(|(_, plan)| kind(&plan.setup) != kind(&candidate.setup))
            && let Some(plan) = candidate.finish(wishes)
        {
            let (is_dull, points) = candidate.rank(wishes);
            let unfairness = plan.balance.map_or(0.0, |balance| 100.0 - balance.qf);
            chosen.push(((is_dull, points + unfairness as u64), plan));
        }
    }
    chosen.sort_by_key(|(rank, _)| *rank);
    Ok(chosen.into_iter().map(|(_, plan)| plan).collect())
}
