use core::fmt;

use crate::{Call, Game, Player, Reasons, Turn, Turns};

/// Listens to a game from turn 1 and names the first mistake.
///
/// ```
/// # use martti_core::{Call, Game, Player, Referee, ViolationKind};
/// let mut referee = Referee::new(Game::new(3).unwrap(), None);
/// assert!(referee.hear(Player(1), Call::Number(1)).is_ok());
/// let violation = referee.hear(Player(2), Call::Shout).unwrap_err();
/// assert_eq!(violation.kind(), ViolationKind::NeedlessShout);
/// assert_eq!(violation.loser(), Some(Player(2)));
/// ```
#[derive(Debug, Clone)]
pub struct Referee {
    due: Option<Turn>,
    later: Turns,
    length: Option<u64>,
}

/// A broken rule. It displays as what was wrong and what was right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Violation {
    /// `player` spoke when the game's `length` turns were over.
    TooLong {
        /// Who spoke.
        player: Player,
        /// The agreed number of turns.
        length: u64,
    },
    /// The game stopped before its `length` turns were over.
    TooShort {
        /// The first turn missing.
        due: Turn,
        /// The agreed number of turns.
        length: u64,
    },
    /// What was heard is not the turn that was due.
    Slip {
        /// Who spoke.
        player: Player,
        /// What they said.
        call: Call,
        /// What was right.
        due: Turn,
    },
}

/// The kinds of [`Violation`], in the order they are judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum ViolationKind {
    /// More or fewer turns than agreed.
    WrongLength,
    /// The wrong player spoke.
    OutOfTurn,
    /// A number other than the turn's, even where a shout was due.
    WrongNumber,
    /// The turn's number in place of a shout.
    MissedShout,
    /// A shout in place of the turn's number.
    NeedlessShout,
}

impl Referee {
    /// A referee of `game`, which lasts exactly `length` turns if that is given.
    pub fn new(game: Game, length: Option<u64>) -> Self {
        let mut later = game.turns(..=length.unwrap_or(u64::MAX));
        Self { due: later.next(), later, length }
    }

    /// The turn that should be heard next, unless the game is over.
    pub fn due(&self) -> Option<Turn> {
        self.due
    }

    /// How many turns have been accepted.
    pub fn accepted(&self) -> u64 {
        self.due.map_or(self.length.unwrap_or(u64::MAX), |due| due.number - 1)
    }

    /// Accepts the turn that is due. After a violation that turn is still due.
    #[inline]
    pub fn hear(&mut self, player: Player, call: Call) -> Result<Turn, Violation> {
        match self.due {
            Some(due) if (player, call) == (due.player, due.call) => {
                self.due = self.later.next();
                Ok(due)
            }
            Some(due) => Err(Violation::Slip { player, call, due }),
            None => Err(Violation::TooLong { player, length: self.accepted() }),
        }
    }

    /// Judges a game that stops here.
    pub fn finish(&self) -> Result<(), Violation> {
        match self.due.zip(self.length) {
            Some((due, length)) => Err(Violation::TooShort { due, length }),
            None => Ok(()),
        }
    }
}

impl Violation {
    /// Which rule was broken.
    pub fn kind(self) -> ViolationKind {
        match self {
            Self::TooLong { .. } | Self::TooShort { .. } => ViolationKind::WrongLength,
            Self::Slip { player, due, .. } if player != due.player => ViolationKind::OutOfTurn,
            Self::Slip { call: Call::Shout, .. } => ViolationKind::NeedlessShout,
            Self::Slip { call, due, .. } if call == Call::Number(due.number) => {
                ViolationKind::MissedShout
            }
            Self::Slip { .. } => ViolationKind::WrongNumber,
        }
    }

    /// Who drinks: whoever spoke. Nobody does when the game only stops early.
    pub fn loser(self) -> Option<Player> {
        match self {
            Self::TooLong { player, .. } | Self::Slip { player, .. } => Some(player),
            Self::TooShort { .. } => None,
        }
    }

    /// The number of the turn that was due.
    pub fn turn(self) -> u64 {
        match self {
            Self::TooLong { length, .. } => length.saturating_add(1),
            Self::TooShort { due, .. } | Self::Slip { due, .. } => due.number,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLong { player, length } => {
                write!(f, "player {player} spoke after the last turn, {length}")
            }
            Self::TooShort { due, length } => {
                write!(f, "the game stops before turn {} of {length}", due.number)
            }
            Self::Slip { player, call, due } => {
                let Turn { number, player: right_player, call: right, .. } = due;
                if player != right_player {
                    return write!(
                        f,
                        "player {player} spoke, but turn {number} is player {right_player}'s"
                    );
                }
                write!(f, "player {player} said \"{call}\" instead of \"{right}\"")?;
                if call == Call::Shout || right == Call::Shout {
                    write!(f, ": {number} {}", Reasons::of(number))?;
                }
                Ok(())
            }
        }
    }
}

impl core::error::Error for Violation {}

impl fmt::Display for ViolationKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongLength => "wrong-length",
            Self::OutOfTurn => "out-of-turn",
            Self::WrongNumber => "wrong-number",
            Self::MissedShout => "missed-shout",
            Self::NeedlessShout => "needless-shout",
        })
    }
}
