//! Judging a transcript: its opening first, then its turns.

mod line;
mod model;
mod opening;
mod title;
mod verdict;

use core::ops::ControlFlow;

use self::line::Entry;
use self::model::{CHUNK, Model};
use self::opening::Opening;
pub use self::verdict::{CheckError, Verdict};
use crate::render::Layout;
use crate::{Format, Game, Referee};

/// A result that no further line can change.
type Settled = Result<Verdict, CheckError>;

/// Referees a transcript in any [`Format`], in as many pieces as you like.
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
    /// Known from the first turn on.
    game: Option<(Referee, Format)>,
    model: Option<Model>,
    line: u64,
    last_turn_line: u64,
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
        Self { opening, game: None, model: None, line: 0, last_turn_line: 0, settled: None }
    }

    /// Reads the next whole lines, which end in LF, CRLF or CR. Breaks once the result is known.
    /// Pieces of 16 KiB and more are fastest.
    pub fn read(&mut self, text: &[u8]) -> ControlFlow<()> {
        if self.settled.is_none() {
            self.settled = self.judge(text).err();
        }
        if self.settled.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many lines have been read.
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
        }
        let (referee, _) = self.game.as_ref().ok_or(CheckError::NoTurns)?;
        Ok(match referee.finish() {
            Ok(()) => Verdict::Flawless { turns: referee.accepted() },
            Err(violation) => Verdict::Broken { line: self.last_turn_line, violation },
        })
    }

    fn judge(&mut self, mut text: &[u8]) -> Result<(), Settled> {
        while !text.is_empty() {
            if self.game.is_some() {
                text = self.compare(text);
                text = self.parse(text)?;
            } else {
                self.game = self.opening.read(self.line + 1, text).map_err(Err)?;
                if self.game.is_none() {
                    (self.line, text) = (self.line + 1, line::any(text).1);
                }
            }
        }
        Ok(())
    }

    /// Accepts lines in bulk, for as long as they are exactly as we would write them.
    fn compare<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let Some((referee, format)) = &mut self.game else { return text };
        if self.model.is_none() && text.len() >= CHUNK / 4 {
            let crlf = text[line::any(text).0.len()..].starts_with(b"\r\n");
            let layout = Layout { format: *format, crlf };
            self.model = Some(Model::new(referee.game(), referee.last(), layout));
        }
        let Some(model) = self.model.as_mut().filter(|_| text.len() >= CHUNK / 16) else {
            return text;
        };
        let (lines, rest) = model.strip(referee.accepted(), text);
        if lines > 0 {
            referee.skip_past(referee.accepted() + lines);
            self.line += lines;
            self.last_turn_line = self.line;
        }
        rest
    }

    /// Judges lines one by one, and enough of them to pay for a comparison that failed.
    fn parse<'a>(&mut self, mut text: &'a [u8]) -> Result<&'a [u8], Settled> {
        let Some((referee, format)) = &mut self.game else { return Ok(text) };
        let enough = text.len().saturating_sub(2 * CHUNK);
        while text.len() > enough {
            self.line += 1;
            let (line, format) = (self.line, *format);
            text = match line::entry(format, text) {
                Some((entry, rest)) => {
                    hear(referee, line, entry)?;
                    self.last_turn_line = line;
                    rest
                }
                None => line::blank(text).ok_or(Err(CheckError::Unreadable { line, format }))?,
            };
        }
        Ok(text)
    }
}

#[inline(always)]
fn hear(referee: &mut Referee, line: u64, entry: Entry) -> Result<(), Settled> {
    let heard = referee.hear(entry.player, entry.call);
    let due = heard.map_err(|violation| Ok(Verdict::Broken { line, violation }))?;
    let field = if entry.turn.is_some_and(|turn| turn != due.number) {
        "turn"
    } else if entry.reverses.is_some_and(|reverses| reverses != due.reverses) {
        "reverses"
    } else {
        return Ok(());
    };
    Err(Err(CheckError::WrongField { line, turn: due.number, field }))
}
