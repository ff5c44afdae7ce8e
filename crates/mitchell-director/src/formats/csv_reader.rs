use std::collections::{BTreeMap, BTreeSet};

use csv::StringRecord;
use mitchell_core::{Board, Boards, Round, Side, Table};

use super::{HEADER, MAX_PAIR_NUMBER, ReadError, number, pair};
use crate::schedule::{MAX_BOARD, within};
use crate::{MAX_BOARDS_PER_ROUND, MAX_ROUNDS, MAX_TABLES, Row, Schedule};

/// How far down the header may be.
const MAX_TITLE_LINES: u64 = 1000;
/// More than a spreadsheet's widest row of empty cells.
const MAX_LINE_KIB: usize = 64;

/// Reads a movement as spreadsheets save it: with commas, semicolons or tabs, columns and rows in any
/// order, other columns, and empty rows. A title above the header replaces `name`.
///
/// The directions are numbered separately if at least half of the first round's North-South numbers
/// are also among its East-West numbers.
pub fn read_csv(text: &str, name: &str) -> Result<Schedule, ReadError> {
    if let Some((line, _)) = (1..).zip(text.lines()).find(|(_, row)| row.len() > MAX_LINE_KIB << 10)
    {
        return Err(ReadError::new(line, format!("longer than the limit of {MAX_LINE_KIB} KiB")));
    }
    let Header { line: header_line, start, delimiter, columns } = Header::find(text)?;
    let mut rows = BTreeMap::new();
    let mut reader = records(&text[start..], delimiter);
    let (mut record, mut line, mut counted) = (StringRecord::new(), header_line, start);
    while reader.read_record(&mut record).map_err(|error| ReadError::new(line, error))? {
        // The reader's own count of lines starts before any blank ones.
        let mut at = start + record.position().map_or(0, |position| position.byte() as usize);
        at += text.as_bytes()[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..at].iter().filter(|&&byte| byte == b'\n').count() as u64;
        counted = at;

        let fields = columns.map(|column| unpadded(record.get(column).unwrap_or("")));
        if fields.iter().all(|field| field.is_empty())
            || fields.iter().zip(HEADER).all(|(field, name)| is_named(field, name))
        {
            continue;
        }
        let row = parse_row(fields).map_err(|cause| ReadError::new(line, cause))?;
        // Pairs that are away need no row: they are the ones at no table.
        if let Some(table) = row.table
            && let Some((first, _)) = rows.insert((row.round, table), (line, row))
        {
            return Err(ReadError::new(
                line,
                format!("round {}, table {table} is already on line {first}", row.round),
            ));
        }
    }

    let plays = || rows.values().filter_map(|(_, row)| row.play());
    let opening = plays().next().ok_or_else(|| {
        ReadError::new(header_line, "no row below the header has two pairs and their boards")
    })?;
    let [ns, ew] = [0, 1].map(|side| {
        plays()
            .take_while(|play| play.round == opening.round)
            .map(|play| play.pairs[side])
            .collect::<BTreeSet<_>>()
    });
    let two_winners = 2 * ns.intersection(&ew).count() >= ns.len();

    let (rounds, tables) = rows.keys().fold((0, 0), |(rounds, tables), (round, table)| {
        (round.0.max(rounds), table.0.max(tables))
    });
    let grid = (1..=rounds)
        .map(Round)
        .flat_map(|round| (1..=tables).map(move |table| (round, Table(table))))
        .map(|(round, table)| {
            let mut row =
                rows.get(&(round, table)).map_or(Row::empty(round, Some(table)), |&(_, row)| row);
            for side in Side::BOTH {
                *row.seat_mut(side) =
                    row.seat(side).map(|known| pair(known.number, side, two_winners));
            }
            row
        });
    let mut titles = text[..start]
        .lines()
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)));
    let title = titles.find(|title| !title.is_empty() && !title.starts_with("sep="));
    Schedule::new(title.unwrap_or(name), tables as usize, grid.collect())
        .map(Schedule::with_switches_marked)
        .map_err(|error| ReadError::new(line, error))
}

/// A space before a quoted field leaves its quotes in place.
fn unpadded(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || c == '"')
}

fn parse_row(fields: [&str; 6]) -> Result<Row, String> {
    let limits = [MAX_ROUNDS, MAX_TABLES, MAX_PAIR_NUMBER, MAX_PAIR_NUMBER, MAX_BOARD, MAX_BOARD];
    let mut values = [None; 6];
    for column in (0..6).filter(|&column| !fields[column].is_empty()) {
        values[column] = Some(number(fields[column], HEADER[column], limits[column])?);
        if values[column] == Some(0) {
            return Err(format!(
                "{} is 0, but numbers start at 1; a sit-out leaves its cells empty",
                HEADER[column]
            ));
        }
    }
    let [round, table, ns, ew, first, last] = values;
    let boards = match (first, last) {
        (Some(first), Some(last)) => {
            let boards = Boards::new(Board(first), Board(last))
                .ok_or(format!("last_board {last} comes before first_board {first}"))?;
            within(boards.count(), MAX_BOARDS_PER_ROUND, "boards a round")
                .map_err(|error| error.to_string())?;
            Some(boards)
        }
        _ => None,
    };
    // A sit-out has one pair and no boards. Anything else needs every cell.
    let sits_out = ns.zip(ew).is_none() && first.or(last).is_none();
    if let Some(empty) = values.iter().take(if sits_out { 1 } else { 6 }).position(Option::is_none)
    {
        return Err(format!(
            "{} is empty; a sit-out leaves one pair and both boards empty",
            HEADER[empty]
        ));
    }
    let [north_south, east_west] =
        [ns, ew].map(|number| Some(pair(number?, Side::NorthSouth, false)));
    Ok(Row {
        north_south,
        east_west,
        boards,
        ..Row::empty(Round(round.unwrap_or(1)), table.map(Table))
    })
}

struct Header {
    line: u64,
    /// Its offset in the text.
    start: usize,
    delimiter: u8,
    /// Where each of [`HEADER`] is.
    columns: [usize; 6],
}

impl Header {
    /// The first line that names every column.
    fn find(text: &str) -> Result<Self, ReadError> {
        let (mut nearest_line, mut fewest_missing) = (1, HEADER.to_vec());
        let mut start = 0;
        for (line, row) in (1..=MAX_TITLE_LINES).zip(text.split_inclusive('\n')) {
            for delimiter in [b',', b';', b'\t'] {
                let places = places(row, delimiter);
                let missing = HEADER.into_iter().zip(&places).filter(|(_, found)| found.is_empty());
                let missing: Vec<_> = missing.map(|(name, _)| name).collect();
                if missing.len() < fewest_missing.len() {
                    (nearest_line, fewest_missing) = (line, missing);
                }
                if !fewest_missing.is_empty() {
                    continue;
                } else if let Some(twice) = places.iter().position(|found| found.len() > 1) {
                    let cause = format!("two columns are named {}", HEADER[twice]);
                    return Err(ReadError::new(line, cause));
                }
                return Ok(Self { line, start, delimiter, columns: places.map(|found| found[0]) });
            }
            start += row.len();
        }
        let (all, missing) = (HEADER.join(","), fewest_missing.join(", "));
        let cause = format!("expected a header with the columns {all}; missing: {missing}");
        Err(ReadError::new(nearest_line, cause))
    }
}

/// For each name of [`HEADER`], the columns of `row` that have it.
fn places(row: &str, delimiter: u8) -> [Vec<usize>; 6] {
    let names = records(row, delimiter).records().next().and_then(Result::ok).unwrap_or_default();
    HEADER.map(|wanted| (0..names.len()).filter(|&place| is_named(&names[place], wanted)).collect())
}

/// Letter case, spaces and punctuation change nothing.
fn is_named(heading: &str, name: &str) -> bool {
    let letters =
        |text| str::chars(text).filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    letters(heading).eq(letters(name))
}

fn records(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}
