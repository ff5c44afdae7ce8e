//! The layout of a line in each format.

use crate::turn::SHOUT;
use crate::{Call, Format, Game, Turn};

/// Holds the longest line: 92 bytes of JSON, with two 20-digit numbers.
pub(super) const CAPACITY: usize = 96;

/// The bytes of a line, and where its digits came from.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(super) struct Line {
    pub(super) text: [u8; CAPACITY],
    /// For each byte, its place in the line's `Ink`.
    pub(super) sources: [u8; CAPACITY],
    pub(super) len: usize,
}

/// The byte of every `Ink` that is zero.
pub(super) const FIXED: u8 = 3;
const NUMBER: [u8; 3] = [0, 1, 2];
const PLAYER: [u8; 3] = [4, 5, 6];

impl Line {
    pub(super) const EMPTY: Self = Self { text: [0; CAPACITY], sources: [FIXED; CAPACITY], len: 0 };

    pub(super) fn header(format: Format, game: Game, last: u64) -> Self {
        let mut line = Self::EMPTY;
        match format {
            Format::Text => {
                line.push("nPlayers: ").digits(game.players(), PLAYER);
                line.push(" nRounds: ").digits(last, NUMBER).push("\n")
            }
            Format::Csv => line.push("turn,player,call\n"),
            Format::Jsonl => &mut line,
        };
        line
    }

    /// Becomes the line of `turn`.
    pub(super) fn set(&mut self, format: Format, turn: Turn) {
        let Turn { number, player, call, reverses, .. } = turn;
        (self.sources, self.len) = (Self::EMPTY.sources, 0);
        match format {
            Format::Text => {
                self.push("P: ").digits(player.0, PLAYER).push(" \"").call(call).push("\"\n")
            }
            Format::Csv => {
                self.digits(number, NUMBER).push(",").digits(player.0, PLAYER);
                self.push(",").call(call).push("\n")
            }
            Format::Jsonl => {
                self.push("{\"turn\":").digits(number, NUMBER);
                self.push(",\"player\":").digits(player.0, PLAYER);
                self.push(",\"shout\":").flag(call == Call::Shout);
                self.push(",\"reverses\":").flag(reverses).push("}\n")
            }
        };
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.text[..self.len]
    }

    fn digits(&mut self, value: u64, sources: [u8; 3]) -> &mut Self {
        let start = self.len;
        self.push(itoa::Buffer::new().format(value));
        for (slot, source) in
            self.sources[start..self.len].iter_mut().rev().zip(sources.into_iter().rev())
        {
            *slot = source;
        }
        self
    }

    #[inline]
    fn call(&mut self, call: Call) -> &mut Self {
        match call {
            Call::Number(number) => self.digits(number, NUMBER),
            Call::Shout => self.push(SHOUT),
        }
    }

    #[inline]
    fn flag(&mut self, flag: bool) -> &mut Self {
        if flag { self.push("true") } else { self.push("false") }
    }

    #[inline]
    fn push(&mut self, text: &str) -> &mut Self {
        self.text[self.len..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len();
        self
    }
}
