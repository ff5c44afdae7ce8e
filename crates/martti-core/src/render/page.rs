//! The renderer's fastest path, for small rings.
//!
//! Call the lines of turns …00 to …99 a page. Its shouts depend only on its first number's remainder
//! by 7, unless the high digits have a 7 or a small sum. So eight forms serve nearly every page, and
//! printing one is a copy that fills in the high digits on the way, a whole vector at a time.
//!
//! In a ring of up to nine, each player is one digit and is filled in too. A larger ring needs eight
//! forms for each player who can open a page, and takes this path only if those fit.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::line::{FIXED, Lanes, Layout, Line};
use super::tape::PADDED;
use crate::block::{BLOCK, HAS_SEVEN, TRAITS};
use crate::reversal::Leg;
use crate::turn::digit_facts;
use crate::{Call, Game, Turn, Turns};

/// The lines of a page.
const PAGE: u64 = 100;

/// The bytes for forms. A target without `std` may have no stack to spare.
const ROOM: usize = if cfg!(feature = "std") { 64 << 10 } else { 0 };

/// One form for each remainder by 7, and one that is all shouts.
const KINDS: usize = 8;
const ALL_SHOUTS: usize = 7;

/// The most pages after which the same player opens a page again.
const MAX_PERIOD: usize = 9;

/// What a page fills in: three digits of its number, the three above those, and up to nine players.
type Ink = u128;
const NUMBER_LANES: [u8; 8] = [4, 5, 6, 0, 1, 2, FIXED, FIXED];
const FIRST_PLAYER_LANE: u64 = 7;
const MAX_INKED: u64 = 9;

/// The pages that differ only in the digits that are filled in.
const EDITION: u64 = BLOCK * BLOCK;

/// The fewest pages that repay the making of eight forms.
const WORTHWHILE: u64 = 300;

/// In a form, this bit marks a byte that names a lane of the ink.
const BLANK: u8 = 0x80;

/// Prints one run of pages at a time. A page is known by its first number, without the 00.
#[derive(Debug, Clone)]
pub(super) struct Printer {
    game: Game,
    layout: Layout,
    level: Level,
    /// After how many pages the same player opens one again, if the forms can follow that.
    period: Option<usize>,
    phases: [Phase; MAX_PERIOD],
    forms: Forms,
    /// The pages that the forms are good for.
    edition: Range<u64>,
    /// Pages that differ only in three digits, and whose digit sum is too large to matter.
    run: Range<u64>,
    /// How much of the run's first page has gone out.
    sent: usize,
}

/// Each form starts a cache line: a load that crosses one costs more than a store that does.
#[derive(Debug, Clone)]
#[repr(align(64))]
struct Forms([u8; ROOM]);

/// The pages that one player opens.
#[derive(Debug, Clone, Default)]
struct Phase {
    players: Ink,
    forms: [Range<usize>; KINDS],
}

impl Printer {
    pub(super) fn new(game: Game, layout: Layout) -> Self {
        let laps = |&pages: &usize| (pages as u64 * PAGE).is_multiple_of(game.players());
        Self {
            game,
            layout,
            level: Level::try_detect().unwrap_or(Level::baseline()),
            period: (1..=MAX_PERIOD).find(laps),
            phases: Default::default(),
            forms: Forms([0; _]),
            edition: 0..0,
            run: 0..0,
            sent: 0,
        }
    }

    /// Whether a run is under way.
    pub(super) fn is_loaded(&self) -> bool {
        !self.run.is_empty()
    }

    pub(super) fn unload(&mut self) {
        (self.run, self.sent) = (0..0, 0);
    }

    /// Takes a run from `turns`, if they are at the top of a page that the forms can print.
    pub(super) fn load(&mut self, turns: &mut Turns) -> bool {
        let (played, last) = turns.bounds();
        let Some(period) = self.period.filter(|_| played % PAGE == PAGE - 1 && played < last)
        else {
            return false;
        };
        let page = played / PAGE + 1;
        if !self.edition.contains(&page) && self.make_forms(page, last, period).is_none() {
            return false;
        }
        let end = self.edition.end.min((page + 1).next_multiple_of(BLOCK));
        self.run = page..end.min(next_small_digit_sum(page));
        turns.advance((self.run.end - page) * PAGE);
        self.is_loaded()
    }

    /// Writes as much of the run as fits in `out`, and returns how much that is.
    pub(super) fn print(&mut self, out: &mut [u8]) -> usize {
        let (period, thousands) = (self.period.unwrap_or(1), self.run.start / BLOCK);
        let digits = |number: u64| Ink::from(u32::from_le_bytes(PADDED[(number % BLOCK) as usize]));
        let (high_digits, high_seven) = (digits(thousands) << 32, digit_facts(thousands).1);
        let mut phase = ((self.run.start - self.edition.start) % period as u64) as usize;
        let mut filled = 0;
        dispatch!(self.level, simd => {
            while let Some(page) = self.run.clone().next() {
                let seven = high_seven || TRAITS[(page % BLOCK) as usize] & HAS_SEVEN != 0;
                let Phase { players, forms } = &self.phases[phase];
                let form = &forms[if seven { ALL_SHOUTS } else { (page % 7) as usize }];
                let form = &self.forms.0[form.start + self.sent..form.end];
                let fits = form.len().min(out.len() - filled);
                let ink = players | high_digits | digits(page);
                fill_in(simd, ink, &form[..fits], &mut out[filled..][..fits]);
                filled += fits;
                if fits < form.len() {
                    self.sent += fits;
                    break;
                }
                (self.run.start, self.sent) = (page + 1, 0);
                phase = if phase + 1 == period { 0 } else { phase + 1 };
            }
        });
        filled
    }

    /// Begins an edition at `page`, unless it would be short or its forms do not fit.
    fn make_forms(&mut self, page: u64, last: u64, period: usize) -> Option<()> {
        let first = page * PAGE;
        let end = (last.min(Leg::containing(first).last) / PAGE)
            .min(10_u64.pow(page.ilog10() + 1))
            .min((page + 1).next_multiple_of(EDITION));
        let players = self.game.players();
        let sets = if players <= MAX_INKED { 1 } else { period };
        if end < page + WORTHWHILE * sets as u64 {
            return None;
        }

        self.edition = page..end;
        let mut used = 0;
        for phase in 0..period {
            let turns = self.game.turns(first + phase as u64 * PAGE..).take(PAGE as usize);
            if players <= MAX_INKED {
                let lap = turns.clone().take(players as usize).zip(FIRST_PLAYER_LANE..);
                let digit =
                    |(turn, lane): (Turn, u64)| Ink::from(b'0' + turn.player.0 as u8) << (8 * lane);
                self.phases[phase].players = lap.map(digit).sum();
            }
            for kind in 0..KINDS {
                self.phases[phase].forms[kind] = if phase < sets {
                    let Some(len) = self.make_form(turns.clone(), kind, used) else {
                        // Lines only grow longer, so there is no use in trying again.
                        self.period = None;
                        return None;
                    };
                    let form = used..used + len;
                    used = form.end.next_multiple_of(align_of::<Forms>());
                    form
                } else {
                    self.phases[0].forms[kind].clone()
                };
            }
        }
        Some(())
    }

    /// Writes the form for `turns`, as if their page were of this `kind`, and returns its length.
    fn make_form(
        &mut self,
        turns: impl Iterator<Item = Turn>,
        kind: usize,
        at: usize,
    ) -> Option<usize> {
        let (mut line, mut len) = (Line::EMPTY, 0);
        let players = self.game.players();
        for (ending, turn) in (0..).zip(turns) {
            let shouts = kind == ALL_SHOUTS
                || (kind as u64 * PAGE + ending).is_multiple_of(7)
                || digit_facts(ending).1;
            let call = if shouts { Call::Shout } else { Call::Number(turn.number) };
            let player = [(FIRST_PLAYER_LANE + ending % players) as u8];
            let lanes = Lanes {
                number: &NUMBER_LANES,
                player: if players <= MAX_INKED { &player } else { &[] },
            };
            line.set(self.layout, Turn { call, ..turn }, lanes);

            let form = self.forms.0.get_mut(at + len..at + len + line.len)?;
            for ((byte, text), lane) in form.iter_mut().zip(line.text).zip(line.sources) {
                *byte = if lane == FIXED { text } else { BLANK | lane };
            }
            len += line.len;
        }
        Some(len)
    }
}

/// The first number from `number` on whose digits sum to 7 or less.
fn next_small_digit_sum(mut number: u64) -> u64 {
    let mut place = 10;
    while digit_facts(number).0 > 7 {
        number = number.next_multiple_of(place);
        place = place.saturating_mul(10);
    }
    number
}

/// Copies `form` to `out`, which is as long, with its blanks filled in from `ink`.
#[inline(always)]
fn fill_in<S: Simd>(simd: S, ink: Ink, form: &[u8], out: &mut [u8]) {
    let width = S::u8s::LEN;
    let Some(last) = form.len().checked_sub(width) else {
        for (out, &byte) in out.iter_mut().zip(form) {
            *out = if byte < BLANK { byte } else { ink.to_le_bytes()[usize::from(byte % 16)] };
        }
        return;
    };
    let ink = S::u8s::block_splat(u8x16::simd_from(simd, ink.to_le_bytes()));
    for (form, out) in form.chunks_exact(width).zip(out.chunks_exact_mut(width)) {
        fill_vector(simd, ink, form, out);
    }
    fill_vector(simd, ink, &form[last..], &mut out[last..]);
}

#[inline(always)]
fn fill_vector<S: Simd>(simd: S, ink: S::u8s, form: &[u8], out: &mut [u8]) {
    let bytes = S::u8s::from_slice(simd, form);
    let is_blank = bytes.bitcast::<S::i8s>().simd_lt(0);
    is_blank.select(ink.swizzle_dyn_within_blocks(bytes & 15), bytes).store_slice(out);
}
