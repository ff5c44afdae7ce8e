//! Some rows of a movement, one a line.

use std::io;

use mitchell_core::{Round, Side, Table};

use super::cell::{Cell, Shown, digits, put_number};
use crate::formats::page::Page;
use crate::setup::excerpt::{Excerpt, Place, Source};

pub(super) fn write(movement: Excerpt, page: &mut Page) -> io::Result<()> {
    page.text("\nRound  Table    NS    EW  Boards\n")?;
    let skips = movement.heading().skips;
    let mut put = |round, table, cell| write_line(round, table, cell, &skips, page);
    match movement.source {
        Source::Computed(computed) => (movement.sittings(computed))
            .try_for_each(|at| put(at.round, Some(at.table), Cell::of_sitting(computed, at))),
        Source::Listed(schedule) => movement.places(schedule).try_for_each(|place| match place {
            Place::At(row) => put(row.round, Some(row.table), Cell::of_row(schedule, row)),
            Place::Away(round, pair) => {
                let own = pair.field.unwrap_or(Side::NorthSouth);
                let seats = Side::BOTH.map(|side| (side == own).then_some(pair));
                put(
                    round,
                    None,
                    Cell { seats, boards: Shown::SitOut, switched: false, shared: false },
                )
            }
        }),
    }
}

#[inline(always)]
fn write_line(
    round: Round,
    table: Option<Table>,
    cell: Cell,
    skips: &[Round],
    page: &mut Page,
) -> io::Result<()> {
    let mut pen = page.pen()?;
    let [ns, ew] = cell.seats.map(|seat| seat.map(|pair| pair.number));
    for (number, width) in [(Some(round.0), 5), (table.map(|table| table.0), 5), (ns, 4), (ew, 4)] {
        pen.pad_to((pen.len() + width).saturating_sub(number.map_or(1, digits)));
        put_number(&mut pen, number);
        pen.text(b"  ");
    }
    let end = pen.len() + "sit out".len();
    cell.put_boards(&mut pen, b"sit out");

    let marks = [
        (skips.contains(&Round(round.0 - 1)), "after the skip"),
        (cell.switched, "arrow switch"),
        (cell.shared, "shared"),
    ];
    for (index, (_, mark)) in marks.into_iter().filter(|(applies, _)| *applies).enumerate() {
        pen.pad_to(end);
        pen.text(if index == 0 { b"  " } else { b", " });
        pen.text(mark.as_bytes());
    }
    pen.text(b"\n");
    Ok(())
}
