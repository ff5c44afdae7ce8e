use mitchell_core::{Pair, Round, Table};
use serde::{Deserialize, Serialize};

use super::board_set::BoardSet;
use super::row::Row;

/// How many rankings a movement gives. It is stored as 1 or 2.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Winners {
    /// All pairs are numbered and ranked together.
    One,
    /// North-South and East-West are fields of their own, and no pair changes direction.
    #[default]
    Two,
}

impl From<Winners> for u8 {
    fn from(winners: Winners) -> Self {
        winners as Self + 1
    }
}

impl TryFrom<u8> for Winners {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        match count {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err("there are 1 or 2 winners"),
        }
    }
}

/// How a schedule is run, beyond what its rows say. Its JSON is stored data.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conduct {
    /// The document that holds the conduct has this already.
    #[serde(skip)]
    pub(crate) winners: Winners,
    /// Whether pairs play both ways even without switches, as in a Howell or a hesitation.
    pub(crate) mixed: bool,
    /// How pairs and boards usually move, as sentences.
    pub(crate) moves: Vec<String>,
    /// What else to announce.
    pub(crate) calls: Vec<Call>,
    /// For each table, the pair that stays there.
    pub(crate) hosts: Vec<Option<Pair>>,
    /// The tables that a switch of a whole round leaves alone.
    pub(crate) pivots: Vec<Table>,
    /// Whether each host has switches of its own, as in a Howell, in place of whole rounds.
    pub(crate) hosts_switch_alone: bool,
    /// If the moving pairs all go up a table each round, the rounds after which they go up two.
    pub(crate) skips: Option<Vec<Round>>,
    pub(crate) relays: Vec<Relay>,
    /// The boards that travel together, in order. A row that is still to be played has whole sets.
    pub(crate) sets: Vec<BoardSet>,
    /// The physical copies of each board.
    pub(crate) copies: u32,
    /// The fewest copies that it can be laid out with.
    pub(crate) fewest_copies: u32,
    /// The pairs that the movement has room for, but that never came.
    pub(crate) phantoms: Vec<Pair>,
    /// The pairs that have no seats of their own.
    pub(crate) rovers: Vec<Pair>,
    pub(crate) progress: Progress,
}

/// Something to announce between two rounds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) after: Round,
    pub(crate) words: String,
}

/// A stand where sets rest on their way down to a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Relay {
    pub(crate) after: Table,
    pub(crate) sets: u64,
}

/// How far an evening has come.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub(crate) rounds_over: u64,
    /// The round after which the boards were last laid out afresh, or 0.
    pub(crate) laid_out_after: u64,
    /// If a skip has gone wrong, the skips that are known to have been made.
    pub(crate) reported_skips: Option<Vec<Round>>,
    /// Who came after which round.
    pub(crate) arrivals: Vec<(Pair, Round)>,
    /// Who went home after which round.
    pub(crate) departures: Vec<(Pair, Round)>,
    /// Each row that has ever been amended, as the first cards had it; by round and table.
    pub(crate) replaced: Vec<Row>,
}

impl Conduct {
    /// Every pair that it names.
    pub(crate) fn pairs_mut(&mut self) -> impl Iterator<Item = &mut Pair> {
        let Progress { arrivals, departures, .. } = &mut self.progress;
        (self.hosts.iter_mut().flatten())
            .chain(&mut self.phantoms)
            .chain(&mut self.rovers)
            .chain(arrivals.iter_mut().chain(departures).map(|(pair, _)| pair))
    }

    /// Whether a pair of the schedule has come, and has not gone home, by this round.
    pub(crate) fn is_in_the_room(&self, pair: Pair, round: Round) -> bool {
        let Progress { arrivals, departures, .. } = &self.progress;
        arrivals.iter().all(|&(late, after)| late != pair || round > after)
            && departures.iter().all(|&(gone, after)| gone != pair || round <= after)
    }
}
