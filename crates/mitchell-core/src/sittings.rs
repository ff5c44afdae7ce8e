use core::iter::FusedIterator;
use core::ops::Range;

use crate::shifts::{Shifts, Walk};
use crate::{Board, Boards, Movement, Round, Side, Sitting, Table};

/// The iterator of [`Movement::sittings`] and [`Movement::round`]. It steps from table to table by
/// adding, and `nth`, `last` and `count` take constant time.
#[derive(Debug, Clone)]
pub struct Sittings {
    movement: Movement,
    stretch: Stretch,
    last_round: u64,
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
        let shifts = Shifts::new(movement, round);
        let (lead, end) = match movement.pivot() {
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
        let present = |side: Side, number| {
            (number != movement.absent[side as usize]).then(|| movement.numbered(side, number))
        };
        let before = self.sets.at * movement.boards_per_round;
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
    fn step(&mut self) {
        self.tables.start += 1;
        self.movers.step();
        self.sets.step();
    }
}

impl Sittings {
    #[inline]
    pub(crate) fn new(movement: Movement, first_round: u64, last_round: u64) -> Self {
        Self { movement, stretch: Stretch::new(&movement, first_round, 0), last_round }
    }

    /// Even 2^32 rounds of 2^32 − 1 tables fit.
    fn remaining(&self) -> u64 {
        (self.last_round + 1 - self.stretch.round) * self.movement.tables
            - self.stretch.tables.start
    }

    fn advance(&mut self, steps: u64) {
        let tables = self.movement.tables;
        if steps < self.remaining() {
            let place = self.stretch.tables.start + steps;
            self.stretch =
                Stretch::new(&self.movement, self.stretch.round + place / tables, place % tables);
        } else {
            (self.stretch.round, self.stretch.tables) = (self.last_round, tables..tables);
        }
    }
}

impl Iterator for Sittings {
    type Item = Sitting;

    #[inline(always)]
    fn next(&mut self) -> Option<Sitting> {
        if self.stretch.tables.is_empty() {
            let (round, table) = match (self.stretch.round, self.stretch.tables.end) {
                (round, table) if table < self.movement.tables => (round, table),
                (round, _) if round < self.last_round => (round + 1, 0),
                _ => return None,
            };
            // Lending a copy lets the iterator's own fields stay in registers.
            let movement = self.movement;
            self.stretch = Stretch::new(&movement, round, table);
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
        self.advance(n as u64);
        self.next()
    }

    fn last(mut self) -> Option<Sitting> {
        self.advance(self.remaining().saturating_sub(1));
        self.next()
    }

    /// Saturates where `usize` is narrower than 64 bits.
    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Sittings {}
