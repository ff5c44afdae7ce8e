//! The damage and its fix. Their JSON is stored data.

use mitchell_core::{Board, Boards, Pair, Round, Table};
use serde::{Deserialize, Serialize};

use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::limits::Limit;
use crate::schedule::row::Row;

/// The damage and its fix. It displays as a report that can be read aloud.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// The replays in finished rounds. They count as played.
    pub replays: Vec<Replay>,
    /// What is lost if play simply goes on.
    pub casualties: Vec<Loss>,
    /// The fix, in round order.
    pub changes: Vec<Change>,
    /// What is lost even so.
    pub losses: Vec<Loss>,
    /// Meetings to come of pairs who have met, beyond any on the first cards.
    pub rematches: Vec<Rematch>,
    /// False if a fix may exist that loses fewer boards within the changes allowed.
    pub is_optimal: bool,
    /// If a skip was reported, every skip that East-West are taken to have made.
    pub skips_made: Vec<Round>,
    /// A skip that the cards still show, but that is no longer due after the one reported.
    pub void_skip: Option<Round>,
    /// The new last round.
    pub stop_after: Option<Round>,
    /// Where the switches change, because the evening is shorter.
    pub arrows: Vec<Arrows>,
    /// Who goes home.
    pub left: Vec<Pair>,
    /// Who has come.
    pub late: Vec<Arrival>,
    /// If a pair has come or gone, who sits out in the rounds to come.
    pub sit_outs: Vec<SitOut>,
    /// If the relay was wrong, where the boards go for the next round.
    pub layout: Vec<Placement>,
    /// If fewer changes were allowed than usual, and the usual would save more, how many they would lose.
    pub usual_loses: Option<u64>,
    /// If the fix loses boards and is no full re-plan, how many a full re-plan would lose.
    pub replan_loses: Option<u64>,
    /// If the fix loses boards, the plain ways to an evening where no table loses any.
    pub ways_out: Vec<WayOut>,
    /// The whole evening: the finished rounds as they were played, and the rest as amended. It can be
    /// printed, stored and repaired again.
    pub evening: Schedule,
}

impl Repair {
    /// The boards lost even with the fix, summed over the tables.
    pub fn lost_boards(&self) -> u64 {
        count_boards(&self.losses)
    }
}

pub(super) fn count_boards(losses: &[Loss]) -> u64 {
    losses.iter().map(|loss| loss.boards.len() as u64).sum()
}

/// A pair played boards again in a finished round.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Replay {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// Who.
    pub pair: Pair,
    /// The boards that they had seen.
    pub boards: Vec<Board>,
}

/// Boards that a table cannot play.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loss {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// The boards.
    pub boards: Vec<Board>,
    /// The pairs at the table that have seen any of them. None has, if they are kept for later rounds.
    pub seen_by: Vec<Pair>,
}

/// Two pairs meet again, on boards that may be new to them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rematch {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// North-South and East-West.
    pub pairs: [Pair; 2],
}

/// One step of a fix.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// East-West skip a table after this round.
    Skip {
        /// The round.
        after: Round,
    },
    /// The skip that was due after this round is not made.
    NoSkip {
        /// The round.
        after: Round,
    },
    /// A table plays another set.
    Boards {
        /// When.
        round: Round,
        /// Where.
        table: Table,
        /// North-South and East-West.
        pairs: [Pair; 2],
        /// What they play.
        #[serde(with = "run_or_text")]
        boards: BoardSet,
        /// What they were to play.
        #[serde(with = "run_or_text")]
        instead_of: BoardSet,
        /// The other tables that play these boards then, from the same copy.
        share_with: Vec<Table>,
    },
    /// A table plays boards that an earlier repair had it leave out.
    Restore {
        /// When.
        round: Round,
        /// Where.
        table: Table,
        /// The boards.
        boards: Vec<Board>,
    },
}

/// One run of boards is `{"first":4,"last":6}`, like [`Boards`]; any others are `"1-2,9-10"`.
mod run_or_text {
    use serde::{Deserializer, Serializer};

    use super::{BoardSet, Boards, Deserialize, Serialize};

    pub(super) fn serialize<S: Serializer>(boards: &BoardSet, to: S) -> Result<S::Ok, S::Error> {
        match boards.runs() {
            [run] => run.serialize(to),
            _ => boards.serialize(to),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<BoardSet, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Form {
            Run(Boards),
            Text(BoardSet),
        }
        let boards = match Form::deserialize(from)? {
            Form::Run(run) => run.into(),
            Form::Text(boards) => boards,
        };
        super::Limit::BoardsPerRound.check(boards.count()).map_err(serde::de::Error::custom)?;
        Ok(boards)
    }
}

/// A round whose switches change.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arrows {
    /// When.
    pub round: Round,
    /// All the tables that now switch in it.
    pub switched: Vec<Table>,
}

/// A pair that comes late.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arrival {
    /// Its number.
    pub pair: Pair,
    /// Whether it roves, for want of an empty seat.
    pub roves: bool,
    /// The rounds that it plays.
    pub route: Vec<Row>,
}

/// Who does not play in a round.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SitOut {
    /// When.
    pub round: Round,
    /// Who.
    pub pairs: Vec<Pair>,
}

/// Where a set of boards goes.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// The boards.
    pub boards: Vec<Board>,
    /// The tables that have them: several if they share, and none if the boards rest.
    pub tables: Vec<Table>,
    /// If they rest, the table that their relay comes after.
    pub relay_after: Option<Table>,
}

/// A plain way to an evening in which no table has to leave boards out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WayOut {
    /// Drop the last round, with [`Incident::StopAfter`](crate::Incident::StopAfter).
    StopEarly {
        /// The new last round.
        after: Round,
        /// How many changes it still needs.
        changes: u64,
        /// The boards that go unplayed, summed over the tables.
        cost: u64,
    },
    /// Leave the boards of a share-relay as they lie, and skip halfway, with
    /// [`Mishap::as_skip_mitchell`](crate::Mishap::as_skip_mitchell).
    SkipMitchell {
        /// When East-West skip.
        skip_after: Round,
        /// The new last round.
        after: Round,
        /// The boards that go unplayed, summed over the tables.
        cost: u64,
    },
}
