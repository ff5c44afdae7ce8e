//! The director's sheet.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Family, Round};

use super::route::Routes;
use crate::check::rematches;
use crate::prose::{capitalised, list, named, numbered};
use crate::{Row, Schedule, Timetable};

/// The most rounds that fit across a page.
const ACROSS: usize = 14;

pub(super) struct Sheet {
    pub(super) opening: Vec<String>,
    /// Each place and the boards that start there.
    pub(super) layout: Vec<(String, String)>,
    /// The boards that start on a relay, by the place that first needs them.
    pub(super) waiting: Vec<(String, Vec<String>)>,
    pub(super) announcements: Vec<(Round, Vec<String>)>,
    pub(super) bands: Vec<Band>,
}

/// Some rounds of the grid.
pub(super) struct Band {
    /// Each round, and whether a skip comes before it.
    pub(super) rounds: Vec<(Round, bool)>,
    pub(super) tables: Vec<Vec<Cell>>,
}

pub(super) struct Cell {
    pub(super) pairs: String,
    pub(super) boards: Option<String>,
    pub(super) switched: bool,
    pub(super) shared: bool,
}

impl Sheet {
    pub(super) fn new(schedule: &Schedule, timetable: &Timetable, routes: &Routes) -> Self {
        let mut opening = timetable.explanation();
        if schedule.origin.is_none() {
            opening.extend(schedule.switches().map(|switches| format!("Arrow switch {switches}.")));
        }
        opening.push("Every table card says where its pairs and boards go next.".to_owned());
        let rematches = rematches(schedule.plays());
        opening.extend(
            (1..=3).contains(&rematches.len()).then(|| format!("Rematch: {}.", list(rematches))),
        );

        let layout = schedule.round(Round(1)).iter().filter_map(|row| {
            let (table, boards) = (row.table?, row.boards?);
            let holders = routes.next_stop(&routes.journeys[&boards], Round(0), table)?.1;
            let place = capitalised(numbered("table", holders.iter().copied()));
            (holders[0] == table.0).then(|| {
                (place, format!("{boards}{}", if holders.len() > 1 { ", shared" } else { "" }))
            })
        });

        let always_shared = schedule
            .each_round()
            .map(|rows| sharing(schedule, rows))
            .reduce(|all, next| &all & &next)
            .unwrap_or_default();
        let announcements = schedule
            .each_round()
            .map(|rows| (rows[0].round, announce(schedule, routes, rows, &always_shared)));
        Self {
            opening,
            layout: layout.collect(),
            waiting: waiting(schedule, routes),

            announcements: announcements.filter(|(_, sentences)| !sentences.is_empty()).collect(),
            bands: bands(schedule, routes),
        }
    }
}

fn waiting(schedule: &Schedule, routes: &Routes) -> Vec<(String, Vec<String>)> {
    let mut relays: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for &table in &schedule.circuits {
        for (boards, journey) in &routes.journeys {
            if let Some((round @ Round(2..), tables)) = routes.next_stop(journey, Round(0), table) {
                relays.entry(tables).or_default().insert((round, boards));
            }
        }
    }
    let describe = |(round, boards)| format!("{boards} (round {round})");
    relays
        .into_iter()
        .map(|(tables, sets)| (numbered("table", tables), sets.into_iter().map(describe).collect()))
        .collect()
}

/// The groups of tables that share boards.
fn sharing(schedule: &Schedule, rows: &[Row]) -> BTreeSet<BTreeSet<u64>> {
    let groups = rows.iter().filter_map(Row::play).map(|play| {
        schedule.sharing(play).chain([play.table]).map(|table| table.0).collect::<BTreeSet<_>>()
    });
    groups.filter(|group| group.len() > 1).collect()
}

/// What is unusual about a round.
fn announce(
    schedule: &Schedule,
    routes: &Routes,
    rows: &[Row],
    always_shared: &BTreeSet<BTreeSet<u64>>,
) -> Vec<String> {
    let (round, mut sentences) = (rows[0].round, Vec::new());
    let previous = Round(round.0 - 1);
    if routes.skips_after(previous) {
        sentences.push("SKIP: East-West go up two tables. Boards move as usual.".to_owned());
    }
    if schedule.origin.is_some_and(|origin| {
        origin.family() == Family::DoubleWeave && previous.0 == u64::from(origin.tables()) / 2
    }) {
        sentences.push(format!("The boards cross the room: each set goes {previous} tables on."));
    }

    let tables = |switched| {
        rows.iter()
            .filter(move |row| row.switched == switched)
            .filter_map(|row| Some(row.play()?.table.0))
    };
    match (tables(true).count(), tables(false).count()) {
        (0, _) if previous.0 > 0 && schedule.round(previous).iter().any(|row| row.switched) => {
            sentences.push("Arrows back to normal.".to_owned())
        }
        (0, _) => {}
        (_, 0) => {
            sentences.push("SWITCH at every table: the stationary pairs play East-West.".to_owned())
        }
        (2.., 1) => sentences.push(format!("SWITCH at every table but {}.", list(tables(false)))),
        _ => sentences.push(format!("SWITCH at {} only.", numbered("table", tables(true)))),
    }

    if let Some((rover, table)) = schedule.rover.and_then(|rover| {
        Some((rover, rows.iter().find(|row| row.side_of(rover).is_some())?.table?))
    }) {
        sentences.push(format!("{} roves to table {table}.", capitalised(named(rover))));
    }
    let idle = rows.iter().copied().filter(|row| row.play().is_none()).chain(schedule.away(round));
    let idle: Vec<_> = idle.flat_map(|row| row.pairs()).map(named).collect();
    if !idle.is_empty() {
        sentences.push(capitalised(format!(
            "{} {} out.",
            list(&idle),
            if idle.len() == 1 { "sits" } else { "sit" }
        )));
    }
    let groups = sharing(schedule, rows);
    sentences.extend(
        groups
            .difference(always_shared)
            .map(|group| capitalised(numbered("table", group.iter().copied()) + " share boards.")),
    );
    sentences
}

fn bands(schedule: &Schedule, routes: &Routes) -> Vec<Band> {
    let cell = |row: &Row| {
        let [ns, ew] = [row.north_south, row.east_west]
            .map(|seat| seat.map_or("–".to_owned(), |pair| pair.number.to_string()));
        Cell {
            pairs: format!("{ns}v{ew}"),
            boards: row.play().map(|play| play.boards.to_string()),
            switched: row.switched,
            shared: row.play().is_some_and(|play| schedule.sharing(play).next().is_some()),
        }
    };
    let rounds: Vec<&[Row]> = schedule.each_round().collect();
    let band = |rounds: &[&[Row]]| Band {
        rounds: rounds
            .iter()
            .map(|rows| (rows[0].round, routes.skips_after(Round(rows[0].round.0 - 1))))
            .collect(),
        tables: (0..schedule.tables() as usize)
            .map(|table| rounds.iter().map(|rows| cell(&rows[table])).collect())
            .collect(),
    };
    rounds.chunks(rounds.len().div_ceil(rounds.len().div_ceil(ACROSS))).map(band).collect()
}
