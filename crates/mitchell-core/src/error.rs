use core::fmt;

use crate::{Board, Family, Pair, Round, Seat, Table};

/// Why settings make no movement. Each message names the nearest that do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The family does not suit this many tables.
    #[error(fmt = unsuitable_tables)]
    Tables(Family, u64),
    /// The rounds are 0, or more than the tables allow.
    #[error("{family} with {tables} tables plays from 1 round up to {most}, not {rounds}{}", longer(*family, *tables, *rounds))]
    Rounds {
        /// The family.
        family: Family,
        /// Its tables.
        tables: u64,
        /// The rounds asked for.
        rounds: u64,
        /// The most that work.
        most: u64,
    },
    /// A web of these tables has no rounds given, or rounds that it cannot play.
    #[error(fmt = unsuitable_web)]
    WebRounds(u64, Option<u64>),
    /// There are no boards in a round.
    #[error("a round needs 1 or more boards")]
    NoBoards,
    /// A skip is given for a movement that has none to choose.
    #[error("only a mitchell with an even number of tables has a skip to choose")]
    NoSkip,
    /// The skip would let a pair meet boards again.
    #[error(
        "for these rounds the skip comes after round {earliest} at the earliest and {latest} at the latest, not {given}"
    )]
    Skip {
        /// The round asked for.
        given: Round,
        /// The earliest that works.
        earliest: Round,
        /// The latest that works.
        latest: Round,
    },
    /// The phantom's seat is not among this many tables.
    #[error("the phantom cannot sit at {0}: the tables are 1 to {1}")]
    Phantom(Seat, u64),
    /// A hesitation is asked for two winners.
    #[error("hesitation has one winner, because its moving pairs play in both directions")]
    TwoWinners,
    /// This East-West offset is below the second number, so pairs would share numbers.
    #[error("an East-West offset of {0} gives two pairs one number: it must be {1} or more")]
    Offset(u64, u64),
}

fn unsuitable_tables(family: &Family, tables: &u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (fewest, step) = family.tables_needed();
    write!(f, "{family} needs {fewest} or more tables")?;
    if step > 1 {
        write!(f, ", divisible by {step}")?;
    }
    let below = tables - tables % step;
    if below < fewest {
        write!(f, ", not {tables}: try {fewest}")
    } else {
        write!(f, ", not {tables}: try {below} or {}", below.saturating_add(step))
    }
}

/// Names a family that plays `rounds` on these tables.
fn longer(family: Family, tables: u64, rounds: u64) -> &'static str {
    match family {
        Family::Mitchell if rounds == tables && tables >= 4 => "; share-relay plays one more",
        _ if rounds.checked_sub(1) == Some(tables) && tables >= 3 => "; hesitation plays that many",
        _ => "",
    }
}

fn unsuitable_web(tables: &u64, rounds: &Option<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let most = tables.saturating_sub(1 + tables % 2);
    write!(f, "web with {tables} tables needs a number of rounds from 2 to {most}")?;
    match *rounds {
        None => f.write_str(", and none is given"),
        Some(rounds) => write!(f, ", not {rounds}: try {}", rounds.min(most).max(2)),
    }
}

/// Something asked of a movement is not in it. The second field is the last that there is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// No such round.
    #[error("there is no round {0}: the rounds are 1 to {1}")]
    Round(Round, Round),
    /// No such table.
    #[error("there is no table {0}: the tables are 1 to {1}")]
    Table(Table, Table),
    /// No such board.
    #[error("there is no board {0}: the boards are 1 to {1}")]
    Board(Board, Board),
    /// No such pair, or it is the phantom.
    #[error(fmt = unknown_pair)]
    Pair(Pair, Pair),
}

fn unknown_pair(pair: &Pair, last: &Pair, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (pair.field, last.field) {
        (None, Some(_)) => {
            write!(f, "each direction has its own numbers: write NS{pair} or EW{pair}")
        }
        (Some(_), None) => {
            write!(f, "there is no {pair}: with one winner, pairs go by number alone, up to {last}")
        }
        _ if pair.number > last.number => write!(f, "there is no pair {pair}: the last is {last}"),
        _ => write!(f, "there is no pair {pair}: it is the phantom, or that number is not used"),
    }
}
