//! Pairs who come and go.

use std::collections::BTreeSet;

use mitchell_core::{Pair, Round, Side};

use super::mishap::{Incident, Mishap, RepairError};
use crate::edit::numbering::next_free;
use crate::edit::phantom::vacate;
use crate::edit::rover::rove;
use crate::schedule::Schedule;
use crate::schedule::row::Row;

/// Sends home the pairs that have left, and says who they are.
pub(super) fn leave(evening: &mut Schedule, mishap: &Mishap) -> Result<Vec<Pair>, RepairError> {
    let named = mishap.incidents.iter().filter_map(|incident| match incident {
        Incident::Left(pair) => Some(evening.identify(*pair)),
        _ => None,
    });
    let left = named.collect::<Result<BTreeSet<_>, _>>()?;
    let (mut draft, next) = (evening.to_draft(), Round(mishap.after.0 + 1));
    for &pair in &left {
        if !evening.conduct().is_in_the_room(pair, next) {
            return Err(RepairError::NotThere(pair, next));
        }
        draft.conduct.progress.departures.push((pair, mishap.after));
        vacate(&mut draft, pair);
    }
    *evening = draft.finish()?;
    Ok(left.into_iter().collect())
}

/// Puts a late pair in an empty seat, if there is one. A phantom's seat comes with its number; that of
/// a pair that has gone home does not.
pub(super) fn take_empty_seat(evening: &mut Schedule) -> Result<Option<Pair>, RepairError> {
    let gone = evening.conduct().progress.departures.iter().map(|&(pair, _)| pair);
    let is_usable = |&absent: &Pair| {
        let to_come = evening.rows().filter(|row| !evening.is_over(row.round));
        let is_empty =
            |row: &&Row| row.side_owned_by(absent).is_some_and(|side| row.seat(side).is_none());
        let mut empty = to_come.filter(is_empty).peekable();
        empty.peek().is_some() && empty.all(|row| !row.boards.is_empty())
    };
    let Some(absent) = evening.phantoms().iter().copied().chain(gone).find(is_usable) else {
        return Ok(None);
    };

    let mut draft = evening.to_draft();
    let late = match draft.conduct.phantoms.extract_if(.., |phantom| *phantom == absent).count() {
        0 => next_free(evening, absent.field.unwrap_or(Side::NorthSouth)),
        _ => absent,
    };
    for row in draft.open_rows() {
        if let Some(side) = row.side_owned_by(absent) {
            row.assign(side, Some(late), row.seat(side).or(Some(late)));
        }
    }
    let hosts = draft.conduct.hosts.iter_mut().flatten();
    hosts.filter(|host| **host == absent).for_each(|host| *host = late);
    draft.conduct.progress.arrivals.push((late, Round(evening.rounds_over())));
    *evening = draft.finish()?;
    Ok(Some(late))
}

/// Adds a late pair that roves. No table's boards change, so no replay can follow.
pub(super) fn add_rover(evening: &mut Schedule) -> Result<Pair, RepairError> {
    let after = Round(evening.rounds_over());
    let (mut draft, late) = rove(evening, after, |_, _| true);
    if draft.open_rows().iter().all(|row| row.side_of(late).is_none()) {
        return Err(RepairError::TooLate);
    }
    draft.conduct.progress.arrivals.push((late, after));
    *evening = draft.finish()?;
    Ok(late)
}
