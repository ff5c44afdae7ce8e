//! Judging a transcript: its opening first, then its turns.

mod body;
mod line;
mod model;
mod opening;
mod tail;
mod title;
mod verdict;

use core::mem::replace;
use core::ops::ControlFlow;

use self::body::Body;
use self::opening::Opening;
use self::tail::Tail;
pub use self::verdict::{CheckError, Verdict};
use crate::Game;

/// A result that no further line can change.
type Settled = Result<Verdict, CheckError>;

/// Referees a transcript in any [`Format`](crate::Format), in as many pieces as you like.
///
/// A title above it is passed over, unless it may be a mistyped turn or header. Spacing, letter
/// case, quotes and blank lines change nothing.
///
/// ```
/// # use martti_core::{Checker, Verdict};
/// let mut checker = Checker::new(None);
/// assert!(checker.read(b"nPlayers: 2 nRounds: 2\nP: 1 \"1\"\n").is_continue());
/// assert!(checker.read(b"P: 1 \"2\"\n").is_break());
/// assert!(matches!(checker.finish()?, Verdict::Broken { line: 3, .. }));
/// # Ok::<(), martti_core::CheckError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Checker {
    opening: Opening,
    body: Option<Body>,
    line: u64,
    tail: Tail,
    /// Whether the last piece ended in what may be half of a CRLF.
    follows_cr: bool,
    settled: Option<Settled>,
}

impl Checker {
    /// A checker of a transcript from turn 1. Only a text header gives the players, so any other
    /// transcript needs `expected`.
    pub const fn new(expected: Option<Game>) -> Self {
        Self::starting_at(expected, 1)
    }

    /// A checker of the part of a game from `turn` on. Turn 0 is taken for 1.
    ///
    /// ```
    /// # use martti_core::{Checker, Game, Verdict};
    /// let mut checker = Checker::starting_at(Some(Game::new(5)?), 6);
    /// _ = checker.read(b"turn,player,call\n6,1,6\n7,2,Martti Suosalo\n");
    /// assert_eq!(checker.finish(), Ok(Verdict::Flawless { turns: 7 }));
    /// # Ok::<(), martti_core::NoPlayers>(())
    /// ```
    pub const fn starting_at(expected: Option<Game>, turn: u64) -> Self {
        let opening = Opening::new(expected, turn.saturating_sub(1));
        Self { opening, body: None, line: 0, tail: Tail::EMPTY, follows_cr: false, settled: None }
    }

    /// Reads the next piece, whose lines end in LF, CRLF or CR. Breaks once the result is known.
    ///
    /// A piece may end anywhere, but in a line of over 256 bytes. Pieces of 16 KiB and more are fastest.
    pub fn read(&mut self, text: &[u8]) -> ControlFlow<()> {
        if self.settled.is_none() {
            self.settled = self.read_lines(text).err();
        }
        if self.settled.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many whole lines have been read.
    pub const fn lines(&self) -> u64 {
        self.line
    }

    /// The result for a transcript that ends here.
    ///
    /// # Errors
    ///
    /// If the transcript cannot be judged.
    pub fn finish(&self) -> Result<Verdict, CheckError> {
        if let Some(settled) = self.settled {
            return settled;
        } else if !self.tail.text().is_empty() {
            let mut ended = self.clone();
            _ = ended.read(b"\n");
            return ended.finish();
        }
        Ok(self.body.as_ref().ok_or(CheckError::NoTurns)?.finish())
    }

    /// Judges the lines that `text` completes, and keeps the start of the next.
    fn read_lines(&mut self, mut text: &[u8]) -> Result<(), Settled> {
        let is_ending = |byte: &u8| b"\r\n".contains(byte);
        let Some(&last) = text.last() else { return Ok(()) };
        if replace(&mut self.follows_cr, last == b'\r') {
            text = text.strip_prefix(b"\n").unwrap_or(text);
        }
        if self.tail.is_open() {
            let (rest, after) =
                text.split_at(text.iter().position(is_ending).unwrap_or(text.len()));
            // A start that was too long to keep has been counted already.
            let line = self.line + u64::from(!self.tail.text().is_empty());
            if !self.tail.push(rest) {
                return Err(Err(CheckError::SplitLine(line)));
            } else if after.is_empty() {
                return Ok(());
            }
            let tail = replace(&mut self.tail, Tail::EMPTY);
            self.judge(tail.text())?;
            text = after.strip_prefix(b"\r\n").unwrap_or(&after[1..]);
        }
        let (lines, start) = text.split_at(text.iter().rposition(is_ending).map_or(0, |at| at + 1));
        self.judge(lines)?;
        // What is too long to keep can still be the transcript's last line.
        if self.tail.push(start) { Ok(()) } else { self.judge(start) }
    }

    fn judge(&mut self, mut text: &[u8]) -> Result<(), Settled> {
        while !text.is_empty() {
            if let Some(body) = &mut self.body {
                return body.read(&mut self.line, text);
            }
            match self.opening.read(self.line + 1, text).map_err(Err)? {
                Some(terms) => self.body = Some(Body::new(terms)),
                None => (self.line, text) = (self.line + 1, line::any(text).1),
            }
        }
        Ok(())
    }
}
