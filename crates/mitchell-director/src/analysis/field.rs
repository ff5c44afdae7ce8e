use super::check::first_error;
use super::findings::Fault;
use super::ledger::{Ledger, rematches};
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::limits::{Limit, TooLarge};

/// Why a schedule from a file cannot be balanced, switched, printed or repaired.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsound {
    /// The movement has this fault, and perhaps more.
    #[error("the movement cannot be played: {0}")]
    Fault(Fault),
    /// Two pairs meet too often, on too many separate groups of boards.
    #[error("for a balance, {0}")]
    TooLarge(#[from] TooLarge),
}

/// Refuses a schedule that cannot be played.
pub(crate) fn sound(schedule: &Schedule) -> Result<(), Unsound> {
    first_error(schedule).map_or(Ok(()), |fault| Err(Unsound::Fault(fault)))
}

/// What is compared in a sound schedule, with everything numbered from 0. Here a set is a group of
/// boards that are always played together, and a board that has been replayed counts only once.
pub(crate) struct Field {
    pub(crate) pairs: usize,
    pub(crate) sets: usize,
    /// In the order of the grid.
    pub(crate) matches: Vec<Match>,
}

/// Two pairs on one set.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Match {
    /// Its place in the schedule's grid.
    pub(crate) row: usize,
    pub(crate) pairs: [usize; 2],
    pub(crate) set: usize,
}

impl Field {
    pub(crate) fn new(schedule: &Schedule) -> Result<Self, Unsound> {
        sound(schedule)?;
        let mut ledger = Ledger::new(schedule);
        let scored = schedule.grid().iter().map(|row| {
            let played = row.played();
            let fresh = ledger.fresh(row, &played);
            ledger.record(row, &played);
            fresh
        });
        let scored: Vec<_> = scored.collect();
        let sets = BoardSet::always_together(&scored, schedule.last_board());
        let firsts: Vec<_> = sets.iter().filter_map(BoardSet::first).collect();

        let mut matches = Vec::new();
        for (row, (at, boards)) in schedule.grid().iter().zip(&scored).enumerate() {
            let Some(pairs) = at.both() else { continue };
            let pairs = pairs.map(|pair| schedule.pair_index(pair));
            let sets = boards.iter().filter_map(|board| firsts.binary_search(&board).ok());
            matches.extend(sets.map(|set| Match { row, pairs, set }));
        }

        // Scores are 16 bits wide.
        let meetings = rematches(schedule.plays()).values().map(Vec::len).max().unwrap_or(1);
        let widest = matches.chunk_by(|a, b| a.row == b.row).map(<[_]>::len).max().unwrap_or(0);
        let most = sets.len() + meetings * widest * schedule.pairs().len() / 2;
        Limit::Comparisons.check(most as u64)?;
        Ok(Self { pairs: schedule.pairs().len(), sets: sets.len(), matches })
    }
}
