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

    /// The seat, from 0, that calls `number`, which lies in this leg.
    pub(crate) fn seat(&self, number: u64, players: u64) -> u64 {
        self.offset_at(number).rem_euclid(players.into()) as u64
    }

    const fn offset_at(&self, number: u64) -> i128 {
        self.offset + self.direction.sign() * (number - self.first) as i128
    }
}

impl Direction {
    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }

    #[inline]
    pub(crate) const fn sign(self) -> i128 {
        match self {
            Self::Clockwise => 1,
            Self::Anticlockwise => -1,
        }
    }
}
