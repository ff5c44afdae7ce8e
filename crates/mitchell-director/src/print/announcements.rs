//! What the director says before each round.

use std::collections::BTreeSet;

use mitchell_core::{Round, Side, Table};

use super::route::Routes;
use super::typeset;
use crate::schedule::Schedule;
use crate::schedule::row::Row;
use crate::setup::explain::sharers;
use crate::words::{self, capitalised, list, named};

/// The sentences for each round to come that has anything unusual.
pub(super) fn all(routes: &Routes) -> Vec<(Round, Vec<String>)> {
    let schedule = routes.schedule;
    let groups = routes.rounds.iter().map(|rows| sharers(schedule, rows));
    let always_sharing = groups.reduce(|all, next| &all & &next).unwrap_or_default();
    let rounds = routes.to_come().iter().map(|rows| {
        let sentences = (moves(schedule, rows[0].round))
            .chain(switches(schedule, rows))
            .chain(seats(schedule, rows))
            .chain(rows.iter().filter_map(|row| boards(routes, row)))
            .chain(sharing(routes, rows, &always_sharing));
        (rows[0].round, sentences.map(capitalised).collect::<Vec<_>>())
    });
    rounds.filter(|(_, sentences)| !sentences.is_empty()).collect()
}

/// What is unusual in the move into a round.
fn moves(schedule: &Schedule, round: Round) -> impl Iterator<Item = String> {
    let before = Round(round.0 - 1);
    let movers = if schedule.has_one_winner() { "the moving pairs" } else { "East-West" };
    let skip = schedule.skips().contains(&before);
    let skip = skip.then(|| format!("SKIP: {movers} go up two tables. The boards do not skip."));
    let calls = schedule.conduct().calls.iter().filter(move |call| call.after == before);
    skip.into_iter().chain(calls.map(|call| format!("{}.", call.words)))
}

fn switches(schedule: &Schedule, rows: &[Row]) -> Option<String> {
    let plays = rows.iter().filter(|row| row.is_played());
    let (switched, straight): (Vec<&Row>, Vec<&Row>) = plays.partition(|row| row.switched);
    if switched.is_empty() {
        let mut before = schedule.round(Round(rows[0].round.0 - 1)).iter();
        let were_switched = before.any(|row| row.switched && row.is_played());
        return were_switched.then(|| "Arrows back to normal.".to_owned());
    }
    let tables = |rows: &[&Row]| words::tables(rows.iter().map(|row| row.table));
    let place = match (switched.len(), straight.len()) {
        (_, 0) => "every table".to_owned(),
        (3.., 1) => format!("every table but {}", straight[0].table),
        _ => format!("{} only", tables(&switched)),
    };
    let host_across = |row: &&Row| {
        schedule.host(row.table).filter(|&host| row.owner(Side::EastWest) == Some(host))
    };
    let hosts: Option<Vec<_>> = switched.iter().map(host_across).collect();
    let are_seated = switched.iter().all(|row| row.east_west == schedule.host(row.table));
    let effect = match hosts.as_deref() {
        Some(&[host]) if are_seated => format!("{} plays East-West", named(host)),
        Some(_) if straight.is_empty() => "the stationary pairs play East-West".to_owned(),
        Some(_) => "the stationary pairs there play East-West".to_owned(),
        None => "the two pairs play the other way, as the table card shows".to_owned(),
    };
    Some(format!("SWITCH at {place}: {effect}."))
}

/// Who roves, and who does not play.
fn seats(schedule: &Schedule, rows: &[Row]) -> impl Iterator<Item = String> {
    let rovers = schedule.rovers().iter().filter_map(|&rover| {
        let row = rows.iter().find(|row| row.side_of(rover).is_some())?;
        Some(format!("{} roves to table {}.", named(rover), row.table))
    });
    let idle = rows.iter().filter(|row| !row.is_played()).flat_map(Row::pairs);
    let idle: Vec<_> = idle.chain(schedule.away(rows[0].round)).collect();
    let sit_out = match idle[..] {
        [] => None,
        [pair] => Some(format!("{} sits out.", named(pair))),
        _ => Some(typeset::pairs(idle.into_iter()) + " sit out."),
    };
    rovers.chain(sit_out)
}

/// Boards that are not those of the first cards, or are not all played.
fn boards(routes: &Routes, row: &Row) -> Option<String> {
    let first = routes.schedule.replaced(row).unwrap_or(row);
    let (boards, omit) = (words::boards(row.boards.iter()), words::boards(row.omit.iter()));
    let deeds = [
        match (first.boards != row.boards, first.copy != row.copy) {
            (_, true) => Some(format!("plays {boards} from copy {}", row.copy + 1)),
            (true, false) => Some(format!("plays {boards}")),
            (false, false) => None,
        },
        (!row.omit.is_empty()).then(|| format!("leaves out {omit}")),
    ];
    let deeds = list(deeds.into_iter().flatten());
    (row.is_played() && !deeds.is_empty()).then(|| format!("Table {} {deeds}.", row.table))
}

fn sharing(routes: &Routes, rows: &[Row], known: &BTreeSet<BTreeSet<Table>>) -> Vec<String> {
    let start = |table: &Table| routes.first_board(&rows[table.0 as usize - 1]);
    let sentence = |group: &BTreeSet<Table>| {
        let starts = list(group.iter().filter_map(start));
        format!("{} share, starting with boards {starts}.", words::tables(group.clone()))
    };
    sharers(routes.schedule, rows).difference(known).map(sentence).collect()
}
