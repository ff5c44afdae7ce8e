//! What a check can find, and how it is said.

use std::fmt;

use mitchell_core::{Boards, Pair, Round, Seat, Table};
use serde::{Deserialize, Serialize};

use crate::words::{self, list, named};

/// The least that a pair should play of the boards in play, by the English Bridge Union's rule.
pub(crate) const FLOOR_PERCENT: u64 = 70;

/// What [`check`](crate::check) found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// What makes the movement unplayable, in the order it would happen.
    pub errors: Vec<Fault>,
    /// What makes it less fair, or looks like a mistake in its file.
    pub warnings: Vec<Warning>,
    /// A round such that one skip of East-West after it removes every error.
    pub missing_skip: Option<Round>,
    /// The replays in rounds that are over, which nothing can undo.
    pub history: Vec<Fault>,
}

/// Something that makes a movement unplayable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// A pair meets boards that it has played.
    Replay {
        /// The pair.
        pair: Pair,
        /// When it plays them, and when it meets them again.
        rounds: [Round; 2],
        /// The boards.
        boards: Boards,
    },
    /// A pair has two seats at once.
    DoubleBooked {
        /// The pair.
        pair: Pair,
        /// When.
        round: Round,
        /// Where.
        tables: [Table; 2],
    },
}

/// Something that makes a movement less fair, or looks like a mistake in its file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Warning {
    /// These rounds have no rows.
    MissingRounds {
        /// The rounds.
        rounds: Vec<Round>,
    },
    /// Nobody ever sits at these tables.
    UnusedTables {
        /// The tables.
        tables: Vec<Table>,
    },
    /// A table looks like a rover's waiting place, so one of its pairs does not exist.
    WaitingTable {
        /// The seat that should be the phantom's.
        phantom: Seat,
    },
    /// In a round, two pairs meet at these tables but have no boards to play.
    NoBoards {
        /// The round.
        round: Round,
        /// The tables.
        tables: Vec<Table>,
    },
    /// Two pairs meet more than once.
    Rematch {
        /// The pairs.
        pairs: [Pair; 2],
        /// When they meet.
        rounds: Vec<Round>,
    },
    /// Some boards are played more often than others.
    UnequalPlays {
        /// The plays of the least played board.
        fewest: u64,
        /// The plays of the most played board.
        most: u64,
    },
    /// Pairs play under 70% of the boards in play, which is the English Bridge Union's floor.
    FewBoards {
        /// The pairs.
        pairs: Vec<Pair>,
        /// The fewest boards that any of them plays.
        played: u64,
        /// The boards that anyone plays.
        in_play: u64,
    },
}

impl Fault {
    /// When it happens.
    pub const fn round(&self) -> Round {
        match *self {
            Self::Replay { rounds: [_, round], .. } | Self::DoubleBooked { round, .. } => round,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pair, what) = match *self {
            Self::Replay { pair, rounds: [first, again], boards } => {
                let noun = if boards.count() == 1 { "board" } else { "boards" };
                (pair, format!("plays {noun} {boards} in round {first} and again in round {again}"))
            }
            Self::DoubleBooked { pair, round, tables: [a, b] } if a == b => {
                (pair, format!("is both North-South and East-West at table {a} in round {round}"))
            }
            Self::DoubleBooked { pair, round, tables: [a, b] } => {
                (pair, format!("is at both table {a} and table {b} in round {round}"))
            }
        };
        f.pad(&format!("{} {what}", named(pair)))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::MissingRounds { rounds } => {
                format!("there are no rows for {}", words::rounds(rounds.clone()))
            }
            Self::UnusedTables { tables } => {
                format!("nobody ever sits at {}", words::tables(tables.clone()))
            }
            Self::WaitingTable { phantom } => format!(
                "table {} looks like a rover's waiting table, where {phantom} does not exist",
                phantom.table
            ),
            Self::NoBoards { round, tables } => {
                format!("in round {round} there are no boards for {}", words::tables(tables.clone()))
            }
            Self::Rematch { pairs, rounds } => {
                format!("{} meet in {}", list(pairs.map(named)), words::rounds(rounds.clone()))
            }
            Self::UnequalPlays { fewest, most } => {
                format!("boards are played unequally often: {fewest} to {most} times")
            }
            Self::FewBoards { pairs, played, in_play } => {
                let who = match pairs[..] {
                    [pair] => format!("{} plays", named(pair)),
                    [_, _] | [_, _, _] => format!("{} play", list(pairs.iter().copied().map(named))),
                    _ => format!("{} pairs play", pairs.len()),
                };
                format!(
                    "{who} under {FLOOR_PERCENT}% of the {in_play} boards in play: as few as {played}"
                )
            }
        })
    }
}
