//! The whole movement as a grid, in bands that fit across a page.

use mitchell_core::{Round, Table};

use super::route::Routes;
use super::typeset::{self, evenly};
use crate::schedule::row::Row;

/// The most rounds that fit across a page.
const ACROSS: usize = 13;

pub(super) struct Band {
    /// Each round, and whether a skip comes before it.
    pub(super) rounds: Vec<(Round, bool)>,
    pub(super) tables: Vec<(Table, Vec<Cell>)>,
}

pub(super) struct Cell {
    pub(super) seats: [String; 2],
    pub(super) boards: String,
    pub(super) is_over: bool,
    pub(super) changed: bool,
    pub(super) switched: bool,
    pub(super) shared: bool,
}

pub(super) fn bands(routes: &Routes) -> Vec<Band> {
    let schedule = routes.schedule;
    let cell = |row: &Row| Cell {
        seats: typeset::seats(row),
        boards: match row.is_played() {
            true => typeset::boards(&row.played()),
            false => typeset::idle(row).to_lowercase(),
        },
        is_over: schedule.is_over(row.round),
        changed: schedule.replaced(row).is_some_and(|first| first != row),
        switched: row.switched && row.is_played(),
        shared: schedule.sharing(row).next().is_some(),
    };
    let heading = |round: Round| (round, schedule.skips().contains(&Round(round.0 - 1)));
    let band = |rounds: &[&[Row]]| {
        let cells = |table: Table| rounds.iter().map(move |rows| cell(&rows[table.0 as usize - 1]));
        Band {
            rounds: rounds.iter().map(|rows| heading(rows[0].round)).collect(),
            tables: routes.tables.iter().map(|&table| (table, cells(table).collect())).collect(),
        }
    };
    evenly(&routes.rounds, ACROSS).map(band).collect()
}
