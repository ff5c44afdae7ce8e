//! Plays a batch of games side by side in vector lanes, in the layout that `Series` documents.

mod decode;
mod ledger;
mod rotating;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use self::decode::decode;
use self::ledger::Ledger;
use self::rotating::Rotating;
use crate::dice::NO_THROW;
use crate::lanes::Lanes;
use crate::rules::{self, EVEN, Standing};
use crate::settings::MAX_PLAYERS;
use crate::{Settings, State};

/// Two of the widest vectors, so that one can work while the other waits for a result.
pub(crate) const LANES: usize = 128;
/// The rows between looks for finished games.
const WINDOW: usize = 8;
pub(crate) const MAX_BATCH: usize = 8192;
/// Points reach the target + 11, and in a byte 255 means grounded.
const MAX_BYTE_TARGET: u16 = 243;

/// A byte for each lane of a window's rows.
type Window = [u8; WINDOW * LANES];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Finish {
    /// Games of even a million throws are rare, and each million more is far rarer.
    pub(crate) throws: u32,
    pub(crate) winner: u8,
}

/// Plays a game from `start` for each of `finishes`, and returns the row and lane where the last one
/// started.
pub(crate) fn play(start: &State, rows: ChaCha8Rng, finishes: &mut [Finish]) -> (u64, usize) {
    play_at(Level::try_detect().unwrap_or(Level::baseline()), start, rows, finishes)
}

fn play_at(level: Level, start: &State, rows: ChaCha8Rng, finishes: &mut [Finish]) -> (u64, usize) {
    if start.settings().target() <= MAX_BYTE_TARGET {
        dispatch!(level, simd => play_in::<_, u8x64<_>, { LANES / 64 }>(simd, start, rows, finishes))
    } else {
        dispatch!(level, simd => play_in::<_, u16x32<_>, { LANES / 32 }>(simd, start, rows, finishes))
    }
}

#[inline(always)]
fn play_in<S, V, const GROUPS: usize>(
    simd: S,
    start: &State,
    mut rows: ChaCha8Rng,
    finishes: &mut [Finish],
) -> (u64, usize)
where
    S: Simd,
    V: SimdInt<S, Element: From<u8> + Into<u32>> + Lanes<Mask = <V as SimdBase<S>>::Mask>,
{
    let (settings, zero) = (start.settings(), V::splat(simd, 0.into()));
    let target = zero.constant(settings.target());
    // An idle lane looks like a game that has been won.
    let idle = Standing { points: target, balance: zero.constant(EVEN) };
    let mut rings = [Rotating::new(idle); GROUPS];
    let mut ledger = Ledger::new(finishes);

    let fresh = &mut [idle; MAX_PLAYERS][..settings.players()];
    for (fresh, place) in fresh.iter_mut().zip(settings.places()) {
        let Standing { points, balance } = start.standing(settings.seat_at(place, start.thrower()));
        *fresh = Standing {
            points: zero.constant(points as u16),
            balance: zero.constant(balance as u16),
        };
    }

    let [mut bytes, mut firsts, mut seconds] = [[0; WINDOW * LANES]; 3];
    for window in 0.. {
        let (mut stopped, mut places) = (0, [0; LANES]);
        for (group, ring) in rings.iter().enumerate() {
            let won = ring.thrower().points.equals(target).to_bitmask();
            stopped |= u128::from(won) << (group * V::LEN);
            for (byte, &place) in places[group * V::LEN..].iter_mut().zip(ring.place.as_slice()) {
                *byte = place.into() as u8;
            }
        }
        let starting = ledger.turn_over(window, stopped, &places);
        if ledger.is_done() {
            break;
        } else if starting != 0 {
            for (group, ring) in rings.iter_mut().enumerate() {
                ring.restart(
                    fresh,
                    SimdMask::from_bitmask(simd, (starting >> (group * V::LEN)) as u64),
                );
            }
        }

        rows.fill_bytes(&mut bytes);
        decode(simd, &bytes, &mut firsts, &mut seconds);
        let dice = [&firsts, &seconds];
        // A ring whose size is a constant stays in registers.
        let thrown = match settings.players() {
            2 => throw(simd, settings, 2, &mut rings, dice),
            3 => throw(simd, settings, 3, &mut rings, dice),
            4 => throw(simd, settings, 4, &mut rings, dice),
            5 => throw(simd, settings, 5, &mut rings, dice),
            6 => throw(simd, settings, 6, &mut rings, dice),
            players => throw(simd, settings, players, &mut rings, dice),
        };
        for (throws, thrown) in ledger.throws.chunks_exact_mut(V::LEN).zip(thrown) {
            throws.iter_mut().zip(thrown.as_slice()).for_each(|(sum, &more)| *sum += more.into());
        }
    }
    let (window, lane) = ledger.last_start;
    (window * WINDOW as u64, lane)
}

/// Plays a window's dice, and returns how many throws each lane has made.
#[inline(always)]
fn throw<S, V, const GROUPS: usize>(
    simd: S,
    settings: Settings,
    players: usize,
    rings: &mut [Rotating<V>; GROUPS],
    [firsts, seconds]: [&Window; 2],
) -> [V; GROUPS]
where
    S: Simd,
    V: SimdInt<S, Element: From<u8>> + Lanes<Mask = <V as SimdBase<S>>::Mask>,
{
    let zero = V::splat(simd, 0.into());
    let target = zero.constant(settings.target());
    let mut thrown = [zero; GROUPS];
    for (firsts, seconds) in firsts.chunks_exact(LANES).zip(seconds.chunks_exact(LANES)) {
        for (group, (ring, thrown)) in rings.iter_mut().zip(&mut thrown).enumerate() {
            let first = V::from_fn(simd, |lane| firsts[group * V::LEN + lane].into());
            let second = V::from_fn(simd, |lane| seconds[group * V::LEN + lane].into());
            let stalls = first.equals(zero.constant(NO_THROW));
            let active = !(stalls | ring.thrower().points.equals(target));
            let step = rules::step(
                settings,
                &mut ring.of(players),
                first.plus(second),
                first.equals(second),
                active,
            );
            *thrown = thrown.up(step.throws);
        }
    }
    thrown
}
