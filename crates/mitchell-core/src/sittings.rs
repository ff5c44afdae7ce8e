use core::iter::FusedIterator;
use core::ops::Range;

use crate::shifts::{Shifts, Walk};
use crate::{Board, Boards, Movement, Round, Side, Sitting, Table};

/// The iterator of [`Movement::sittings`] and [`Movement::round`]. It steps from table to table by
/// adding.
///
/// It runs both ways, and `nth`, `nth_back`, `last` and `count` take constant time.
#[derive(Debug, Clone)]
pub struct Sittings {
    movement: Movement,
    stretch: Stretch,
    /// The round and table that come after the last. The stretch never reaches past them.
    end: (u64, u64),
}

/// Neighbouring tables of one round, along which pairs and sets go in regular steps.
#[derive(Debug, Clone)]
pub(crate) struct Stretch {
    round: u64,
    tables: Range<u64>,
    /// North-South's number less the table's index: 1, except at a pivot.
    lead: u64,
    movers: Walk,
    sets: Walk,
}

impl Stretch {
    #[inline(always)]
    pub(crate) fn new(movement: &Movement, round: u64, table: u64) -> Self {
        Self::shifted(movement, &Shifts::new(movement, round), round, table)
    }

    /// Like `new`, given the shifts of that round.
    #[inline(always)]
    pub(crate) fn shifted(movement: &Movement, shifts: &Shifts, round: u64, table: u64) -> Self {
        let (lead, end) = match movement.pivot_index() {
            Some(pivot) if table == pivot => {
                (movement.mover_number(shifts.movers_from(pivot + 1).at) - pivot, pivot + 1)
            }
            pivot if table >= shifts.split => (1, pivot.unwrap_or(movement.tables)),
            _ => (1, shifts.split),
        };
        Self {
            round,
            tables: table..end,
            lead,
            movers: shifts.movers_from(table),
            sets: shifts.sets_from(table),
        }
    }

    /// Its first table.
    #[inline(always)]
    pub(crate) fn sitting(&self, movement: &Movement) -> Sitting {
        self.sitting_with(movement, self.sets.at)
    }

    /// Its first table, which is known to have `set`.
    #[inline(always)]
    pub(crate) fn sitting_with(&self, movement: &Movement, set: u64) -> Sitting {
        let present = |side: Side, number| {
            (number != movement.absent[side as usize]).then(|| movement.numbered(side, number))
        };
        let before = set * movement.boards_per_round;
        Sitting {
            round: Round(self.round + 1),
            table: Table(self.tables.start + 1),
            north_south: present(Side::NorthSouth, self.tables.start + self.lead),
            east_west: present(Side::EastWest, movement.mover_number(self.movers.at)),
            boards: Boards {
                first: Board(before + 1),
                last: Board(before + movement.boards_per_round),
            },
        }
    }

    #[inline(always)]
    fn stop_at(&mut self, (round, table): (u64, u64)) {
        if self.round == round {
            self.tables.end = self.tables.end.min(table);
        }
    }

    #[inline(always)]
    fn step(&mut self) {
        self.tables.start += 1;
        self.movers.step();
        self.sets.step();
    }
}

impl Sittings {
    #[inline]
    pub(crate) fn new(movement: Movement, rounds: Range<u64>) -> Self {
        Self { movement, stretch: Stretch::new(&movement, rounds.start, 0), end: (rounds.end, 0) }
    }

    /// Even 2^32 rounds of 2^32 − 1 tables fit.
    #[inline]
    fn remaining(&self) -> u64 {
        let (round, table) = self.end;
        (round - self.stretch.round) * self.movement.tables + table - self.stretch.tables.start
    }

    /// The round and table that are `steps` ahead.
    #[inline]
    fn ahead(&self, steps: u64) -> (u64, u64) {
        let place = self.stretch.tables.start + steps;
        (self.stretch.round + place / self.movement.tables, place % self.movement.tables)
    }

    #[inline(always)]
    fn start_at(&mut self, (round, table): (u64, u64)) {
        // Lending a copy lets the iterator's own fields stay in registers.
        let movement = self.movement;
        self.stretch = Stretch::new(&movement, round, table);
        self.stretch.stop_at(self.end);
    }

    #[inline]
    fn end_at(&mut self, end: (u64, u64)) {
        self.end = end;
        self.stretch.stop_at(end);
    }

    fn finish(&mut self) -> Option<Sitting> {
        self.end_at((self.stretch.round, self.stretch.tables.start));
        None
    }
}

impl Iterator for Sittings {
    type Item = Sitting;

    #[inline(always)]
    fn next(&mut self) -> Option<Sitting> {
        if self.stretch.tables.is_empty() {
            let (round, table) = (self.stretch.round, self.stretch.tables.end);
            let next = if table < self.movement.tables { (round, table) } else { (round + 1, 0) };
            if next >= self.end {
                return None;
            }
            self.start_at(next);
        }
        let sitting = self.stretch.sitting(&self.movement);
        self.stretch.step();
        Some(sitting)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Sitting) -> B>(mut self, mut folded: B, mut f: F) -> B {
        while let Some(first) = self.next() {
            folded = f(folded, first);
            for _ in self.stretch.tables.clone() {
                folded = f(folded, self.stretch.sitting(&self.movement));
                self.stretch.step();
            }
        }
        folded
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.remaining()).size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<Sitting> {
        let Some(steps) = (0..self.remaining()).nth(n) else { return self.finish() };
        self.start_at(self.ahead(steps));
        self.next()
    }

    fn last(mut self) -> Option<Sitting> {
        self.next_back()
    }

    fn count(self) -> usize {
        self.len()
    }
}

impl DoubleEndedIterator for Sittings {
    #[inline]
    fn next_back(&mut self) -> Option<Sitting> {
        if self.remaining() == 0 {
            return None;
        }
        let (round, table) = match self.end {
            (round, 0) => (round - 1, self.movement.tables - 1),
            (round, table) => (round, table - 1),
        };
        self.end_at((round, table));
        Some(self.movement.sitting(round, table))
    }

    fn nth_back(&mut self, n: usize) -> Option<Sitting> {
        let Some(steps) = (0..self.remaining()).nth_back(n) else { return self.finish() };
        self.end_at(self.ahead(steps + 1));
        self.next_back()
    }
}

impl ExactSizeIterator for Sittings {
    /// Saturates where `usize` is narrower than 64 bits.
    fn len(&self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Sittings {}
