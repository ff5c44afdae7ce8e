//! The checker's fast path: text that equals what the renderer writes needs no parsing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::render::Layout;
use crate::{Game, Renderer};

/// How much is rendered at a time, so that it is compared while still in the nearest cache.
pub(super) const CHUNK: usize = 16 << 10;

#[derive(Debug, Clone)]
#[repr(align(64))]
struct Chunk([u8; CHUNK]);

/// The flawless transcript.
#[derive(Debug, Clone)]
pub(super) struct Model {
    renderer: Renderer,
    /// The turn whose line the renderer has just finished, unless it stopped within a line.
    played: Option<u64>,
    expected: Chunk,
    level: Level,
}

impl Model {
    pub(super) fn new(game: Game, last: u64, layout: Layout) -> Self {
        let renderer = Renderer::with_layout(game, ..=last, layout);
        Self {
            renderer,
            played: None,
            expected: Chunk([0; _]),
            level: Level::try_detect().unwrap_or(Level::baseline()),
        }
    }

    /// How many lines at the front of `text` are just those that follow turn `played`, and the rest.
    pub(super) fn strip<'a>(&mut self, played: u64, text: &'a [u8]) -> (u64, &'a [u8]) {
        if self.played != Some(played) {
            self.renderer.skip_past(played);
        }
        let Chunk(expected) = &mut self.expected;
        let (mut bytes, mut lines) = (0, 0);
        for found in text.chunks(CHUNK) {
            let filled = self.renderer.fill(&mut expected[..found.len()]);
            let (equal, ends) =
                dispatch!(self.level, simd => common_prefix(simd, &expected[..filled], found));
            (bytes, lines) = (bytes + equal, lines + ends);
            if equal < found.len() {
                break;
            }
        }
        let whole = text[..bytes].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        self.played = (whole == text.len()).then_some(played + lines);
        (lines, &text[whole..])
    }
}

/// Its bytes, and how many of them are LF.
#[inline(always)]
fn common_prefix<S: Simd>(simd: S, expected: &[u8], found: &[u8]) -> (usize, u64) {
    let (mut bytes, mut ends) = (0, 0);
    let width = S::u8s::LEN;
    for (a, b) in expected.chunks_exact(width).zip(found.chunks_exact(width)) {
        let (a, b) = (S::u8s::from_slice(simd, a), S::u8s::from_slice(simd, b));
        if !a.simd_eq(b).all_true() {
            break;
        }
        bytes += width;
        ends += u64::from(a.simd_eq(b'\n').to_bitmask().count_ones());
    }
    for (&byte, _) in expected[bytes..].iter().zip(&found[bytes..]).take_while(|(a, b)| a == b) {
        bytes += 1;
        ends += u64::from(byte == b'\n');
    }
    (bytes, ends)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::format;
    use std::string::String;

    use super::*;
    use crate::Format;

    /// No verdict shows this, since what the model refuses is parsed instead.
    #[test]
    fn our_own_lines_are_stripped_wherever_the_model_was_left() {
        let game = Game::new(5).unwrap();
        let mut model = Model::new(game, u64::MAX, Layout { format: Format::Text, crlf: false });
        let starts = [0, 2500, 5000, 123_456_789, 123_459_289, 123_400_050, 40];
        for rest in ["", "The end\n"] {
            for played in starts {
                let turns = game.turns(played + 1..).take(2500);
                let text = turns.map(|turn| format!("{turn}\n")).collect::<String>() + rest;
                assert_eq!(model.strip(played, text.as_bytes()), (2500, rest.as_bytes()));
            }
        }
    }
}
