use mitchell_core::Boards;

use crate::{Fault, Schedule};

/// Why a schedule from a file cannot be balanced, switched or repaired.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unsound {
    /// The movement has this fault, and perhaps more.
    #[error("the movement cannot be played: {0}")]
    Fault(Fault),
    /// The boards do not travel in fixed sets.
    #[error("boards {0} and {1} overlap, but this needs boards that stay in their sets")]
    Overlap(Boards, Boards),
}

/// A sound schedule, with its pairs and sets numbered from 0.
pub(crate) struct Field {
    pub(crate) pairs: usize,
    pub(crate) sets: Vec<Boards>,
    pub(crate) matches: Vec<Match>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Match {
    /// Its place in the schedule's grid.
    pub(crate) row: usize,
    pub(crate) pairs: [usize; 2],
    pub(crate) set: usize,
}

impl Field {
    pub(crate) fn new(schedule: &Schedule) -> Result<Self, Unsound> {
        if let Some(fault) = crate::check::faults(schedule.plays()).into_iter().next() {
            return Err(Unsound::Fault(fault));
        }
        let sets = schedule.sets();
        if let Some(two) = sets.windows(2).find(|two| two[0].last() >= two[1].first()) {
            return Err(Unsound::Overlap(two[0], two[1]));
        }
        let matches = schedule.grid.iter().enumerate().filter_map(|(row, at)| {
            let play = at.play()?;
            let pairs = play.pairs.map(|pair| schedule.pair_index(pair));
            Some(Match { row, pairs, set: sets.partition_point(|&other| other < play.boards) })
        });
        Ok(Self { pairs: schedule.pairs.len(), matches: matches.collect(), sets })
    }
}
