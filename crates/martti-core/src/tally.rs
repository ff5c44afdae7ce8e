//! Counts of shouts, from the digits rather than by playing.
//!
//! It is easier to count the numbers that are spoken. Within a leg, a number's remainder by the
//! ring's size gives its player. A leg splits into aligned blocks of 1, 10, 100, … numbers, and all
//! blocks of one size share their endings, so one census of the endings without a 7, by remainder,
//! serves them all. That leaves the digit sum 7, whose 615,296 numbers are visited one by one.

use core::ops::RangeBounds;

use crate::game::bounds;
use crate::reversal::{LEGS, Leg};
use crate::turn::digit_facts;
use crate::{Direction, Game};

/// A census has a row for each remainder by 7, and one for their total.
const ROWS: usize = 8;
const TOTAL: usize = 7;

/// What one player did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::stored::Tally"))]
pub struct Tally {
    /// Their turns.
    pub turns: u64,
    /// How many of those were shouts.
    pub shouts: u64,
}

/// The slices given to [`Game::tally`] do not suit the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{players} players need one tally and {} words of scratch each", Tally::SCRATCH)]
#[non_exhaustive]
pub struct TallyError {
    /// The game's players.
    pub players: u64,
}

impl Tally {
    /// The words of scratch space that [`Game::tally`] needs for each player.
    pub const SCRATCH: usize = 2 * ROWS;
}

/// How many numbers in `range` are shouted.
///
/// ```
/// assert_eq!(martti_core::count_shouts(1..=20), 4);
/// ```
pub fn count_shouts(range: impl RangeBounds<u64>) -> u64 {
    let mut tally = [Tally::default()];
    count(bounds(range), &mut tally, &mut [0; Tally::SCRATCH]);
    tally[0].shouts
}

impl Game {
    /// Sets `tallies`, one for each player in order, to what they do in the turns of `range`.
    /// The time grows with the players and the digits of the turns, not with the turns.
    ///
    /// ```
    /// # use martti_core::{Game, Tally};
    /// let mut tallies = [Tally::default(); 5];
    /// Game::new(5).unwrap().tally(1..=20, &mut tallies, &mut [0; 5 * Tally::SCRATCH])?;
    /// assert_eq!(tallies.map(|tally| tally.shouts), [1, 1, 1, 0, 1]);
    /// # Ok::<(), martti_core::TallyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there is one tally, and at least [`Tally::SCRATCH`] words of scratch, for each player.
    pub fn tally(
        self,
        range: impl RangeBounds<u64>,
        tallies: &mut [Tally],
        scratch: &mut [u64],
    ) -> Result<(), TallyError> {
        if tallies.len() as u64 != self.players() || scratch.len() / Tally::SCRATCH < tallies.len()
        {
            return Err(TallyError { players: self.players() });
        }
        count(bounds(range), tallies, &mut scratch[..tallies.len() * Tally::SCRATCH]);
        Ok(())
    }
}

fn count((before, last): (u64, u64), tallies: &mut [Tally], scratch: &mut [u64]) {
    let players = tallies.len() as u64;
    // Each leg's part of the range, as `start..end`.
    let spans = LEGS.iter().filter_map(|leg| {
        let (before, last) = (before.max(leg.first - 1), last.min(leg.last));
        (before < last).then_some((leg, u128::from(before) + 1, u128::from(last) + 1))
    });

    // First count every turn as a shout.
    tallies.fill(Tally::default());
    for (leg, start, end) in spans.clone() {
        let len = (end - start) as u64;
        let (laps, rest) = (len / players, len % players);
        in_playing_order(tallies, leg, start as u64, |place, tally| {
            tally.turns += laps + u64::from((place as u64) < rest);
            tally.shouts = tally.turns;
        });
    }

    // Take back the numbers that have no digit 7 and are no multiple of 7.
    let (mut census, mut spare) = scratch.split_at_mut(scratch.len() / 2);
    census.fill(0);
    (census[0], census[TOTAL * tallies.len()]) = (1, 1);
    for size in (0..=last.max(1).ilog10()).map(|digits| 10_u64.pow(digits)) {
        if size > 1 {
            add_digit(census, spare, size / 10);
            (census, spare) = (spare, census);
        }
        for (leg, start, end) in spans.clone() {
            for first in blocks(start, end, size.into()).filter(|&first| !digit_facts(first).1) {
                let row = |row| &census[row * players as usize..][..players as usize];
                let (all, multiples) = (row(TOTAL), row((7 - first % 7) as usize % 7));
                in_playing_order(tallies, leg, first, |place, tally| {
                    tally.shouts -= all[place] - multiples[place];
                });
            }
        }
    }

    // Of those, the ones with digit sum 7 are shouts after all.
    with_digit_sum(7, 0, 1, last, &mut |number| {
        if number > before && number % 7 != 0 && !digit_facts(number).1 {
            tallies[Leg::containing(number).seat(number, players) as usize].shouts += 1;
        }
    });
}

/// Visits every player once, from whoever calls `first`, with their place in that order.
fn in_playing_order(
    tallies: &mut [Tally],
    leg: &Leg,
    first: u64,
    mut visit: impl FnMut(usize, &mut Tally),
) {
    let seat = leg.seat(first, tallies.len() as u64) as usize;
    let visit = |(place, tally)| visit(place, tally);
    if leg.direction == Direction::Clockwise {
        let (below, from) = tallies.split_at_mut(seat);
        from.iter_mut().chain(below).enumerate().for_each(visit);
    } else {
        let (up_to, above) = tallies.split_at_mut(seat + 1);
        above.iter_mut().chain(up_to).rev().enumerate().for_each(visit);
    }
}

/// The first number of each aligned block of `size` in `start..end` that is in no larger one.
fn blocks(start: u128, end: u128, size: u128) -> impl Iterator<Item = u64> {
    let (low, high) = (start.div_ceil(size), end / size);
    let inner_low = low.next_multiple_of(10).min(high);
    let inner_high = (high - high % 10).max(inner_low);
    (low..inner_low).chain(inner_high.max(low)..high).map(move |block| (block * size) as u64)
}

/// Turns the census of the endings below `place` into that of endings one digit longer.
fn add_digit(census: &[u64], longer: &mut [u64], place: u64) {
    let players = census.len() / ROWS;
    longer.fill(0);
    for added in (0..10).filter(|&digit| digit != 7).map(|digit| digit * place) {
        let shift = (added % players as u64) as usize;
        for (row, counts) in census.chunks(players).enumerate() {
            let row = if row == TOTAL { row } else { (row + (added % 7) as usize) % 7 };
            let (wrapped, shifted) = longer[row * players..][..players].split_at_mut(shift);
            shifted.iter_mut().chain(wrapped).zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
}

/// Visits each number up to `last` made by adding `units` powers of ten, from `place` up, to `base`.
fn with_digit_sum(units: u32, base: u64, place: u64, last: u64, visit: &mut impl FnMut(u64)) {
    if units == 0 {
        return visit(base);
    }
    let places = core::iter::successors(Some(place), |place| place.checked_mul(10));
    for place in places.take_while(|&place| place <= last - base) {
        with_digit_sum(units - 1, base + place, place, last, visit);
    }
}
