//! One more pair, which displaces a different pair in each round.

use mitchell_core::{Pair, Round, Side};

use super::before_play;
use super::numbering::next_free;
use super::route::{self, Uses};
use crate::schedule::Schedule;
use crate::schedule::draft::Draft;
use crate::schedule::row::Row;
use crate::setup_error::SetupError;

/// The schedule with a rover that sits out the first round, and then displaces stationary pairs.
pub(crate) fn with_rover(schedule: &Schedule) -> Result<Schedule, SetupError> {
    before_play(schedule, "the rover")?;
    let conduct = schedule.conduct();
    if !conduct.phantoms.is_empty() || !conduct.rovers.is_empty() {
        return Err(SetupError::RoverAndPhantom);
    } else if conduct.skips.is_none() || conduct.hosts.contains(&None) {
        return Err(SetupError::NoPlaceToRove);
    }
    let first = schedule.opening()[0].round;
    let hosts_only = |row: &Row, side| row.seat(side) == schedule.host(row.table);
    let (draft, rover) = rove(schedule, first, hosts_only);
    let rounds = draft.grid.iter().filter(|row| row.side_of(rover).is_some()).count() as u64;
    if first.0 + rounds < schedule.rounds() {
        return Err(SetupError::NoRoute);
    }
    Ok(draft.finish()?)
}

/// Adds a pair that roves after a round, through the seats that `may_take`, and never replays a board.
/// With two winners it plays North-South. It sits out where it must.
pub(crate) fn rove(
    schedule: &Schedule,
    after: Round,
    may_take: impl Fn(&Row, Side) -> bool,
) -> (Draft, Pair) {
    let rover = next_free(schedule, Side::NorthSouth);
    let (pairs, sets) = (schedule.pairs().len(), schedule.sets().len());
    let (mut places, mut seats) = (Vec::new(), Vec::new());
    for (round, rows) in schedule.each_round().enumerate().skip(after.0 as usize) {
        let sides = rows.iter().enumerate().flat_map(|at| Side::BOTH.map(|side| (at, side)));
        let open = sides.filter_map(|((table, row), side)| {
            let opponents = row.opponents()?.map(|pair| schedule.pair_index(pair));
            let is_own_seat = row.seat(side) == row.owner(side);
            (is_own_seat && rover.field.is_none_or(|own| own == side) && may_take(row, side))
                .then_some(())?;
            let once_only = schedule.sets_of(&row.boards).into_iter();
            let once_only = once_only.chain([sets + opponents[side as usize]]).collect();
            let opponent = sets + pairs + opponents[side.opposite() as usize];
            Some(((round * rows.len() + table, side), Uses { once_only, opponent }))
        });
        let (place, uses): (Vec<_>, Vec<_>) = open.unzip();
        if !place.is_empty() {
            places.push(place);
            seats.push(uses);
        }
    }

    let mut draft = schedule.to_draft();
    let route = route::search(&seats, sets + 2 * pairs);
    for (row, side) in places.iter().zip(route).filter_map(|(round, seat)| Some(round[seat?])) {
        draft.grid[row].put(side, Some(rover));
    }
    draft.conduct.rovers.push(rover);
    (draft, rover)
}
