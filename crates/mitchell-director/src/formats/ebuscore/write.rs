use std::io::{self, Write};

use mitchell_core::{Pair, Side, Sitting, Table};

use super::{HOWELL, MITCHELL, SWITCHED_MITCHELL, fields, is_numeric};
use crate::edit::numbering::next_free;
use crate::formats::error::WriteError;
use crate::formats::page::Page;
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::Winners;
use crate::schedule::row::Row;
use crate::setup::excerpt::{Excerpt, Heading, Selection, Source};
use crate::setup::timetable::Computed;
use crate::words;

/// North-South, East-West, and the set or 0.
type Cell = [u64; 3];

pub(super) fn write(movement: Excerpt, out: &mut dyn Write) -> Result<(), WriteError> {
    if movement.selection != Selection::All {
        return Err(WriteError::Unfit("EBUScore holds a whole movement, not a part".to_owned()));
    }
    let (heading, mut page) = (movement.heading(), Page::new(out));
    match movement.source {
        Source::Computed(computed) => write_computed(computed, &heading, &mut page)?,
        Source::Listed(schedule) => {
            write_listed(schedule, &heading, set_size(schedule)?, &mut page)?
        }
    }
    page.text("\r\n")?;
    Ok(page.finish()?)
}

/// The boards in a set, if every table plays one whole set.
fn set_size(schedule: &Schedule) -> Result<u64, WriteError> {
    let first = || schedule.plays().next().map(|row| row.boards.count());
    let size = schedule.boards_per_round().map(u64::from).or_else(first).unwrap_or(1);
    match schedule.plays().find(|row| set_number(&row.played(), size).is_none()) {
        None => Ok(size),
        Some(row) => Err(WriteError::Unfit(format!(
            "EBUScore needs the boards in equal sets that start from board 1, but in round {}, table {} plays {}: CSV and JSON can hold that",
            row.round,
            row.table,
            words::boards(row.played().iter())
        ))),
    }
}

fn set_number(boards: &BoardSet, size: u64) -> Option<u64> {
    let index = (boards.first()?.0 - 1) / size;
    (*boards == BoardSet::regular(index, size)).then_some(index + 1)
}

fn write_computed(computed: &Computed, heading: &Heading, page: &mut Page) -> io::Result<()> {
    let movement = computed.movement;
    let (size, phantom) = (movement.boards_per_round().into(), movement.phantom());
    write_head(heading, movement.pivot().is_some(), heading.tables, size, phantom, page)?;
    let number = |seat: Option<Pair>| seat.or(phantom).map_or(0, |pair| pair.number);
    let cell =
        |at: Sitting| [number(at.north_south), number(at.east_west), at.boards.last().0 / size];
    let tables = (1..=heading.tables).flat_map(|table| movement.table(Table(table)));
    tables.into_iter().try_for_each(|rounds| write_table(rounds.map(cell), page))
}

/// Pairs that are away wait at a table of their own. No cell has a pair 0: where nothing is played and
/// the missing pair is not the reason, the set is 0.
fn write_listed(
    schedule: &Schedule,
    heading: &Heading,
    size: u64,
    page: &mut Page,
) -> io::Result<()> {
    let waiting: Vec<_> =
        schedule.each_round().map(|rows| schedule.away(rows[0].round).next()).collect();
    let anyone_waiting = waiting.iter().flatten().next().copied();
    let lines = heading.tables + u64::from(anyone_waiting.is_some());
    // A North-South number above the tables would be read as East-West.
    let fits = |pair: &Pair| pair.field != Some(Side::NorthSouth) || pair.number <= lines;
    let missing = schedule.phantoms().iter().copied().find(fits);
    let missing = missing.or(anyone_waiting.map(|_| next_free(schedule, Side::EastWest)));
    write_head(heading, schedule.conduct().mixed, lines, size, missing, page)?;

    let cell = |row: &Row| {
        let is_missing =
            |side| row.seat(side).is_none() && missing.is_some() && row.owner(side) == missing;
        let set = match row.is_played() {
            true => set_number(&row.played(), size),
            false => {
                set_number(&row.boards, size).filter(|_| Side::BOTH.into_iter().any(is_missing))
            }
        };
        // An empty seat is filled by a pair that plays elsewhere, which readers then pass over.
        let filler = |side: Side| {
            let playing = schedule.round(row.round).iter().find_map(Row::opponents);
            playing.map_or(1, |pairs| pairs[side as usize].number)
        };
        let [ns, ew] = Side::BOTH.map(|side| {
            let named = row.seat(side).or(missing.filter(|_| is_missing(side)));
            named.map_or_else(|| filler(side), |pair| pair.number)
        });
        [ns, ew, set.unwrap_or(0)]
    };
    for table in 0..heading.tables as usize {
        write_table(schedule.each_round().map(|rows| cell(&rows[table])), page)?;
    }
    let Some(anyone) = anyone_waiting else { return Ok(()) };
    let wait = |pair: &Option<Pair>| match (pair.unwrap_or(anyone), missing) {
        (Pair { field: Some(Side::EastWest), number }, Some(absent))
            if absent.field == Some(Side::NorthSouth) =>
        {
            [absent.number, number, 0]
        }
        (pair, _) => [pair.number, pair.number, 0],
    };
    write_table(waiting.iter().map(wait), page)
}

fn write_head(
    heading: &Heading,
    is_mixed: bool,
    lines: u64,
    size: u64,
    missing: Option<Pair>,
    page: &mut Page,
) -> io::Result<()> {
    let kind = match (heading.winners, is_mixed) {
        (Winners::Two, _) => MITCHELL,
        (Winners::One, false) => SWITCHED_MITCHELL,
        (Winners::One, true) => HOWELL,
    };
    let missing = missing
        .map_or(0, |pair| pair.number + if pair.field == Some(Side::EastWest) { lines } else { 0 });
    // A name must not pass for a blank line, or for a line of numbers.
    let name = match heading.name {
        name if fields(name).next().is_none() => "Movement".to_owned(),
        name if is_numeric(name) => fields(name).collect::<Vec<_>>().join("-"),
        name => name.to_owned(),
    };
    let Heading { last_board, rounds, .. } = heading;
    page.text(&format!("{name}\r\n{kind},{lines},{last_board},{size},{rounds},{missing}\r\n"))
}

fn write_table(cells: impl Iterator<Item = Cell>, page: &mut Page) -> io::Result<()> {
    for (round, [ns, ew, set]) in cells.enumerate() {
        let mut pen = page.pen()?;
        if round > 0 {
            pen.text(b",");
        }
        pen.field(Some(ns), b',');
        pen.field(Some(ew), b',');
        pen.number(set);
    }
    page.text("\r\n")
}
