use core::fmt;

use crate::pad::pad;
use crate::{Call, Player, Reasons, Turn};

/// A broken rule. It displays as what was wrong and what was right.
///
/// ```
/// # use martti_core::{Call, Game, Player, Referee};
/// let violation = Referee::new(Game::new(3)?, None).hear(Player(2), Call::Number(1)).unwrap_err();
/// assert_eq!(violation.to_string(), "player 2 spoke, but turn 1 is player 1's");
/// assert_eq!((violation.turn(), violation.loser()), (1, Some(Player(2))));
/// # Ok::<(), martti_core::NoPlayers>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::stored::Violation"))]
#[non_exhaustive]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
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

impl Violation {
    /// Accepts a call as the turn that is `due`. None is, once turn `length` has been played.
    #[inline]
    pub(crate) fn judge(
        player: Player,
        call: Call,
        due: Option<Turn>,
        length: u64,
    ) -> Result<Turn, Self> {
        match due {
            Some(due) if (player, call) == (due.player, due.call) => Ok(due),
            Some(due) => Err(Self::Slip { player, call, due }),
            None => Err(Self::TooLong { player, length }),
        }
    }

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
    pub const fn loser(self) -> Option<Player> {
        match self {
            Self::TooLong { player, .. } | Self::Slip { player, .. } => Some(player),
            Self::TooShort { .. } => None,
        }
    }

    /// The turn that should have been heard, unless the game was over.
    pub const fn due(self) -> Option<Turn> {
        match self {
            Self::TooLong { .. } => None,
            Self::TooShort { due, .. } | Self::Slip { due, .. } => Some(due),
        }
    }

    /// The number of the turn that was due.
    pub const fn turn(self) -> u64 {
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
                pad(f, format_args!("player {player} spoke after the last turn, {length}"))
            }
            Self::TooShort { due, length } => {
                pad(f, format_args!("the game stops before turn {} of {length}", due.number))
            }
            Self::Slip { player, due, .. } if player != due.player => {
                let Turn { number, player: right, .. } = due;
                pad(f, format_args!("player {player} spoke, but turn {number} is player {right}'s"))
            }
            Self::Slip { player, call, due: Turn { number, call: right, .. } } => {
                let slip = format_args!("player {player} said \"{call}\" instead of \"{right}\"");
                if call == Call::Shout || right == Call::Shout {
                    pad(f, format_args!("{slip}: {number} {}", Reasons::of(number)))
                } else {
                    pad(f, slip)
                }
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
