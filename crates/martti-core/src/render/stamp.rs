//! The renderer's fast path for any ring.
//!
//! For up to a thousand turns, lines differ only in the kind of call and in the last three digits of
//! the number and the player. So a sample line of each shape serves as a stencil, and one vector
//! shuffle stamps the six digits into it. A store may run past its line; the next overwrites that.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u64x4};

use super::line::{FIXED, Lanes, Layout, Line};
use super::tape::{PADDED, Tape, repeat};
use crate::block::{BLOCK, Block};
use crate::turns::Stretch;
use crate::{Call, Format, Game, Player, Turn, Turns};

/// The bytes of a vector.
const WIDTH: usize = 32;

/// What varies in a line: the number's `Digits`, then the player's. The last byte picks the line's
/// stencil: it is the player's leading zeros, plus [`SHOUTING`] for a shout.
type Ink = [u8; 8];
const SHOUTING: usize = 4;
const LANES: Lanes<'_> = Lanes { number: &[0, 1, 2], player: &[4, 5, 6] };

/// The fewest lines worth a call to `memcpy`.
const MIN_PERIOD: usize = 40;

/// Stamps one run of turns at a time.
#[derive(Debug, Clone)]
pub(super) struct Stamper {
    game: Game,
    layout: Layout,
    level: Level,
    tape: Tape,
    stencils: [Line; 8],
    longest: usize,
    inks: [Ink; BLOCK as usize],
    unwritten: Range<usize>,
    /// After how many lines the run's text repeats.
    period: usize,
}

impl Stamper {
    pub(super) fn new(game: Game, layout: Layout) -> Self {
        Self {
            game,
            layout,
            level: Level::try_detect().unwrap_or(Level::baseline()),
            tape: Tape::new(game),
            stencils: [Line::EMPTY; _],
            longest: 0,
            inks: [[0; 8]; _],
            unwritten: 0..0,
            period: usize::MAX,
        }
    }

    /// Whether a run is under way.
    pub(super) fn is_loaded(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub(super) fn unload(&mut self) {
        self.unwritten = 0..0;
    }

    /// Takes a run from `turns`, unless the next turn is an early one or a reversal.
    pub(super) fn load(&mut self, turns: &mut Turns) -> bool {
        let stretch =
            turns.stretch().filter(|&(number, next)| number >= BLOCK && number != next.reversal);
        let Some((number, Stretch { traits, block, player, direction, reversal })) = stretch else {
            return false;
        };
        self.cut_stencils(Turn { number, player, call: Call::Shout, reverses: false, direction });

        let players = self.tape.read(player, direction);
        let numbers = &PADDED[(number % BLOCK) as usize..];
        let before_reversal = reversal.wrapping_sub(number).min(BLOCK) as usize;
        self.unwritten = 0..traits.len().min(players.len()).min(before_reversal);
        turns.advance(self.unwritten.end as u64);

        let lap = self.game.players().min(BLOCK) as usize;
        let shouts_only = self.layout.format == Format::Text && block == Block::ALL_SHOUTS;
        self.period = if shouts_only { MIN_PERIOD.next_multiple_of(lap) } else { usize::MAX };
        let inks = &mut self.inks[..self.unwritten.end.min(self.period.saturating_mul(2))];
        dispatch!(self.level, _ => {
            for (((ink, number), player), &traits) in inks.iter_mut().zip(numbers).zip(players).zip(traits) {
                let [number, player] = [*number, *player].map(u32::from_le_bytes);
                let player = player | (SHOUTING as u32 * u32::from(block.shouts(traits))) << 24;
                *ink = (u64::from(number) | u64::from(player) << 32).to_le_bytes();
            }
        });
        true
    }

    /// Writes lines of the run and returns their length: at least one line, if `out` could hold any.
    pub(super) fn stamp(&mut self, out: &mut [u8]) -> usize {
        let left = self.unwritten.len();
        let inks = &self.inks[self.unwritten.start % self.period..][..left.min(self.period)];
        let (lines, bytes) = dispatch!(self.level, simd => match self.longest.div_ceil(WIDTH) {
            1 => stamp::<_, 1>(simd, &self.stencils, inks, out),
            2 => stamp::<_, 2>(simd, &self.stencils, inks, out),
            _ => stamp::<_, 3>(simd, &self.stencils, inks, out),
        });
        let copies = if lines == self.period { (left / lines).min(out.len() / bytes) } else { 1 };
        repeat(&mut out[..copies * bytes], bytes);
        self.unwritten.start += copies * lines;
        copies * bytes
    }

    /// Prepares the stencils for the run that starts like `sample`.
    fn cut_stencils(&mut self, sample: Turn) {
        let players: &[u64] =
            if sample.player.0 < BLOCK { &[100, 10, 1] } else { &[sample.player.0] };
        self.longest = 0;
        for (zeros, &player) in
            players.iter().enumerate().filter(|&(_, &p)| p <= self.game.players())
        {
            for (index, call) in
                [(zeros, Call::Number(sample.number)), (zeros + SHOUTING, Call::Shout)]
            {
                let stencil = &mut self.stencils[index];
                stencil.set(self.layout, Turn { player: Player(player), call, ..sample }, LANES);
                for (byte, source) in stencil.text.iter_mut().zip(stencil.sources) {
                    *byte = if source == FIXED { *byte } else { 0 };
                }
                self.longest = self.longest.max(stencil.len);
            }
        }
    }
}

/// Returns the lines and the bytes written.
#[inline(always)]
fn stamp<S: Simd, const VECTORS: usize>(
    simd: S,
    stencils: &[Line; 8],
    inks: &[Ink],
    out: &mut [u8],
) -> (usize, usize) {
    let Some(limit) = out.len().checked_sub(VECTORS * WIDTH) else { return (0, 0) };
    let mut at = 0;
    for (line, ink) in inks.iter().enumerate() {
        if at > limit {
            return (line, at);
        }
        let window = &mut out[at..at + VECTORS * WIDTH];
        let stencil = &stencils[usize::from(ink[7] % 8)];
        let ink: u8x32<S> = u64x4::splat(simd, u64::from_ne_bytes(*ink)).bitcast();
        for start in (0..VECTORS).map(|vector| vector * WIDTH) {
            let load = |bytes: &[u8]| u8x32::from_slice(simd, &bytes[start..start + WIDTH]);
            let digits = ink.swizzle_dyn_within_blocks(load(&stencil.sources));
            (load(&stencil.text) | digits).store_slice(&mut window[start..start + WIDTH]);
        }
        at += stencil.len;
    }
    (inks.len(), at)
}
