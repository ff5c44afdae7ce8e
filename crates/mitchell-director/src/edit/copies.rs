use super::before_play;
use crate::schedule::Schedule;
use crate::setup_error::SetupError;

/// The schedule with this many copies of the boards. Once rounds are over, more copies are spares.
pub(crate) fn with_copies(schedule: &Schedule, copies: u32) -> Result<Schedule, SetupError> {
    let fewest = schedule.conduct().fewest_copies;
    if copies < fewest {
        return Err(SetupError::Copies(fewest));
    }
    let mut draft = schedule.to_draft();
    let mut rows = schedule.first_cards().chain(schedule.grid());
    match before_play(schedule, "the copies in use") {
        Ok(_) => draft.lay_out(copies),
        Err(refusal) if rows.any(|row| row.copy >= copies) => return Err(refusal),
        Err(_) => draft.conduct.copies = copies,
    }
    Ok(draft.finish()?)
}
