//! Reads a movement as spreadsheets save it: with commas, semicolons or tabs, columns and rows in any
//! order, other columns, empty rows, a title and remarks.

use std::num::NonZeroU32;

use csv::StringRecord;
use mitchell_core::{Board, Boards};

use super::header::{Header, MAX_LINE_KIB, records};
use crate::formats::Entries;
use crate::formats::error::ReadError;
use crate::formats::line::{COLUMNS, row_of};
use crate::formats::number::{number, whole};
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::draft::ScheduleError;
use crate::schedule::limits::{Limit, MAX_BOARD, MAX_PAIR_NUMBER, MAX_ROUNDS, MAX_TABLES};
use crate::schedule::row::Row;

/// Two alphabets.
const MAX_SECTIONS: usize = 52;

/// The rows of one movement. Only their places in the text are kept, so that memory stays small.
struct Section {
    name: String,
    /// The line and the offset of each.
    rows: Vec<(u64, usize)>,
}

pub(super) fn read<'a>(text: &'a str, name: &'a str) -> Entries<'a> {
    let found = check_lengths(text).and_then(|()| Header::find(text));
    let (sections, header) = match found.and_then(|header| Ok((sections(text, &header)?, header))) {
        Ok(found) => found,
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let (title, is_one) =
        (header.title(text).unwrap_or_else(|| name.to_owned()), sections.len() == 1);
    Box::new(sections.into_iter().map(move |Section { name, rows }| {
        let name = if is_one { title.clone() } else { format!("{title}, section {name}") };
        schedule(&name, text, &header, &rows)
    }))
}

fn check_lengths(text: &str) -> Result<(), ReadError> {
    match (1..).zip(text.lines()).find(|(_, row)| row.len() > MAX_LINE_KIB << 10) {
        Some((line, _)) => {
            Err(ReadError::new(line, format!("longer than the limit of {MAX_LINE_KIB} KiB")))
        }
        None => Ok(()),
    }
}

/// Checks every row below the header, and sorts them by section.
fn sections(text: &str, header: &Header) -> Result<Vec<Section>, ReadError> {
    let mut sections: Vec<Section> = Vec::new();
    let mut reader = records(&text[header.start..], header.delimiter);
    let (mut record, mut line, mut counted) = (StringRecord::new(), header.line, header.start);
    while reader.read_record(&mut record).map_err(|error| ReadError::new(line, error))? {
        // The reader's own count of lines starts before any blank ones.
        let mut at = header.start + record.position().map_or(0, |at| at.byte() as usize);
        at += text.as_bytes()[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..at].iter().filter(|&&byte| byte == b'\n').count() as u64;
        counted = at;

        if parse(&record, header).map_err(|cause| ReadError::new(line, cause))?.is_none() {
            continue;
        }
        let name =
            header.section.map_or(Ok(String::new()), |column| section_name(cell(&record, column)));
        let name = name.map_err(|cause| ReadError::new(line, cause))?;
        let known = sections.iter().position(|section| section.name == name);
        if known.is_none() && sections.len() == MAX_SECTIONS {
            return Err(ReadError::new(line, format!("past the limit of {MAX_SECTIONS} sections")));
        }
        let index = known.unwrap_or(sections.len());
        sections.extend(known.is_none().then_some(Section { name, rows: Vec::new() }));
        sections[index].rows.push((line, at));
    }
    if sections.is_empty() {
        sections.push(Section { name: String::new(), rows: Vec::new() });
    }
    sections.sort_by_key(|section| (section.name.len(), section.name.clone()));
    Ok(sections)
}

fn section_name(text: &str) -> Result<String, String> {
    let is_letters =
        (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_letters {
        return Ok(text.to_ascii_uppercase());
    }
    number(text, "Section", u16::MAX.into()).map(|number| number.to_string())
}

fn schedule(
    name: &str,
    text: &str,
    header: &Header,
    places: &[(u64, usize)],
) -> Result<Schedule, ReadError> {
    let rows = || {
        let (mut reader, mut record) = (records(text, header.delimiter), StringRecord::new());
        places.iter().filter_map(move |&(line, at)| {
            reader.seek(csv::Position::new().set_byte(at as u64).clone()).ok()?;
            reader.read_record(&mut record).ok()?;
            Some((line, parse(&record, header).ok()??))
        })
    };
    let mut last = header.line;
    let read = rows().map(|(line, row)| {
        last = line;
        row
    });
    Schedule::from_rows(name, read, None, NonZeroU32::MIN).map_err(|error| match error {
        ScheduleError::NothingPlayed => {
            ReadError::new(header.line, "no row below the header has two pairs and their boards")
        }
        ScheduleError::Twice { round, table } => {
            let first = rows().find(|(_, row)| (row.round, row.table) == (round, table));
            let first = first.map_or(last, |(line, _)| line);
            ReadError::new(last, format!("round {round}, table {table} is already on line {first}"))
        }
        _ => ReadError::new(last, error),
    })
}

/// A space before a quoted field leaves its quotes in place, and old files end with Ctrl-Z.
fn cell(record: &StringRecord, column: usize) -> &str {
    let cell = record.get(column).unwrap_or("");
    cell.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"')
}

/// The row of a record, unless it is empty, a remark, the header again, or a pair that is away.
fn parse(record: &StringRecord, header: &Header) -> Result<Option<Row>, String> {
    let is_short = header.columns.iter().any(|&column| column >= record.len());
    let is_row = |line: &str| {
        let cells = line.split(char::from(header.delimiter));
        cells.clone().count() >= COLUMNS.len()
            && cells.filter(|cell| whole(cell.trim_matches([' ', '"'])).is_some()).count() >= 2
    };
    let quoted = record.iter().filter(|field| is_short || field.contains(['\n', '\r']));
    if quoted.flat_map(|field| field.split(['\n', '\r'])).any(is_row) {
        return Err("a quote opens here and is not closed, so it swallows rows".to_owned());
    }

    let fields = header.columns.map(|column| cell(record, column));
    let numbers = fields.iter().filter(|field| whole(field).is_some()).count();
    if numbers < 2 && whole(fields[0]).is_none() {
        return Ok(None);
    }
    let limits = [MAX_ROUNDS, MAX_TABLES, MAX_PAIR_NUMBER, MAX_PAIR_NUMBER, MAX_BOARD, MAX_BOARD];
    let mut values = [None; 6];
    for column in (0..6).filter(|&column| !fields[column].is_empty()) {
        let value = number(fields[column], COLUMNS[column], limits[column])?;
        values[column] =
            Some(value).filter(|&value| value > 0 || column < 2 || !header.is_bridgemate);
    }
    let has_both = values[2].and(values[3]).is_some();
    if header.is_bridgemate && !has_both {
        values[4..].fill(None);
    } else if is_short && has_both && values[4].is_none() {
        return Err(
            "first_board is empty; a sit-out leaves one pair and both boards empty".to_owned()
        );
    }

    let omit = header.omit.map_or(Ok(BoardSet::new()), |column| omitted(cell(record, column)))?;
    let row = row_of(values, omit)?;
    let size = row.as_ref().map_or(0, |row| row.boards.count());
    Limit::BoardsPerRound.check(size).map_err(|error| error.to_string())?;
    Ok(row)
}

/// `16 17`, `16, 17` or `16-17`.
fn omitted(text: &str) -> Result<BoardSet, String> {
    if let Some(single) = whole(text) {
        return Ok([Board(single)].into_iter().collect());
    }
    let parts = text.split([' ', ',', ';']).filter(|part| !part.is_empty());
    let runs = parts.map(str::parse::<Boards>).collect::<Result<_, _>>();
    runs.map_err(|_| "omit must list boards, such as 16 17".to_owned())
}
