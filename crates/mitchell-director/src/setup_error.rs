use mitchell_core::{LookupError, Seat, SettingsError};

use crate::analysis::field::Unsound;
use crate::howell::Howell;
use crate::schedule::draft::ScheduleError;
use crate::schedule::limits::TooLarge;

/// Why a [`Setup`](crate::Setup) makes no movement.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The settings make no movement.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A round, seat or pair is not in the movement.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// A schedule from a file cannot be balanced.
    #[error(transparent)]
    Unsound(#[from] Unsound),
    /// The result would be no schedule.
    #[error(transparent)]
    Schedule(ScheduleError),
    /// The movement is too large to write out.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The movement is too large for a rover.
    #[error("for a rover, {0}")]
    TooLargeToRove(TooLarge),
    /// The movement is too large to switch.
    #[error("for arrow switches, {0}")]
    TooLargeToSwitch(TooLarge),
    /// The movement is too large to lay out its copies.
    #[error("to lay out copies, {0}")]
    TooLargeToLayOut(TooLarge),
    /// There is no Howell for this many tables.
    #[error("howell is for 2 to 20 tables, not {0}")]
    HowellTables(u32),
    /// There is no Howell of this many tables and rounds.
    #[error("howell with {tables} tables plays {} rounds, not {rounds}", howell_rounds(*tables))]
    HowellRounds {
        /// The tables.
        tables: u32,
        /// The rounds asked for.
        rounds: u64,
    },
    /// The copies are too few for this movement, which needs this many.
    #[error("this movement needs {0} or more copies of the boards")]
    Copies(u32),
    /// A schedule can only stop early, after a round that is not before the first number.
    #[error(
        "this movement can stop after round {0} at the earliest and {1} at the latest, not {2}"
    )]
    Rounds(u64, u64, u64),
    /// The boards of a round cannot be changed.
    #[error("the boards per round can change only where every table plays one whole set")]
    IrregularSets,
    /// Two winners are asked for, but pairs play in both directions.
    #[error("this movement has one winner, because its pairs play in both directions")]
    BothDirections,
    /// An offset is given, but East-West are not numbered by their tables.
    #[error(
        "this movement does not number East-West by their tables, so there is no offset to set"
    )]
    NoOffset,
    /// The movement has no place for a rover.
    #[error(
        "a rover needs a stationary pair at every table and the others moving up, as in a mitchell, share-relay or web"
    )]
    NoPlaceToRove,
    /// A rover is asked for where there is a phantom or a rover.
    #[error("a rover and a phantom are two ways to seat an odd pair: choose one, once")]
    RoverAndPhantom,
    /// Every route that was tried replays a board.
    #[error(
        "no route lets a rover play every round without replaying boards: try fewer rounds, or a phantom"
    )]
    NoRoute,
    /// Nobody starts in the phantom's seat.
    #[error("nobody starts at {0}, so it cannot be the phantom's seat")]
    EmptySeat(Seat),
    /// Switches are asked for with two winners.
    #[error("arrow switches need one winner")]
    TwoWinners,
    /// This would change rounds that are over.
    #[error("the evening is under way, so {0} cannot change: only a repair amends it")]
    UnderWay(&'static str),
}

impl From<ScheduleError> for SetupError {
    fn from(error: ScheduleError) -> Self {
        match error {
            ScheduleError::TooLarge(too_large) => Self::TooLarge(too_large),
            _ => Self::Schedule(error),
        }
    }
}

/// `5 to 7`, or `4 to 5 or 10`.
fn howell_rounds(tables: u32) -> String {
    let shapes = Howell::shapes().filter(|shape| shape.0 == tables);
    let mut rounds: Vec<_> = shapes.map(|shape| shape.1).collect();
    rounds.sort_unstable();
    let runs = rounds.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(" or ")
}
