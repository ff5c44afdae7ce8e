//! The `PSMovements.txt` of EBUScore: a name, a line of sizes, and a line for each table.

use std::io::{self, Write};

use mitchell_core::{Board, Boards, Pair, Round, Side, Table};

use super::page::Page;
use super::{MAX_PAIR_NUMBER, ReadError, number, pair};
use crate::schedule::{MAX_BOARD, within};
use crate::{MAX_BOARDS_PER_ROUND, MAX_ROUNDS, MAX_TABLES, Row, Schedule, Timetable};

const SIZES: &str = "type,tables,boards in play,boards per round,rounds,missing pair";

/// Writes one entry. Pairs that are away from the tables get a table of their own.
///
/// A movement whose boards are not in equal sets from board 1 has no such form. It is refused with
/// [`io::ErrorKind::InvalidInput`] before anything is written.
pub fn write_ebuscore(timetable: &Timetable, out: &mut impl Write) -> io::Result<()> {
    let (tables, rounds) = timetable.size();
    let rounds = (1..=rounds).map(Round);
    let listed = if let Timetable::Listed(schedule) = timetable { &schedule.grid[..] } else { &[] };
    let is_regular = |&size: &u64| {
        listed.iter().filter_map(Row::play).all(|play| play.boards.last().0.is_multiple_of(size))
    };
    let size = timetable.boards_per_round().filter(is_regular).ok_or_else(|| {
        io::Error::new(
            io::ErrorKind::InvalidInput,
            "EBUScore needs the boards in equal sets that start from board 1",
        )
    })?;

    let has_away =
        !listed.is_empty() && rounds.clone().any(|round| !timetable.away(round).is_empty());
    let lines = tables + u64::from(has_away);
    let phantom = timetable.origin().and_then(|origin| origin.phantom());
    let missing = phantom
        .map_or(0, |pair| pair.number + if pair.field == Some(Side::EastWest) { lines } else { 0 });
    let kind = match (timetable.has_one_winner(), timetable.origin()) {
        (false, _) => 1,
        (true, Some(origin)) if origin.family() != mitchell_core::Family::Hesitation => 2,
        (true, _) => 0,
    };
    // A name must not pass for a blank line, or for a line of numbers.
    let name = match timetable.name() {
        name if fields(&name).next().is_none() => "Movement".to_owned(),
        name if is_numeric(&name) => fields(&name).collect::<Vec<_>>().join("-"),
        name => name,
    };
    write!(
        out,
        "{name}\r\n{kind},{lines},{},{size},{},{missing}\r\n",
        timetable.last_board(),
        timetable.size().1
    )?;

    let number = |seat: Option<Pair>| seat.or(phantom).map_or(0, |pair| pair.number);
    let mut page = Page::new();
    for table in (1..=lines).map(Table) {
        for round in rounds.clone() {
            let [ns, ew, set] = if table.0 <= tables {
                let row = timetable.at(round, table);
                [
                    number(row.north_south),
                    number(row.east_west),
                    row.boards.map_or(0, |boards| boards.last().0 / size),
                ]
            } else {
                [timetable.away(round).first().map_or(0, |pair| pair.number), 0, 0]
            };
            page.make_room(out)?;

            if round > Round(1) {
                page.text(b",");
            }
            page.field(Some(ns), b',');
            page.field(Some(ew), b',');
            page.number(set);
        }
        page.text(b"\r\n");
    }
    page.text(b"\r\n");
    page.empty_into(out)
}

/// Reads each entry of a file in turn. A broken entry is an error, and the next is read after it.
pub fn read_ebuscore(text: &str) -> impl Iterator<Item = Result<Schedule, ReadError>> {
    let mut lines =
        (1..).zip(text.lines()).filter(|(_, line)| fields(line).next().is_some()).peekable();
    std::iter::from_fn(move || {
        // Blank lines mean nothing, so an entry is its last line of words and the numbers below that.
        let (mut at, mut name) = (lines.peek()?.0, "");
        while let Some(words) = lines.next_if(|(_, line)| !is_numeric(line)) {
            (at, name) = words;
        }
        let mut numbers = std::iter::from_fn(|| lines.next_if(|(_, line)| is_numeric(line)));
        let entry = read_entry(at, name.trim_matches(|c| ",;\"".contains(c)), &mut numbers);
        numbers.for_each(drop);
        Some(entry)
    })
}

fn read_entry<'a>(
    name_line: u64,
    name: &str,
    lines: &mut impl Iterator<Item = (u64, &'a str)>,
) -> Result<Schedule, ReadError> {
    let (at, line) = lines.next().ok_or_else(|| {
        ReadError::new(name_line, format!("expected a movement's name here, and below it {SIZES}"))
    })?;
    let limits = [2, MAX_TABLES + 1, MAX_BOARD, MAX_BOARDS_PER_ROUND, MAX_ROUNDS, MAX_PAIR_NUMBER];
    let sizes = numbers(at, line, SIZES.split(',').zip(limits), SIZES)?;
    let [kind, tables @ (1..), _, size @ (1..), rounds @ (1..), missing] = sizes[..] else {
        return Err(ReadError::new(
            at,
            "tables, boards per round and rounds must each be 1 or more",
        ));
    };
    let phantom = match kind {
        1 if missing > tables => pair(missing - tables, Side::EastWest, true),
        _ => pair(missing, Side::NorthSouth, kind == 1),
    };

    let mut columns = Vec::new();
    let cell = [("ns", MAX_PAIR_NUMBER), ("ew", MAX_PAIR_NUMBER), ("the set", MAX_BOARD / size)];
    let expected = format!("ns,ew,set for each of {rounds} rounds");
    for (table, (line_number, line)) in (1..=tables).map(Table).zip(&mut *lines) {
        let cells = numbers(
            line_number,
            line,
            cell.into_iter().cycle().take(3 * rounds as usize),
            &expected,
        )?;
        let rows = (1..).map(Round).zip(cells.as_chunks().0).map(|(round, &[ns, ew, set])| {
            let present = |number, side| {
                Some(pair(number, side, kind == 1)).filter(|&pair| number > 0 && pair != phantom)
            };
            let mut row = Row::empty(round, Some(table));
            row.boards = set
                .checked_sub(1)
                .and_then(|before| Boards::new(Board(before * size + 1), Board(set * size)));
            let seats = (present(ns, Side::NorthSouth), present(ew, Side::EastWest));
            // Without boards, two pairs are just filler.
            if set > 0 || seats.0.is_none() || seats.1.is_none() {
                (row.north_south, row.east_west) = seats;
            }
            row
        });
        columns.push(rows.collect::<Vec<_>>());
    }
    if (columns.len() as u64) < tables {
        return Err(ReadError::new(
            at,
            format!(
                "{tables} tables are declared, but only {} lines of numbers follow",
                columns.len()
            ),
        ));
    } else if let Some((extra, _)) = lines.next() {
        return Err(ReadError::new(
            extra,
            format!(
                "line {at} declares {tables} tables, so this should be the next movement's name"
            ),
        ));
    }

    // A last table that never has boards is a rover's waiting place.
    columns.pop_if(|rows| rows.iter().all(|row| row.boards.is_none()));
    within(columns.len() as u64, MAX_TABLES, "tables")
        .map_err(|error| ReadError::new(at, error))?;
    let grid: Vec<Row> = (0..rounds as usize)
        .flat_map(|round| columns.iter().map(move |rows| rows[round]))
        .collect();
    if grid.iter().all(|row| row.play().is_none()) {
        return Err(ReadError::new(at, "no table of this movement ever plays"));
    }
    Schedule::new(name, columns.len(), grid)
        .map(Schedule::with_switches_marked)
        .map_err(|error| ReadError::new(at, error))
}

/// Exactly one number for each name and limit in `wanted`.
fn numbers<'a>(
    at: u64,
    line: &str,
    wanted: impl Iterator<Item = (&'a str, u64)> + Clone,
    expected: &str,
) -> Result<Vec<u64>, ReadError> {
    let (found, needed) = (fields(line).count(), wanted.clone().count());
    if found != needed {
        return Err(ReadError::new(
            at,
            format!("expected {needed} numbers ({expected}), but found {found}"),
        ));
    }
    fields(line)
        .zip(wanted)
        .map(|(field, (what, limit))| {
            number(field, what, limit).map_err(|cause| ReadError::new(at, cause))
        })
        .collect()
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|field| !field.is_empty())
}

/// Three or more numbers, and at most one field in three that is not: a line of numbers, perhaps mistyped.
fn is_numeric(line: &str) -> bool {
    let (numbers, all) = fields(line).fold((0, 0), |(numbers, all), field| {
        (numbers + usize::from(field.starts_with(|c: char| c.is_ascii_digit())), all + 1)
    });
    numbers >= 3 && 3 * numbers > 2 * all
}
