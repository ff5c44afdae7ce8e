//! The 163 reversals that fit in a `u64` cut the game into legs, each played in one direction.

use crate::Direction;

/// Nine numbers of each length from 2 to 19 digits, and twenty ones.
const REVERSALS: usize = 9 * 18 + 1;

/// The turns from one reversal to the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) first: u64,
    /// A reversal, except in the last leg.
    pub(crate) last: u64,
    pub(crate) direction: Direction,
    /// Clockwise steps from player 1 to whoever calls `first`.
    offset: i128,
}

pub(crate) static LEGS: [Leg; REVERSALS + 1] = {
    let opening = Leg { first: 1, last: u64::MAX, direction: Direction::Clockwise, offset: 0 };
    let mut legs = [opening; REVERSALS + 1];
    let mut index = 0;
    while index < REVERSALS {
        let ones = (10_u128.pow(index as u32 / 9 + 2) / 9) as u64;
        let reversal = ones * (index as u64 % 9 + 1);
        let direction = legs[index].direction.reversed();
        let offset = legs[index].offset_at(reversal) + direction.sign();
        legs[index].last = reversal;
        index += 1;
        legs[index] = Leg { first: reversal + 1, last: u64::MAX, direction, offset };
    }
    legs
};

impl Leg {
    pub(crate) fn containing(number: u64) -> &'static Self {
        &LEGS[LEGS.partition_point(|leg| leg.last < number)]
    }

    /// The number that ends this leg by reversing play, or 0 in the last leg.
    pub(crate) const fn reversal(&self) -> u64 {
        if self.last == u64::MAX { 0 } else { self.last }
    }

    /// The seat, from 0, that calls `number`, which lies in this leg.
    pub(crate) fn seat(&self, number: u64, players: u64) -> u64 {
        self.offset_at(number).rem_euclid(players.into()) as u64
    }

    const fn offset_at(&self, number: u64) -> i128 {
        self.offset + self.direction.sign() * (number - self.first) as i128
    }
}

/// Whether `number` has two or more digits, all the same.
#[inline]
pub(crate) fn reverses(number: u64) -> bool {
    // The last three digits rule out nearly every number without a search.
    (number < 100 || (number % 1000).is_multiple_of(111))
        && Leg::containing(number).reversal() == number
}
