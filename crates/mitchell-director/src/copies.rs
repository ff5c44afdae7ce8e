//! Which tables pass round which physical copy of the boards.

use std::cmp::Reverse;

use mitchell_core::{Movement, Table};

use crate::{Play, Schedule, SetupError};

/// The first table of each circuit, using the fewest copies and up to `spare` more.
///
/// Only a web has more than one circuit. Each of its halves repeats the sets in laps, and two
/// neighbouring laps can share a copy. A spare copy goes to the lap where it ends most sharing.
pub(crate) fn circuits(movement: &Movement, spare: usize) -> Vec<Table> {
    let Some(Table(second)) = movement.second_half() else { return vec![Table(1)] };
    let lap = movement.sets();
    let (mut firsts, mut borrowers) = (Vec::new(), Vec::new());
    for half in [1..second, second..u64::from(movement.tables()) + 1] {
        let laps: Vec<_> = half.clone().step_by(lap as usize).collect();
        for two in laps.rchunks(2) {
            firsts.push(two[0]);
            borrowers.extend(two.get(1).map(|&first| (Reverse(lap.min(half.end - first)), first)));
        }
    }
    borrowers.sort_unstable();
    firsts.extend(borrowers.into_iter().take(spare).map(|(_, first)| first));
    firsts.sort_unstable();
    firsts.into_iter().map(Table).collect()
}

impl Schedule {
    /// Gives a newly generated web up to `copies` circuits.
    pub(crate) fn lay_out(&mut self, movement: &Movement, copies: u32) -> Result<(), SetupError> {
        let fewest = self.circuits.len();
        let spare = (copies as usize).checked_sub(fewest).ok_or(SetupError::Copies(fewest))?;
        self.circuits = circuits(movement, spare);
        Ok(())
    }

    /// The fewest copies that let no more than two tables share one, if any copy may go anywhere.
    pub(crate) fn copies_needed(&self) -> u64 {
        let mut uses: Vec<_> = self.plays().map(|play| (play.round, play.boards)).collect();
        uses.sort_unstable();
        let crowds = uses.chunk_by(|a, b| a == b).map(|tables| tables.len() as u64);
        crowds.max().unwrap_or(1).div_ceil(2)
    }

    /// Whether two tables take their boards from the same copy.
    pub(crate) fn same_copy(&self, a: Table, b: Table) -> bool {
        self.circuits.iter().all(|&first| (a < first) == (b < first))
    }

    /// The other tables that play the same boards from the same copy.
    pub(crate) fn sharing(&self, play: Play) -> impl Iterator<Item = Table> {
        let others =
            self.round(play.round).iter().filter(move |row| row.boards == Some(play.boards));
        others
            .filter_map(|row| Some(row.play()?.table))
            .filter(move |&other| other != play.table && self.same_copy(other, play.table))
    }
}
