//! The layout of a line in each format.

use crate::turn::SHOUT;
use crate::{Call, Format, Game, Turn};

/// Holds the longest line: 93 bytes of JSON, with two 20-digit numbers and CRLF.
pub(super) const CAPACITY: usize = 96;

/// A format, and how its lines end.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) format: Format,
    pub(crate) crlf: bool,
}

/// Where in some ink the last digits of a line's numbers are.
#[derive(Clone, Copy, Default)]
pub(super) struct Lanes<'a> {
    pub(super) number: &'a [u8],
    pub(super) player: &'a [u8],
}

/// The bytes of a line, and where its digits came from.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(super) struct Line {
    pub(super) text: [u8; CAPACITY],
    /// For each byte, its lane of the ink.
    pub(super) sources: [u8; CAPACITY],
    pub(super) len: usize,
}

/// The lane of every ink that is zero, and so the source of each byte that does not vary.
pub(super) const FIXED: u8 = 3;

impl Line {
    pub(super) const EMPTY: Self = Self { text: [0; CAPACITY], sources: [FIXED; CAPACITY], len: 0 };

    pub(super) fn header(format: Format, game: Game, last: u64) -> Self {
        let mut line = Self::EMPTY;
        match format {
            Format::Text => {
                line.push("nPlayers: ").digits(game.players(), &[]);
                line.push(" nRounds: ").digits(last, &[]).push("\n")
            }
            Format::Csv => line.push("turn,player,call\n"),
            Format::Jsonl => &mut line,
        };
        line
    }

    /// Becomes the line of `turn`.
    pub(super) fn set(&mut self, layout: Layout, turn: Turn, lanes: Lanes<'_>) {
        let Turn { number, player, call, reverses, .. } = turn;
        (self.sources, self.len) = (Self::EMPTY.sources, 0);
        match layout.format {
            Format::Text => {
                self.push("P: ").digits(player.0, lanes.player);
                self.push(" \"").call(call, lanes.number).push("\"")
            }
            Format::Csv => {
                self.digits(number, lanes.number).push(",").digits(player.0, lanes.player);
                self.push(",").call(call, lanes.number)
            }
            Format::Jsonl => {
                self.push("{\"turn\":").digits(number, lanes.number);
                self.push(",\"player\":").digits(player.0, lanes.player);
                self.push(",\"shout\":").flag(call == Call::Shout);
                self.push(",\"reverses\":").flag(reverses).push("}")
            }
        };
        _ = if layout.crlf { self.push("\r\n") } else { self.push("\n") };
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.text[..self.len]
    }

    #[inline]
    fn digits(&mut self, value: u64, lanes: &[u8]) -> &mut Self {
        let start = self.len;
        self.push(itoa::Buffer::new().format(value));
        for (source, &lane) in
            self.sources[start..self.len].iter_mut().rev().zip(lanes.iter().rev())
        {
            *source = lane;
        }
        self
    }

    #[inline]
    fn call(&mut self, call: Call, lanes: &[u8]) -> &mut Self {
        match call {
            Call::Number(number) => self.digits(number, lanes),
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
