//! Transcripts, written into a buffer that the caller owns.

mod line;
mod stamp;
mod tape;

use core::ops::RangeBounds;

use self::line::{CAPACITY, Line};
use self::stamp::Stamper;
use crate::game::bounds;
use crate::{Game, Turns};

/// The forms of a transcript. Every line ends in LF.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// `nPlayers: 5 nRounds: 20`, then lines such as `P: 2 "Martti Suosalo"`.
    Text,
    /// `turn,player,call`, then lines such as `7,2,Martti Suosalo`.
    Csv,
    /// Lines such as `{"turn":7,"player":2,"shout":true,"reverses":false}`, and no header.
    Jsonl,
}

/// Writes a transcript, header included, one buffer at a time.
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
    turns: Turns,
    format: Format,
    stamper: Stamper,
    /// Text that may not have fitted, and how much of it has gone out.
    line: Line,
    sent: usize,
}

impl Renderer {
    /// A renderer of the turns in `range`.
    pub fn new(game: Game, range: impl RangeBounds<u64>, format: Format) -> Self {
        let (played, last) = bounds(range);
        Self {
            turns: Turns::new(game, played, last),
            format,
            stamper: Stamper::new(game, format),
            line: Line::header(format, game, last),
            sent: 0,
        }
    }

    /// Writes the next bytes of the transcript and returns how many. Until the transcript ends,
    /// that is all of `buffer`, whose last line may carry on in the next. Bytes past the count are
    /// scratch. Any size works; a few hundred KiB is fastest.
    pub fn fill(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        loop {
            let unsent = &self.line.bytes()[self.sent..];
            let fits = unsent.len().min(buffer.len() - filled);
            buffer[filled..][..fits].copy_from_slice(&unsent[..fits]);
            self.sent += fits;
            filled += fits;
            if filled == buffer.len() {
                return filled;
            }

            if !self.stamper.load(&mut self.turns) {
                let Some(turn) = self.turns.next() else { return filled };
                self.line.set(self.format, turn);
                self.sent = 0;
            } else if buffer.len() - filled < CAPACITY {
                self.line.len = self.stamper.stamp(&mut self.line.text);
                self.sent = 0;
            } else {
                filled += self.stamper.stamp(&mut buffer[filled..]);
            }
        }
    }
}
