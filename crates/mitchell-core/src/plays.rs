//! Where a set of boards is played. Tables, rounds and sets count from 0.

use core::iter::FusedIterator;
use core::ops::Range;

use crate::shifts::{Shifts, keep_as_branch};
use crate::sittings::Stretch;
use crate::{Movement, Sitting};

/// The tables that play a board in one round, lowest first: the iterator of [`Movement::who`].
///
/// It runs both ways, and `nth`, `nth_back`, `last` and `count` take constant time.
#[derive(Debug, Clone)]
pub struct Plays {
    movement: Movement,
    shifts: Shifts,
    round: u64,
    set: u64,
    /// The tables still to look at. The first has the set, which comes again after every lap of the
    /// sets as far as the split, and then likewise from the first far table.
    tables: Range<u64>,
}

impl Plays {
    #[inline(always)]
    pub(crate) fn new(movement: Movement, round: u64, set: u64) -> Self {
        let shifts = Shifts::new(&movement, round);
        let near = shifts.near_table_with(set);
        let first = if near < shifts.split { near } else { shifts.far_table_with(set) };
        Self { movement, shifts, round, set, tables: first..movement.tables }
    }

    #[inline(always)]
    fn far(&self) -> u64 {
        self.shifts.far_table_with(self.set)
    }

    /// Keeps only the tables on the same side of the split as `table`.
    pub(crate) fn beside(mut self, table: u64) -> Self {
        if table < self.shifts.split {
            self.tables.end = self.shifts.split;
        } else {
            self.tables.start = self.far();
        }
        self
    }

    #[inline(always)]
    fn sitting(&self, table: u64) -> Sitting {
        let stretch = Stretch::shifted(&self.movement, &self.shifts, self.round, table);
        stretch.sitting_with(&self.movement, self.set)
    }

    /// The next table that has the set, whether it plays it or is idle.
    #[inline(always)]
    fn step(&mut self) -> Option<Sitting> {
        let (table, split) = (self.tables.clone().next()?, self.shifts.split);
        let lap_on = table + self.movement.sets;
        self.tables.start = if table < split && lap_on >= split { self.far() } else { lap_on };
        Some(self.sitting(table))
    }

    /// How many of the tables still to come lie below `table`: the near ones and the far ones.
    fn below(&self, table: u64) -> [u64; 2] {
        let start = self.tables.start;
        [(start, table.min(self.shifts.split)), (start.max(self.far()), table)]
            .map(|(first, end)| end.saturating_sub(first).div_ceil(self.movement.sets))
    }

    fn rank(&self, table: u64) -> u64 {
        self.below(table).iter().sum()
    }

    /// The rank of the table where the set lies idle with the phantom, if that is still to come.
    fn idle(&self) -> Option<u64> {
        let table = self.movement.idle_table(self.round).filter(|at| self.tables.contains(at))?;
        Some(self.rank(table)).filter(|&rank| rank < self.rank(table + 1))
    }

    fn remaining(&self) -> u64 {
        self.rank(self.tables.end) - u64::from(self.idle().is_some())
    }

    /// The table of play `n`, which is below `remaining`.
    fn table_of(&self, n: u64) -> u64 {
        let rank = n + u64::from(self.idle().is_some_and(|idle| idle <= n));
        let [near, _] = self.below(self.tables.end);
        match rank.checked_sub(near) {
            None => self.tables.start + rank * self.movement.sets,
            Some(laps) => self.tables.start.max(self.far()) + laps * self.movement.sets,
        }
    }

    fn finish(&mut self) -> Option<Sitting> {
        self.tables.end = 0;
        None
    }
}

impl Iterator for Plays {
    type Item = Sitting;

    #[inline(always)]
    fn next(&mut self) -> Option<Sitting> {
        // Only one table can be idle. A loop would have the compiler work out the far tables in advance.
        match self.step()? {
            sitting if sitting.pairs().is_some() => Some(sitting),
            _ => {
                keep_as_branch();
                self.step()
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.remaining()).size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<Sitting> {
        if n >= self.len() {
            return self.finish();
        }
        self.tables.start = self.table_of(n as u64);
        self.next()
    }

    fn last(mut self) -> Option<Sitting> {
        self.next_back()
    }

    fn count(self) -> usize {
        self.len()
    }
}

impl DoubleEndedIterator for Plays {
    fn next_back(&mut self) -> Option<Sitting> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Sitting> {
        let Some(n) = (0..self.remaining()).nth_back(n) else { return self.finish() };
        self.tables.end = self.table_of(n);
        Some(self.sitting(self.tables.end))
    }
}

impl ExactSizeIterator for Plays {}

impl FusedIterator for Plays {}

/// Every play of a board, by round and then table: the iterator of [`Movement::board`].
///
/// It runs both ways, and `last` takes constant time. So do `nth`, `nth_back` and `count` in a
/// Mitchell or double weave with no phantom. Elsewhere a board's plays differ in number from round
/// to round, and they take a step for each round that they pass.
#[derive(Debug, Clone)]
pub struct Travels {
    movement: Movement,
    set: u64,
    /// The rounds that neither end has begun.
    rounds: Range<u64>,
    front: Option<Plays>,
    back: Option<Plays>,
}

impl Travels {
    pub(crate) fn new(movement: Movement, set: u64) -> Self {
        Self { movement, set, rounds: 0..movement.rounds, front: None, back: None }
    }

    #[inline]
    fn plays(&self, round: u64) -> Plays {
        Plays::new(self.movement, round, self.set)
    }

    /// How many of `plays` plays can be passed by passing as many rounds.
    fn leap(&self, plays: usize) -> usize {
        if self.movement.plays_each_set_once_a_round() { plays } else { 0 }
    }

    fn begun(&self) -> usize {
        self.front.iter().chain(&self.back).map(Plays::len).sum()
    }
}

impl Iterator for Travels {
    type Item = Sitting;

    #[inline]
    fn next(&mut self) -> Option<Sitting> {
        loop {
            if let Some(sitting) = self.front.as_mut().and_then(Plays::next) {
                return Some(sitting);
            }
            let Some(round) = self.rounds.next() else { return self.back.as_mut()?.next() };
            self.front = Some(self.plays(round));
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.movement.plays_each_set_once_a_round() {
            return self.rounds.size_hint();
        }
        // No pair plays a board twice, and each table stands for two pairs.
        (self.begun(), usize::try_from(self.movement.tables).ok())
    }

    fn nth(&mut self, mut n: usize) -> Option<Sitting> {
        loop {
            if let Some(front) = &mut self.front {
                let passed = front.len();
                if let Some(sitting) = front.nth(n) {
                    return Some(sitting);
                }
                n -= passed;
            }
            let leap = self.leap(n.min(self.rounds.size_hint().0));
            n -= leap;
            let Some(round) = self.rounds.nth(leap) else { return self.back.as_mut()?.nth(n) };
            self.front = Some(self.plays(round));
        }
    }

    fn last(mut self) -> Option<Sitting> {
        self.next_back()
    }

    fn count(self) -> usize {
        if self.movement.plays_each_set_once_a_round() {
            return self.size_hint().0;
        }
        self.rounds.clone().map(|round| self.plays(round).len()).sum::<usize>() + self.begun()
    }
}

impl DoubleEndedIterator for Travels {
    fn next_back(&mut self) -> Option<Sitting> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, mut n: usize) -> Option<Sitting> {
        loop {
            if let Some(back) = &mut self.back {
                let passed = back.len();
                if let Some(sitting) = back.nth_back(n) {
                    return Some(sitting);
                }
                n -= passed;
            }
            let leap = self.leap(n.min(self.rounds.size_hint().0));
            n -= leap;
            let Some(round) = self.rounds.nth_back(leap) else {
                return self.front.as_mut()?.nth_back(n);
            };
            self.back = Some(self.plays(round));
        }
    }
}

impl FusedIterator for Travels {}
