//! Fewer rounds, and other boards in a round.

use mitchell_core::SettingsError;

use super::before_play;
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::limits::Limit;
use crate::setup_error::SetupError;

/// The schedule, stopping after this many rounds.
pub(crate) fn stopped(schedule: &Schedule, rounds: u64) -> Result<Schedule, SetupError> {
    let earliest = schedule.rounds_over().max(schedule.opening()[0].round.0);
    if !(earliest..=schedule.rounds()).contains(&rounds) {
        return Err(SetupError::Rounds(earliest, schedule.rounds(), rounds));
    }
    let mut draft = schedule.to_draft();
    draft.grid.truncate(rounds as usize * draft.tables);
    let conduct = &mut draft.conduct;
    conduct.skips.iter_mut().for_each(|skips| skips.retain(|skip| skip.0 < rounds));
    conduct.calls.retain(|call| call.after.0 < rounds);
    conduct.progress.replaced.retain(|row| row.round.0 <= rounds);
    Ok(draft.finish()?)
}

/// The schedule with `size` boards in each set.
pub(crate) fn resized(schedule: &Schedule, size: u32) -> Result<Schedule, SetupError> {
    if schedule.boards_per_round() == Some(size) {
        return Ok(schedule.clone());
    } else if size == 0 {
        return Err(SettingsError::NoBoards.into());
    }
    Limit::BoardsPerRound.check(size.into())?;
    let mut draft = before_play(schedule, "the boards per round")?;
    let set = |index: usize| BoardSet::regular(index as u64, size.into());
    for row in draft.grid.iter_mut().filter(|row| !row.boards.is_empty()) {
        let index = schedule.sets().binary_search(&row.boards).ok().filter(|_| row.omit.is_empty());
        row.boards = set(index.ok_or(SetupError::IrregularSets)?);
    }
    draft.conduct.sets = (0..schedule.sets().len()).map(set).collect();
    Ok(draft.finish()?)
}
