//! Plays a batch of games side by side in vector lanes, in the layout that `Series` documents.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::Settings;
use crate::dice::{NO_THROW, faces};
use crate::lanes::Lanes;
use crate::rules::{self, EVEN, Ring, Standing};
use crate::settings::MAX_PLAYERS;

/// Two of the widest vectors, so that one can work while the other waits for a result.
pub(crate) const LANES: usize = 128;
/// The rows between looks for finished games.
const WINDOW: usize = 8;
pub(crate) const MAX_BATCH: usize = 8192;
/// Points reach the target + 11, and in a byte 255 means grounded.
const MAX_BYTE_TARGET: u16 = 243;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Finish {
    /// Games of even a million throws are rare, and each million more is far rarer.
    pub(crate) throws: u32,
    pub(crate) winner: u8,
}

/// Plays a game for each of `finishes`, and returns the row and lane where the last one started.
pub(crate) fn play(settings: Settings, rows: ChaCha8Rng, finishes: &mut [Finish]) -> (u64, usize) {
    play_at(Level::try_detect().unwrap_or(Level::baseline()), settings, rows, finishes)
}

fn play_at(
    level: Level,
    settings: Settings,
    rows: ChaCha8Rng,
    finishes: &mut [Finish],
) -> (u64, usize) {
    if settings.target() <= MAX_BYTE_TARGET {
        dispatch!(level, simd => play_in::<_, u8x64<_>, { LANES / 64 }>(simd, settings, rows, finishes))
    } else {
        dispatch!(level, simd => play_in::<_, u16x32<_>, { LANES / 32 }>(simd, settings, rows, finishes))
    }
}

#[inline(always)]
fn play_in<S, V, const GROUPS: usize>(
    simd: S,
    settings: Settings,
    mut rows: ChaCha8Rng,
    finishes: &mut [Finish],
) -> (u64, usize)
where
    S: Simd,
    V: SimdInt<S, Element: From<u8> + Into<u32>> + Lanes<Mask = <V as SimdBase<S>>::Mask>,
{
    let zero = V::splat(simd, 0.into());
    let target = zero.constant(settings.target());
    // An idle lane looks like a game that has been won.
    let idle = Standing { points: target, balance: zero.constant(EVEN) };
    let mut rings =
        [Rotating { seats: [idle; _], players: settings.players(), place: zero }; GROUPS];
    let mut ledger = Ledger::new(finishes);
    let mut busy = [0_u64; GROUPS];

    let mut bytes = [0; WINDOW * LANES];
    let [mut firsts, mut seconds] = [[0.into(); WINDOW * LANES]; 2];
    for row in (0..).step_by(WINDOW) {
        for (group, (ring, busy)) in rings.iter_mut().zip(&mut busy).enumerate() {
            let won = ring.seats[0].points.equals(target).to_bitmask();
            let mut starting = 0;
            for bit in bits(won) {
                let lane = group * V::LEN + bit;
                if *busy >> bit & 1 == 1 {
                    ledger.finish(lane, ring.place[bit].into() as u8);
                }
                starting |= u64::from(ledger.start(row, lane)) << bit;
            }
            *busy = *busy & !won | starting;
            if starting != 0 {
                ring.restart(SimdMask::from_bitmask(simd, starting));
            }
        }
        if busy == [0; GROUPS] {
            break;
        }

        rows.fill_bytes(&mut bytes);
        for (index, &byte) in bytes.iter().enumerate() {
            let [first, second] = faces(byte);
            (firsts[index], seconds[index]) = (first.into(), second.into());
        }
        let mut thrown = [zero; GROUPS];
        for (firsts, seconds) in firsts.chunks_exact(LANES).zip(seconds.chunks_exact(LANES)) {
            for (group, (ring, thrown)) in rings.iter_mut().zip(&mut thrown).enumerate() {
                let first = V::from_slice(simd, &firsts[group * V::LEN..][..V::LEN]);
                let second = V::from_slice(simd, &seconds[group * V::LEN..][..V::LEN]);
                let stalls = first.equals(zero.constant(NO_THROW));
                let active = !(stalls | ring.seats[0].points.equals(target));
                let step =
                    rules::step(settings, ring, first.plus(second), first.equals(second), active);
                *thrown = thrown.up(step.throws);
            }
        }
        for (throws, thrown) in ledger.throws.chunks_exact_mut(V::LEN).zip(thrown) {
            throws.iter_mut().zip(thrown.as_slice()).for_each(|(sum, &more)| *sum += more.into());
        }
    }
    ledger.last_start
}

/// Hands out a batch's games to the lanes, and records how they end.
struct Ledger<'a> {
    finishes: &'a mut [Finish],
    started: usize,
    /// The row and the lane.
    last_start: (u64, usize),
    /// Each lane's game, and its throws so far.
    games: [usize; LANES],
    throws: [u32; LANES],
}

impl<'a> Ledger<'a> {
    #[inline(always)]
    fn new(finishes: &'a mut [Finish]) -> Self {
        Self { finishes, started: 0, last_start: (0, 0), games: [0; _], throws: [0; _] }
    }

    /// Whether there is a game left for `lane`.
    #[inline(always)]
    fn start(&mut self, row: u64, lane: usize) -> bool {
        let is_wanted = self.started < self.finishes.len();
        if is_wanted {
            (self.games[lane], self.throws[lane], self.last_start) = (self.started, 0, (row, lane));
            self.started += 1;
        }
        is_wanted
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, winner: u8) {
        self.finishes[self.games[lane]] = Finish { throws: self.throws[lane], winner };
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// Lanes cannot index their seats, so each lane's ring turns to keep its thrower first.
#[derive(Clone, Copy)]
struct Rotating<L> {
    seats: [Standing<L>; MAX_PLAYERS],
    players: usize,
    /// The thrower's place in throwing order.
    place: L,
}

impl<L: Lanes> Rotating<L> {
    #[inline(always)]
    fn restart(&mut self, lanes: L::Mask) {
        let fresh = Standing { points: self.place.constant(0), balance: self.place.constant(EVEN) };
        for seat in &mut self.seats[..self.players] {
            *seat = replaced(*seat, lanes, fresh);
        }
        self.place = self.place.replaced(lanes, fresh.points);
    }
}

impl<L: Lanes> Ring<L> for Rotating<L> {
    #[inline(always)]
    fn thrower(&self) -> Standing<L> {
        self.seats[0]
    }

    #[inline(always)]
    fn holds(&mut self, points: L) -> L::Mask {
        let mut held = points.exceeds(points);
        for seat in &self.seats[1..self.players] {
            held = held | seat.points.equals(points);
        }
        held
    }

    #[inline(always)]
    fn update(
        &mut self,
        thrower: Standing<L>,
        _: L::Mask,
        knock: impl Fn(Standing<L>) -> Standing<L>,
        passes: L::Mask,
    ) {
        let seats = &mut self.seats[..self.players];
        let mut staying = thrower;
        for index in 1..seats.len() {
            let next = knock(seats[index]);
            seats[index - 1] = replaced(staying, passes, next);
            staying = next;
        }
        seats[seats.len() - 1] = replaced(staying, passes, thrower);

        let place = self.place.up(passes);
        self.place =
            place.replaced(place.equals(place.constant(self.players as u16)), place.constant(0));
    }
}

#[inline(always)]
fn replaced<L: Lanes>(old: Standing<L>, lanes: L::Mask, new: Standing<L>) -> Standing<L> {
    Standing {
        points: old.points.replaced(lanes, new.points),
        balance: old.balance.replaced(lanes, new.balance),
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use proptest::prelude::*;

    use super::*;
    use crate::{Dice, Rules, Series, State, Step};

    /// Every instruction set that this CPU has.
    fn levels() -> Vec<Level> {
        let best = Level::try_detect().unwrap_or(Level::baseline());
        let mut levels = std::vec![best, Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
        );
        levels
    }

    /// The documented layout, one lane at a time.
    fn play_singly(settings: Settings, mut rows: ChaCha8Rng, games: usize) -> Vec<Finish> {
        let mut finishes: Vec<Finish> = Vec::new();
        let mut lanes = [None; LANES];
        for row in 0.. {
            if finishes.len() == games && lanes == [None; LANES] {
                break;
            }
            let mut bytes = [0; 128];
            rows.fill_bytes(&mut bytes);
            for (lane, byte) in lanes.iter_mut().zip(bytes) {
                if row % 8 == 0 && lane.is_none() && finishes.len() < games {
                    *lane = Some((finishes.len(), State::new(settings)));
                    finishes.push(Finish::default());
                }
                if let Some(((game, state), dice)) =
                    lane.zip(Dice::new(byte / 42 + 1, byte % 6 + 1))
                {
                    let (next, step) = state.step(dice);
                    finishes[game].throws += u32::from(step != Step::Skip);
                    finishes[game].winner = next.thrower().index() as u8;
                    *lane = next.winner().is_none().then_some((game, next));
                }
            }
        }
        finishes
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn every_vector_width_plays_the_games_of_one_lane(
            players in prop_oneof![1..7_usize, 1..=64_usize, Just(64)],
            target in prop_oneof![12..70_u16, 242..246_u16, 12..600_u16],
            rules in prop_oneof![Just(Rules::Original), Just(Rules::DoublesToRestart)],
            seed: u64,
            games in 1..400_usize,
        ) {
            let settings = Settings::new(players, target, rules).unwrap();
            let rows = Series::new(settings, seed).rows(0);
            let expected = play_singly(settings, rows.clone(), games);
            for level in levels() {
                let mut finishes = std::vec![Finish::default(); games];
                play_at(level, settings, rows.clone(), &mut finishes);
                prop_assert_eq!(&finishes, &expected, "{:?}", level);
            }
        }
    }
}
