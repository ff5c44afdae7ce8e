//! Reads the parts of a [`Repair`](crate::Repair) off the evenings before and after it.

use std::collections::BTreeSet;

use mitchell_core::{Pair, Round, Table};

use super::outcome::{Arrows, Change, Loss, Placement, Rematch, Replay, SitOut};
use crate::analysis::ledger::{self, Ledger};
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::row::Row;

fn to_come(evening: &Schedule) -> impl Iterator<Item = &Row> {
    evening.grid().iter().filter(|row| !evening.is_over(row.round))
}

pub(super) fn replays(evening: &Schedule) -> Vec<Replay> {
    let replays = ledger::replays(evening);
    let by_pair = replays.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|same| {
        let boards: BoardSet = same.iter().flat_map(|replay| replay.3.iter()).collect();
        let (&Row { round, table, .. }, pair, ..) = same[0];
        Replay { round, table, pair, boards: boards.iter().collect() }
    });
    by_pair.collect()
}

pub(super) fn losses(evening: &Schedule) -> Vec<Loss> {
    let (mut ledger, mut losses) = (Ledger::so_far(evening), Vec::new());
    for row @ &Row { round, table, ref omit, .. } in to_come(evening) {
        if !omit.is_empty() {
            let seen_by = row.pairs().filter(|&pair| !ledger.seen_of(pair, omit).is_empty());
            losses.push(Loss {
                round,
                table,
                boards: omit.iter().collect(),
                seen_by: seen_by.collect(),
            });
        }
        ledger.record(row, &row.played());
    }
    losses
}

/// The steps from the skips that were `due`, and from the boards of the `reseated` grid, to `evening`.
pub(super) fn changes(due: &[Round], reseated: &[Row], evening: &Schedule) -> Vec<Change> {
    let mut changes = Vec::new();
    for (rows, before) in evening.each_round().zip(reseated.chunks(evening.tables() as usize)) {
        for (row @ &Row { round, table, .. }, old) in rows.iter().zip(before) {
            let Some(pairs) = row.both() else { continue };
            if row.boards != old.boards {
                changes.push(Change::Boards {
                    round,
                    table,
                    pairs,
                    boards: row.boards.clone(),
                    instead_of: old.boards.clone(),
                    share_with: evening.sharing(row).collect(),
                });
            } else if let restored = old.omit.without(&row.omit)
                && !restored.is_empty()
            {
                changes.push(Change::Restore { round, table, boards: restored.iter().collect() });
            }
        }
        let after = rows[0].round;
        match (due.contains(&after), evening.skips().contains(&after)) {
            (false, true) => changes.push(Change::Skip { after }),
            (true, false) => changes.push(Change::NoSkip { after }),
            _ => {}
        }
    }
    changes
}

pub(super) fn rematches(evening: &Schedule) -> Vec<Rematch> {
    let planned = ledger::rematches(evening.first_cards());
    let again = ledger::rematches(evening.grid())
        .into_iter()
        .flat_map(|(pairs, rows)| rows.into_iter().skip(planned.get(&pairs).map_or(1, Vec::len)));
    let mut again: Vec<_> = (again.filter(|row| !evening.is_over(row.round)))
        .filter_map(|row| Some(Rematch { round: row.round, table: row.table, pairs: row.both()? }))
        .collect();
    again.sort_unstable_by_key(|rematch| (rematch.round, rematch.table));
    again
}

pub(super) fn arrows(before: &Schedule, evening: &Schedule) -> Vec<Arrows> {
    let switched = |rows: &[Row]| -> Vec<Table> {
        rows.iter()
            .filter(|row| row.switched && row.both().is_some())
            .map(|row| row.table)
            .collect()
    };
    let rounds = evening.each_round().zip(before.each_round());
    let changed = rounds.filter(|(new, old)| switched(new) != switched(old));
    changed.map(|(rows, _)| Arrows { round: rows[0].round, switched: switched(rows) }).collect()
}

pub(super) fn sit_outs(evening: &Schedule) -> Vec<SitOut> {
    let rounds = evening.each_round().skip(evening.rounds_over() as usize).map(|rows| {
        let alone = rows.iter().filter(|row| row.both().is_none()).flat_map(Row::pairs);
        let pairs: BTreeSet<Pair> = alone.chain(evening.away(rows[0].round)).collect();
        SitOut { round: rows[0].round, pairs: pairs.into_iter().collect() }
    });
    rounds.filter(|sit_out| !sit_out.pairs.is_empty()).collect()
}

/// Where each set is in the next round, by table.
pub(super) fn layout(evening: &Schedule) -> Vec<Placement> {
    let rows = evening.round(Round(evening.rounds_over() + 1));
    let relay = evening.conduct().relays.first().map(|relay| relay.after);
    let mut layout: Vec<_> = (evening.sets().iter().filter(|_| !rows.is_empty()))
        .map(|set| {
            let has = rows.iter().filter(|row| row.boards.overlaps(set));
            // A table that sits out has no need to share.
            let anyone_plays = has.clone().any(|row| row.both().is_some());
            let tables: Vec<_> = has
                .filter(|row| row.both().is_some() == anyone_plays)
                .map(|row| row.table)
                .collect();
            Placement {
                boards: set.iter().collect(),
                relay_after: relay.filter(|_| tables.is_empty()),
                tables,
            }
        })
        .collect();
    layout.sort_by_key(|at| (at.tables.first().copied().or(at.relay_after), at.tables.is_empty()));
    layout
}
