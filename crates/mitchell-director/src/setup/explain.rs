//! A movement in words, for the grid, the plans and the director's sheet.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Pair, Round, Table};

use super::excerpt::{Excerpt, Source};
use super::timetable::Computed;
use crate::edit::switch::whole_rounds;
use crate::family::formula;
use crate::schedule::Schedule;
use crate::schedule::conduct::{Call, Relay, Winners};
use crate::schedule::row::Row;
use crate::words::{self, capitalised, counted, list, named};

/// `9 rounds of 3 boards, one winner`.
pub(crate) fn outline(movement: Excerpt) -> String {
    let heading = movement.heading();
    let boards = heading.boards_per_round.map(|n| format!(" of {}", counted(n.into(), "board")));
    let winners = if heading.winners == Winners::One { "one winner" } else { "two winners" };
    format!("{}{}, {winners}", counted(heading.rounds, "round"), boards.unwrap_or_default())
}

/// Sentences on how a movement runs.
pub(crate) fn explanation(movement: Excerpt) -> Vec<String> {
    let heading = movement.heading();
    let skips =
        (heading.skips.iter()).map(|round| format!("After round {round}, East-West skip a table."));
    let call = |Call { after, words }: &Call| format!("After round {after}, {words}.");
    let phantom = |&pair: &Pair| format!("There is no {}: its opponents sit out.", named(pair));
    match movement.source {
        Source::Computed(Computed { movement, formula, .. }) => ((formula.moves)(movement)
            .into_iter())
        .chain(relays(&formula::relays(movement), heading.tables))
        .chain((formula.calls)(movement).iter().map(call))
        .chain(skips)
        .chain(movement.phantom().iter().map(phantom))
        .collect(),
        Source::Listed(schedule) => {
            let conduct = schedule.conduct();
            let has_seats =
                |&pair: &&Pair| schedule.rows().any(|row| row.side_owned_by(*pair).is_some());
            (conduct.moves.iter().cloned())
                .chain(stationary(schedule).filter(|_| {
                    conduct.hosts.iter().filter(|host| host.is_none()).count() > 1
                        || conduct.hosts_switch_alone
                }))
                .chain(sharing(schedule))
                .chain(
                    relays(&conduct.relays, heading.tables)
                        .filter(|_| circuits(schedule).len() == 1),
                )
                .chain(conduct.calls.iter().map(call))
                .chain(skips)
                .chain(conduct.phantoms.iter().filter(has_seats).map(phantom))
                .chain(copies(schedule))
                .chain(conduct.rovers.iter().map(|&pair| rover(schedule, pair)))
                .chain(switches(schedule).map(|switches| format!("Arrow switch {switches}.")))
                .chain(progress(schedule))
                .collect()
        }
    }
}

/// `Pair 7 stays at table 2 and pair 8 at table 1.`
pub(crate) fn stationary(schedule: &Schedule) -> Option<String> {
    let seats = schedule.stationary().enumerate().map(|(index, (pair, table))| {
        format!("{} {}at table {table}", named(pair), if index == 0 { "stays " } else { "" })
    });
    Some(list(seats)).filter(|seats| !seats.is_empty()).map(|seats| capitalised(seats) + ".")
}

/// The groups of tables that share boards in a round.
pub(crate) fn sharers(schedule: &Schedule, rows: &[Row]) -> BTreeSet<BTreeSet<Table>> {
    let groups = rows.iter().map(|row| schedule.sharing(row).chain([row.table]).collect());
    groups.filter(|group: &BTreeSet<_>| group.len() > 1).collect()
}

/// Who shares boards in the rounds to come.
pub(crate) fn sharing(schedule: &Schedule) -> Option<String> {
    let mut rounds_together = BTreeMap::<_, u64>::new();
    let to_come = schedule.each_round().skip(schedule.rounds_over() as usize);
    let rounds = to_come.filter(|rows| rows.iter().any(Row::is_played));
    let rounds: Vec<_> = rounds.map(|rows| sharers(schedule, rows)).collect();
    for group in rounds.iter().flatten() {
        let others = group.iter().skip(1);
        for (&first, &other) in group.iter().zip(others) {
            *rounds_together.entry([first, other]).or_default() += 1;
        }
    }
    let is_constant = rounds.iter().all(|groups| !groups.is_empty());
    let most = rounds.len() as u64 / 2;
    let (usual, passing): (Vec<_>, Vec<_>) =
        rounds_together.into_iter().partition(|&(_, rounds)| rounds > most);

    let mut groups: Vec<Vec<Table>> = Vec::new();
    for ([first, other], _) in usual {
        match groups.iter_mut().find(|group| group.contains(&first)) {
            Some(group) => group.push(other),
            None => groups.push(vec![first, other]),
        }
    }
    let usual = match &groups[..] {
        [] => None,
        [group] => Some(format!("{} share boards.", capitalised(words::tables(group.clone())))),
        _ => {
            let groups: Vec<_> = groups.iter().map(list).collect();
            Some(format!("These tables share boards: {}.", groups.join("; ")))
        }
    };
    let in_all = |table: &Table| passing.iter().all(|(two, _)| two.contains(table));
    let passing = passing.first().map(|(two, _)| match two.iter().copied().rfind(in_all) {
        Some(table) if passing.len() as u64 > most.max(1) => {
            format!("Table {table} shares with a different table each round.")
        }
        Some(table) if passing.len() > 1 => {
            let partners = passing.iter().flat_map(|(two, _)| *two).filter(|&other| other != table);
            format!("Table {table} shares with {}, in different rounds.", words::tables(partners))
        }
        _ if usual.is_some() => "Other tables share in some rounds.".to_owned(),
        _ if is_constant => "In every round, some tables share boards.".to_owned(),
        _ => "Tables share boards in some rounds.".to_owned(),
    });
    let sentences: Vec<_> = usual.into_iter().chain(passing).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn relays(relays: &[Relay], tables: u64) -> Option<String> {
    let place =
        |relay: &Relay| format!("tables {} and {}", relay.after, relay.after.0 % tables + 1);
    match relays {
        [] => None,
        [relay @ Relay { sets: 1, .. }] => {
            Some(format!("One set rests on a relay between {}.", place(relay)))
        }
        [relay @ Relay { sets: 2, .. }] => {
            Some(format!("Two sets rest on a relay between {}.", place(relay)))
        }
        _ => {
            let stands =
                relays.iter().map(|relay| format!("{} between {}", relay.sets, place(relay)));
            Some(format!("Sets rest on relays: {}.", stands.collect::<Vec<_>>().join("; ")))
        }
    }
}

/// The runs of tables that each have a copy of the boards, on the first cards.
pub(crate) fn circuits(schedule: &Schedule) -> Vec<Vec<Table>> {
    let rows: Vec<_> = schedule.first_cards().take(schedule.tables() as usize).collect();
    let runs = rows.chunk_by(|a, b| a.copy == b.copy);
    runs.map(|run| run.iter().map(|row| row.table).collect()).collect()
}

fn copies(schedule: &Schedule) -> Option<String> {
    let runs: Vec<_> = circuits(schedule).into_iter().map(words::tables).collect();
    (runs.len() > 1).then(|| format!("One copy of the boards serves each of: {}.", runs.join("; ")))
}

fn rover(schedule: &Schedule, pair: Pair) -> String {
    let first = schedule.opening()[0].round;
    if schedule.conduct().is_in_the_room(pair, first) && schedule.away(first).any(|at| at == pair) {
        format!(
            "The rover, {}, sits out round {first}, then takes the place of a different stationary pair each round.",
            named(pair)
        )
    } else {
        format!("The rover, {}, takes the place of a different pair each round.", named(pair))
    }
}

/// `in rounds 8 and 9`, or `table by table, 17 times in all`.
pub(crate) fn switches(schedule: &Schedule) -> Option<String> {
    let switched = || schedule.plays().filter(|row| row.switched);
    let first = switched().next()?;
    let pivots = &schedule.conduct().pivots;
    Some(match whole_rounds(schedule) {
        _ if switched().all(|row| row.table == first.table) && schedule.tables() > 1 => {
            format!(
                "at table {} in {}",
                first.table,
                words::rounds(switched().map(|row| row.round))
            )
        }
        Some(rounds) if pivots.is_empty() => format!("in {}", words::rounds(rounds)),
        Some(rounds) => {
            format!("in {}, except at {}", words::rounds(rounds), words::tables(pivots.clone()))
        }
        None => format!("table by table, {} in all", counted(switched().count() as u64, "time")),
    })
}

/// What has happened in an evening under way.
fn progress(schedule: &Schedule) -> Vec<String> {
    let progress = &schedule.conduct().progress;
    let over = match progress.rounds_over {
        0 => None,
        1 => Some("Round 1 is over.".to_owned()),
        last => Some(format!("Rounds 1 to {last} are over.")),
    };
    let when = |after: Round| match after.0 {
        0 => "before play".to_owned(),
        _ => format!("after round {after}"),
    };
    let came = progress.arrivals.iter().map(|&(pair, after)| (pair, "came", after));
    let went = progress.departures.iter().map(|&(pair, after)| (pair, "went home", after));
    let comings = came
        .chain(went)
        .map(|(pair, what, after)| format!("{} {what} {}.", capitalised(named(pair)), when(after)));
    over.into_iter().chain(comings).collect()
}
