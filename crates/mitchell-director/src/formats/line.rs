//! The columns that CSV and JSON have in common.

use std::io;

use mitchell_core::{Board, Boards, Pair, Round, Side, Sitting, Table};

use crate::schedule::board_set::BoardSet;
use crate::schedule::row::Row;
use crate::setup::excerpt::{Excerpt, Place, Selection, Source};

pub(super) const COLUMNS: [&str; 6] = ["round", "table", "ns", "ew", "first_board", "last_board"];

/// The values under [`COLUMNS`].
pub(super) type Line = [Option<u64>; 6];

#[inline(always)]
fn line(round: Round, table: Option<Table>, seats: [Option<Pair>; 2], run: Option<Boards>) -> Line {
    let [ns, ew] = seats.map(|seat| seat.map(|pair| pair.number));
    let (first, last) = (run.map(|run| run.first().0), run.map(|run| run.last().0));
    [Some(round.0), table.map(|table| table.0), ns, ew, first, last]
}

/// Gives `put` each line, and the boards of it to omit. A row has a line for each run of its boards,
/// or one with no boards if it plays none.
#[inline(always)]
pub(super) fn each_line(
    movement: Excerpt,
    mut put: impl FnMut(Line, &[Board]) -> io::Result<()>,
) -> io::Result<()> {
    let of_sitting = |at: Sitting| {
        line(
            at.round,
            Some(at.table),
            [at.north_south, at.east_west],
            at.pairs().and(Some(at.boards)),
        )
    };
    match movement.source {
        Source::Computed(computed) if movement.selection == Selection::All => {
            for at in computed.movement.sittings() {
                // In a copy of its own, the usual line has no empty field to test for.
                match at.pairs() {
                    Some((ns, ew)) => put(
                        line(at.round, Some(at.table), [Some(ns), Some(ew)], Some(at.boards)),
                        &[],
                    )?,
                    None => put(of_sitting(at), &[])?,
                }
            }
            Ok(())
        }
        Source::Computed(computed) => {
            movement.sittings(computed).try_for_each(|sitting| put(of_sitting(sitting), &[]))
        }
        Source::Listed(schedule) => movement.places(schedule).try_for_each(|place| match place {
            Place::Away(round, pair) => {
                let side = pair.field.unwrap_or(Side::NorthSouth);
                put(line(round, None, Side::BOTH.map(|at| (at == side).then_some(pair)), None), &[])
            }
            Place::At(row) if !row.is_played() => {
                put(line(row.round, Some(row.table), row.seats(), None), &[])
            }
            Place::At(row) => row.boards.runs().iter().try_for_each(|&run| {
                let omit: Vec<_> = row.omit.iter().filter(|&board| run.contains(board)).collect();
                put(line(row.round, Some(row.table), row.seats(), Some(run)), &omit)
            }),
        }),
    }
}

/// The row of a line that was read. A pair that is away needs none: it is the one at no table.
pub(super) fn row_of(values: Line, omit: BoardSet) -> Result<Option<Row>, String> {
    let [round, table, ns, ew, first, last] = values;
    if let Some(zero) = values.iter().position(|&value| value == Some(0)) {
        let column = COLUMNS[zero];
        return Err(format!(
            "{column} is 0, but numbers start at 1; a sit-out leaves its cells empty"
        ));
    }
    let needed = match (ns.zip(ew), first.or(last)) {
        (_, Some(_)) => 6,
        (Some(_), None) => 2,
        (None, None) => 1,
    };
    if let Some(empty) = values[..needed].iter().position(Option::is_none) {
        let column = COLUMNS[empty];
        return Err(format!("{column} is empty; a sit-out leaves one pair and both boards empty"));
    }
    let run = first.zip(last).map(|(first, last)| {
        Boards::new(Board(first), Board(last))
            .ok_or_else(|| format!("last_board {last} comes before first_board {first}"))
    });
    let boards: BoardSet = run.transpose()?.into_iter().collect();
    if let Some(stray) = omit.without(&boards).first() {
        return Err(format!("omit has board {stray}, which is not among this row's"));
    }
    let seats = [ns, ew].map(|number| Some(Pair { field: None, number: number? }));
    let row = |(round, table)| Row { omit, ..Row::new(Round(round), Table(table), seats, boards) };
    Ok(round.zip(table).map(row))
}
