//! Transcripts, written into a buffer that the caller owns.

mod line;
mod page;
mod stamp;
mod tape;

use core::ops::RangeBounds;

pub(crate) use self::line::Layout;
use self::line::{CAPACITY, Lanes, Line};
use self::page::Printer;
use self::stamp::Stamper;
use crate::game::bounds;
use crate::{Game, Turns};

/// The forms of a transcript. Every line ends in LF.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Format {
    /// `nPlayers: 5 nRounds: 20`, then lines such as `P: 2 "Martti Suosalo"`.
    Text,
    /// `turn,player,call`, then lines such as `7,2,Martti Suosalo`.
    Csv,
    /// Lines such as `{"turn":7,"player":2,"shout":true,"reverses":false}`, and no header.
    Jsonl,
}

/// Writes a transcript, header included, one buffer at a time. It holds about 85 KiB of prepared
/// text, or 21 KiB without the `std` feature.
///
/// ```
/// # use martti_core::{Format, Game, Renderer};
/// let mut renderer = Renderer::new(Game::new(5).unwrap(), 6..=7, Format::Csv);
/// let mut buffer = [0; 64];
/// let written = renderer.fill(&mut buffer);
/// assert_eq!(&buffer[..written], b"turn,player,call\n6,1,6\n7,2,Martti Suosalo\n");
/// assert_eq!(renderer.fill(&mut buffer), 0);
/// ```
#[derive(Debug, Clone)]
pub struct Renderer {
    game: Game,
    layout: Layout,
    /// The turns that neither fast path has taken yet.
    turns: Turns,
    printer: Printer,
    stamper: Stamper,
    /// Text that may not have fitted, and how much of it has gone out.
    line: Line,
    sent: usize,
}

impl Renderer {
    /// A renderer of the turns in `range`.
    pub fn new(game: Game, range: impl RangeBounds<u64>, format: Format) -> Self {
        Self::with_layout(game, range, Layout { format, crlf: false })
    }

    pub(crate) fn with_layout(game: Game, range: impl RangeBounds<u64>, layout: Layout) -> Self {
        let (played, last) = bounds(range);
        Self {
            game,
            layout,
            turns: Turns::new(game, played, last),
            printer: Printer::new(game, layout),
            stamper: Stamper::new(game, layout),
            line: Line::header(layout.format, game, last),
            sent: 0,
        }
    }

    /// Carries on from the line after turn `played`, which may lie behind but not past the end.
    pub(crate) fn skip_past(&mut self, played: u64) {
        self.turns = Turns::new(self.game, played, self.turns.bounds().1);
        self.printer.unload();
        self.stamper.unload();
        self.sent = self.line.len;
    }

    /// Writes the next bytes of the transcript and returns how many. Until the transcript ends,
    /// that is all of `buffer`, whose last line may carry on in the next. Bytes past the count are
    /// scratch. Any size works; one that fits in the CPU's caches is fastest.
    pub fn fill(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        while filled < buffer.len() {
            let room = &mut buffer[filled..];
            if self.sent < self.line.len {
                let fits = room.len().min(self.line.len - self.sent);
                room[..fits].copy_from_slice(&self.line.bytes()[self.sent..][..fits]);
                self.sent += fits;
                filled += fits;
            } else if self.printer.is_loaded() {
                filled += self.printer.print(room);
            } else if self.stamper.is_loaded() && room.len() >= CAPACITY {
                filled += self.stamper.stamp(room);
            } else if self.stamper.is_loaded() {
                (self.line.len, self.sent) = (self.stamper.stamp(&mut self.line.text), 0);
            } else if !self.printer.load(&mut self.turns) && !self.stamper.load(&mut self.turns) {
                let Some(turn) = self.turns.next() else { break };
                self.line.set(self.layout, turn, Lanes::default());
                self.sent = 0;
            }
        }
        filled
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    /// Every path writes the same text, so only speed would show one that is never taken.
    #[test]
    fn small_rings_are_printed_and_others_stamped() {
        for (players, is_small) in [(1, true), (9, true), (12, true), (101, false), (5000, false)] {
            let mut renderer =
                Renderer::new(Game::new(players).unwrap(), 123_456_789.., Format::Text);
            for _ in 0..50 {
                renderer.fill(&mut [0; 50_000]);
                let paths = (renderer.printer.is_loaded(), renderer.stamper.is_loaded());
                assert_eq!(paths, (is_small, !is_small), "{players} players");
            }
        }
    }
}
