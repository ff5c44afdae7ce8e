//! Changes to a schedule, whether generated or read. Each makes a new one, or fails.

pub(crate) mod copies;
pub(crate) mod length;
pub(crate) mod numbering;
pub(crate) mod phantom;
mod route;
pub(crate) mod rover;
pub(crate) mod switch;

use crate::schedule::Schedule;
use crate::schedule::draft::Draft;
use crate::setup_error::SetupError;

/// A draft in which `what` may change, which it may not once rounds are over.
fn before_play(schedule: &Schedule, what: &'static str) -> Result<Draft, SetupError> {
    let is_untouched = schedule.conduct().progress == Default::default();
    is_untouched.then(|| schedule.to_draft()).ok_or(SetupError::UnderWay(what))
}
