//! The rounds to come, as sets of boards for the searches to hand out.
//!
//! Tables play in order, and lose the boards that either pair has seen by then. Sets do not affect
//! each other, so a change judges just two anew.

use std::collections::BTreeMap;

use mitchell_core::Pair;

use crate::analysis::field::Match;
use crate::analysis::ledger::Ledger;
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::copies::TABLES_PER_COPY;
use crate::schedule::draft::Draft;
use crate::schedule::row::Row;

/// What holds for every choice of skip.
pub(super) struct Past<'a> {
    pub(super) evening: &'a Schedule,
    /// By set and pair, a bit for each board of the set that the pair has played.
    pub(super) seen: Vec<Vec<u64>>,
    /// By place in the grid and pairs: boards that an earlier fix kept for later, though they were fresh.
    kept: BTreeMap<(usize, [Pair; 2]), BoardSet>,
}

/// The rounds to come, for one choice of skip.
#[derive(Clone)]
pub(super) struct Future<'a> {
    pub(super) past: &'a Past<'a>,
    /// In playing order.
    pub(super) slots: Vec<Slot>,
    pub(super) sets: Vec<Set>,
    pub(super) lost: u32,
    pub(super) crowded_sets: u32,
    /// How many tables it has judged since this was last taken.
    pub(super) effort: u64,
    /// Each pair's boards of the set being judged.
    seen: Vec<u64>,
}

/// One set at a table that plays in a later round.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// As it is on the cards.
    pub(super) due: Match,
    pub(super) round: usize,
    pub(super) choice: Choice,
    /// A bit for each board.
    pub(super) lost: u64,
}

/// What a slot is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) set: usize,
    /// The boards that it leaves out even if they are fresh.
    pub(super) kept: u64,
}

#[derive(Clone)]
pub(super) struct Set {
    /// In playing order.
    pub(super) slots: Vec<usize>,
    pub(super) all: u64,
    /// By round, how many tables the copies serve.
    pub(super) room: Vec<u8>,
    pub(super) lost: u32,
    /// A round in which they do not go round.
    pub(super) crowded: Option<usize>,
}

/// A bit for each board of `set` that is among `chosen`.
fn bits(set: &BoardSet, chosen: &BoardSet) -> u64 {
    set.iter().zip(0..).map(|(board, bit)| u64::from(chosen.contains(board)) << bit).sum()
}

impl<'a> Past<'a> {
    /// `evening` is `cards` with the incidents recorded.
    pub(super) fn new(cards: &Schedule, evening: &'a Schedule) -> Self {
        let ledger = Ledger::so_far(evening);
        let seen = |set| {
            let of_pair = |&pair| bits(set, &ledger.seen_of(pair, set));
            evening.pairs().iter().map(of_pair).collect()
        };
        let (mut as_planned, mut kept) = (Ledger::new(cards), BTreeMap::new());
        for (index, row) in cards.grid().iter().enumerate() {
            let fresh = as_planned.fresh(row, &row.omit);
            kept.extend(
                row.both().filter(|_| !fresh.is_empty()).map(|pairs| ((index, pairs), fresh)),
            );
            as_planned.record(row, &row.played());
        }
        Self { evening, seen: evening.sets().iter().map(seen).collect(), kept }
    }

    /// The boards of a set that either pair has seen in the finished rounds.
    #[inline]
    pub(super) fn seen_by(&self, [a, b]: [usize; 2], set: usize) -> u64 {
        self.seen[set][a] | self.seen[set][b]
    }
}

impl<'a> Future<'a> {
    /// `grid` is the evening's, with the pairs as this choice of skip seats them.
    pub(super) fn new(past: &'a Past, grid: &[Row]) -> Self {
        let evening = past.evening;
        let blank = |boards: &BoardSet| Set {
            slots: Vec::new(),
            all: bits(boards, boards),
            room: vec![0; evening.rounds() as usize],
            lost: 0,
            crowded: None,
        };
        let (mut sets, mut slots): (Vec<_>, _) =
            (evening.sets().iter().map(blank).collect(), Vec::new());
        for (index, row) in grid.iter().enumerate().filter(|(_, row)| !evening.is_over(row.round)) {
            let Some(pairs) = row.both() else { continue };
            let (kept, round) = (past.kept.get(&(index, pairs)), row.round.0 as usize - 1);
            for set in evening.sets_of(&row.boards) {
                let kept = kept.map_or(0, |kept| bits(&evening.sets()[set], kept));
                let due =
                    Match { row: index, pairs: pairs.map(|pair| evening.pair_index(pair)), set };
                sets[set].slots.push(slots.len());
                sets[set].room[round] += 1;
                slots.push(Slot { due, round, choice: Choice { set, kept }, lost: 0 });
            }
        }
        let usual = (TABLES_PER_COPY * u64::from(evening.copies())).min(u8::MAX.into()) as u8;
        sets.iter_mut().flat_map(|set| &mut set.room).for_each(|room| *room = usual.max(*room));

        let seen = vec![0; evening.pairs().len()];
        let mut future = Self { past, slots, sets, lost: 0, crowded_sets: 0, effort: 0, seen };
        (0..future.sets.len()).for_each(|set| future.judge(set));
        future
    }

    /// Plays a set through the remaining rounds.
    fn judge(&mut self, index: usize) {
        let set = &mut self.sets[index];
        self.lost -= set.lost;
        self.crowded_sets -= u32::from(set.crowded.is_some());
        (set.lost, set.crowded) = (0, None);
        self.seen.copy_from_slice(&self.past.seen[index]);
        let (mut round, mut tables) = (0, 0);
        for &slot in &set.slots {
            let slot = &mut self.slots[slot];
            let [a, b] = slot.due.pairs;
            slot.lost = self.seen[a] | self.seen[b] | slot.choice.kept;
            if slot.lost != 0 {
                set.lost += slot.lost.count_ones();
            }
            if slot.lost != set.all {
                [a, b].into_iter().for_each(|pair| self.seen[pair] |= set.all & !slot.lost);
                (round, tables) = (slot.round, if slot.round == round { tables + 1 } else { 1 });
                if tables > u32::from(set.room[round]) {
                    set.crowded = Some(round);
                }
            }
        }
        self.lost += set.lost;
        self.crowded_sets += u32::from(set.crowded.is_some());
        self.effort += set.slots.len() as u64 + 10;
    }

    pub(super) fn take_out(&mut self, slot: usize) {
        let set = self.slots[slot].choice.set;
        self.sets[set].slots.retain(|&other| other != slot);
        self.judge(set);
    }

    pub(super) fn put_in(&mut self, slot: usize, choice: Choice) {
        let slots = &mut self.sets[choice.set].slots;
        slots.insert(slots.partition_point(|&other| other < slot), slot);
        self.slots[slot].choice = choice;
        self.judge(choice.set);
    }

    pub(super) fn change(&mut self, slot: usize, choice: Choice) {
        self.take_out(slot);
        self.put_in(slot, choice);
    }

    /// The sets that a slot may be given: those of its own size, from the next one on.
    pub(super) fn alternatives(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        let own = self.slots[slot].due.set;
        let sets = (own + 1..self.sets.len()).chain(0..=own);
        sets.filter(move |&set| self.sets[set].all == self.sets[own].all)
    }

    /// Gives the rows of the same grid their boards, and what to omit.
    pub(super) fn write_into(&self, draft: &mut Draft) {
        let sets = self.past.evening.sets();
        let mut changed = Vec::new();
        for slots in self.slots.chunk_by(|a, b| a.due.row == b.due.row) {
            let (mut boards, mut played) = (BoardSet::new(), BoardSet::new());
            for slot in slots {
                let set = &sets[slot.choice.set];
                let fresh = set.iter().zip(0..).filter(|(_, bit)| slot.lost >> bit & 1 == 0);
                played = played.with(&fresh.map(|(board, _)| board).collect());
                boards = boards.with(set);
            }
            let row = &mut draft.grid[slots[0].due.row];
            changed.extend((row.boards != boards).then_some(slots[0].due.row));
            (row.omit, row.boards) = (boards.without(&played), boards);
        }
        draft.lend_copies(&changed);
    }
}
