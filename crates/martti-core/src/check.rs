use core::ops::ControlFlow;

use crate::{Game, Referee, Violation, parse};

/// Referees a text transcript from turn 1, in as many pieces as you like.
///
/// Text above the header is passed over. Spacing, letter case and blank lines change nothing.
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
    expected: Option<Game>,
    referee: Option<Referee>,
    line: u64,
    last_turn_line: Option<u64>,
    /// A result that no further line can change.
    settled: Option<Result<Verdict, CheckError>>,
}

/// The judgement of a readable transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No rule was broken.
    Flawless {
        /// How many turns were played.
        turns: u64,
    },
    /// A rule was broken.
    Broken {
        /// Where, from 1. For a game that stops early, the line of its last turn.
        line: u64,
        /// The first violation.
        violation: Violation,
    },
}

/// Why a transcript cannot be judged. Lines count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum CheckError {
    /// This line, below the header or the first turn, is not a turn.
    #[error("line {0}: expected a turn such as P: 1 \"6\" or P: 2 \"Martti Suosalo\"")]
    Unreadable(u64),
    /// This line is a turn, and the players are not known.
    #[error("line {0}: no header such as \"nPlayers: 5 nRounds: 20\" comes before the first turn")]
    NoHeader(u64),
    /// The header on this line has no players.
    #[error("line {0}: the header must give 1 or more players")]
    NoPlayers(u64),
    /// The header contradicts the players expected.
    #[error("line {line}: the header has {found} players, not {expected}")]
    OtherPlayers {
        /// The header's line.
        line: u64,
        /// The header's players.
        found: u64,
        /// The players given to [`Checker::new`].
        expected: u64,
    },
    /// No line is a turn.
    #[error("no line is a turn such as P: 1 \"1\"")]
    NoTurns,
}

impl Checker {
    /// A checker. If `expected` is given, it stands in for a missing header.
    pub fn new(expected: Option<Game>) -> Self {
        Self { expected, referee: None, line: 0, last_turn_line: None, settled: None }
    }

    /// Reads the next whole lines, which end in LF, CRLF or CR. Breaks once the result is known.
    pub fn read(&mut self, text: &[u8]) -> ControlFlow<()> {
        self.settled = self.settled.or_else(|| self.judge(text).break_value());
        if self.settled.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn judge(&mut self, mut text: &[u8]) -> ControlFlow<Result<Verdict, CheckError>> {
        while !text.is_empty() {
            self.line += 1;
            let line = self.line;
            let Some((player, call, rest)) = parse::turn(text) else {
                if let Err(error) = self.read_other(text) {
                    return ControlFlow::Break(Err(error));
                }
                text = parse::any_line(text);
                continue;
            };
            let referee = match (&mut self.referee, self.expected) {
                (Some(referee), _) => referee,
                (vacant, Some(game)) => vacant.insert(Referee::new(game, None)),
                (None, None) => return ControlFlow::Break(Err(CheckError::NoHeader(line))),
            };
            if let Err(violation) = referee.hear(player, call) {
                return ControlFlow::Break(Ok(Verdict::Broken { line, violation }));
            }
            (self.last_turn_line, text) = (Some(line), rest);
        }
        ControlFlow::Continue(())
    }

    /// The result for a transcript that ends here.
    pub fn finish(&self) -> Result<Verdict, CheckError> {
        if let Some(settled) = self.settled {
            return settled;
        }
        let (referee, line) =
            self.referee.as_ref().zip(self.last_turn_line).ok_or(CheckError::NoTurns)?;
        Ok(match referee.finish() {
            Ok(()) => Verdict::Flawless { turns: referee.accepted() },
            Err(violation) => Verdict::Broken { line, violation },
        })
    }

    fn read_other(&mut self, text: &[u8]) -> Result<(), CheckError> {
        let line = self.line;
        if self.referee.is_some() {
            return parse::line_end(text).map(drop).ok_or(CheckError::Unreadable(line));
        }
        if let Some((found, turns)) = parse::header(text) {
            let game = Game::new(found).map_err(|_| CheckError::NoPlayers(line))?;
            if let Some(expected) =
                self.expected.map(Game::players).filter(|&expected| expected != found)
            {
                return Err(CheckError::OtherPlayers { line, found, expected });
            }
            self.referee = Some(Referee::new(game, Some(turns)));
        }
        Ok(())
    }
}
