//! The room as it is laid out for a round.

use std::collections::BTreeMap;

use mitchell_core::{Round, Side, Table};

use super::route::{Resting, Routes};
use super::typeset;
use crate::schedule::row::Row;
use crate::words;

/// The most tables and relay stands that fit across a page.
const ACROSS: usize = 6;

pub(super) struct Room {
    pub(super) round: Round,
    /// They run to and fro, so that neighbours stay together.
    pub(super) aisles: Vec<Vec<Stand>>,
    pub(super) across: usize,
}

pub(super) enum Stand {
    Table(TableStand),
    Relay(RelayStand),
}

pub(super) struct TableStand {
    pub(super) table: Table,
    /// Each side that is taken, its pair's number, and whether that pair is stationary.
    pub(super) seats: Vec<(Side, u64, bool)>,
    pub(super) boards: Option<String>,
    pub(super) notes: Vec<String>,
}

pub(super) struct RelayStand {
    pub(super) feeds: Table,
    /// From the top of the pile: sets that are needed one after another, and when.
    pub(super) runs: Vec<(Vec<String>, String)>,
}

impl Room {
    pub(super) fn new(routes: &Routes, rows: &[Row]) -> Self {
        let round = rows[0].round;
        let relays = &routes.schedule.conduct().relays;
        let mut piles = BTreeMap::<_, Vec<_>>::new();
        for set in routes.resting(round) {
            let stated = set.tables.iter().find(|&&at| relays.iter().any(|it| it.after == at));
            piles.entry(*stated.unwrap_or(&set.tables[0])).or_default().push(set);
        }

        let mut stands = Vec::new();
        for &table in &routes.tables {
            stands.push(Stand::Table(TableStand::new(routes, &rows[table.0 as usize - 1])));
            let relay = piles.remove(&table).map(|pile| RelayStand::new(routes, table, pile));
            stands.extend(relay.map(Stand::Relay));
        }
        // Two aisles bring the last table back beside the first.
        let across = stands.len().div_ceil(stands.len().div_ceil(ACROSS).max(2));
        let mut aisles = Vec::new();
        while !stands.is_empty() {
            aisles.push(stands.drain(..across.min(stands.len())).collect());
        }
        Self { round, aisles, across }
    }
}

impl TableStand {
    fn new(routes: &Routes, row: &Row) -> Self {
        let schedule = routes.schedule;
        let seat = |side| {
            let pair = row.seat(side)?;
            Some((side, pair.number, schedule.host(row.table) == Some(pair)))
        };
        let has_boards = routes.has_boards(row);
        let shares = |first| {
            let partners = words::tables(schedule.sharing(row));
            [format!("shares with {partners}"), format!("starts with board {first}")]
        };
        let copy = (has_boards && routes.has_copies()).then(|| format!("copy {}", row.copy + 1));
        let notes = (copy.into_iter())
            .chain(routes.first_board(row).into_iter().flat_map(shares))
            .chain((!row.is_played()).then(|| typeset::idle(row).to_owned()));
        Self {
            table: row.table,
            seats: Side::BOTH.into_iter().filter_map(seat).collect(),
            boards: has_boards.then(|| typeset::boards(&row.boards)),
            notes: notes.collect(),
        }
    }
}

impl RelayStand {
    fn new(routes: &Routes, feeds: Table, mut pile: Vec<Resting>) -> Self {
        pile.sort_by_key(|set| set.until);
        let follows = |a: &Resting, b: &Resting| a.copy == b.copy && a.until.0 + 1 == b.until.0;
        let describe = |run: &[Resting]| {
            let rounds = words::rounds(run.iter().map(|set| set.until));
            let copy = routes.has_copies().then(|| format!(", copy {}", run[0].copy + 1));
            let sets = run.iter().map(|set| typeset::boards(set.boards)).collect();
            (sets, rounds + &copy.unwrap_or_default())
        };
        Self { feeds, runs: pile.chunk_by(follows).map(describe).collect() }
    }
}
