use std::num::NonZeroU32;

use mitchell_core::{Pair, Round, Side, Table};

use super::{HOWELL, MITCHELL, SWITCHED_MITCHELL, fields, is_numeric};
use crate::formats::Entries;
use crate::formats::error::ReadError;
use crate::formats::number::{number, whole};
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::Winners;
use crate::schedule::draft::ScheduleError;
use crate::schedule::limits::{
    MAX_BOARD, MAX_BOARDS_PER_ROUND, MAX_PAIR_NUMBER, MAX_ROUNDS, MAX_TABLES,
};
use crate::schedule::row::Row;

const SIZES: &str = "type,tables,boards in play,boards per round,rounds,missing pair";

/// A broken entry is an error, and the next is read after it.
pub(super) fn read(text: &str) -> Entries<'_> {
    let mut lines =
        (1..).zip(text.lines()).filter(|(_, line)| fields(line).next().is_some()).peekable();
    let mut is_first = true;
    Box::new(std::iter::from_fn(move || {
        // Blank lines mean nothing, so an entry is its last line of words and the numbers below that.
        let (mut at, mut name) = (lines.peek()?.0, "");
        while let Some(words) = lines.next_if(|(_, line)| !is_numeric(line)) {
            (at, name) = words;
        }
        let is_closing_note = !std::mem::take(&mut is_first) && lines.peek().is_none();
        let mut numbers = std::iter::from_fn(|| lines.next_if(|(_, line)| is_numeric(line)));
        let entry = (!is_closing_note).then(|| read_entry(at, &unquoted(name), &mut numbers));
        numbers.for_each(drop);
        entry
    }))
}

/// A spreadsheet pads a name with separators, and may quote it.
fn unquoted(name: &str) -> String {
    let name = name.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let quoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| name.to_owned(), |inner| inner.replace("\"\"", "\""))
}

struct Sizes {
    kind: u64,
    tables: u64,
    boards_per_round: u64,
    rounds: u64,
    phantom: Option<Pair>,
}

impl Sizes {
    fn read(at: u64, line: &str) -> Result<Self, ReadError> {
        if let Some(kind @ 3..=7) = fields(line).next().and_then(whole) {
            let players = if kind <= 4 { "individuals" } else { "teams" };
            let cause = format!("type {kind} is for {players}, and only pairs movements are read");
            return Err(ReadError::new(at, cause));
        }
        let limits = [
            SWITCHED_MITCHELL,
            MAX_TABLES + 1,
            MAX_BOARD,
            MAX_BOARDS_PER_ROUND,
            MAX_ROUNDS,
            MAX_PAIR_NUMBER,
        ];
        let sizes = numbers(at, line, SIZES.split(',').zip(limits), SIZES)?;
        let [kind, tables @ (1..), _, boards_per_round @ (1..), rounds @ (1..), missing] =
            sizes[..]
        else {
            return Err(ReadError::new(
                at,
                "tables, boards per round and rounds must each be 1 or more",
            ));
        };
        let sizes = Self { kind, tables, boards_per_round, rounds, phantom: None };
        let phantom = match kind {
            MITCHELL if missing > tables => sizes.pair(missing - tables, Side::EastWest),
            _ => sizes.pair(missing, Side::NorthSouth),
        };
        Ok(Self { phantom, ..sizes })
    }

    fn pair(&self, number: u64, side: Side) -> Option<Pair> {
        (number > 0).then_some(Pair { field: (self.kind == MITCHELL).then_some(side), number })
    }

    fn row(&self, round: Round, table: Table, [ns, ew, set]: [u64; 3]) -> Row {
        let boards = set.checked_sub(1).map(|set| BoardSet::regular(set, self.boards_per_round));
        let mut row = Row::new(round, table, [None; 2], boards.unwrap_or_default());
        for (side, number) in Side::BOTH.into_iter().zip([ns, ew]) {
            let owner = self.pair(number, side);
            row.assign(side, owner, owner.filter(|_| owner != self.phantom));
        }
        row
    }
}

fn read_entry<'a>(
    name_line: u64,
    name: &str,
    lines: &mut impl Iterator<Item = (u64, &'a str)>,
) -> Result<Schedule, ReadError> {
    let (at, line) = lines.next().ok_or_else(|| {
        ReadError::new(name_line, format!("expected a movement's name here, and below it {SIZES}"))
    })?;
    let sizes @ Sizes { kind, tables, rounds, phantom, .. } = Sizes::read(at, line)?;

    let most_sets = MAX_BOARD / sizes.boards_per_round;
    let cell = [("ns", MAX_PAIR_NUMBER), ("ew", MAX_PAIR_NUMBER), ("the set", most_sets)];
    let expected = format!("ns,ew,set for each of {rounds} rounds");
    let mut columns: Vec<Vec<Row>> = Vec::new();
    for (table, (number, line)) in (1..=tables).map(Table).zip(&mut *lines) {
        let cells =
            numbers(number, line, cell.into_iter().cycle().take(3 * rounds as usize), &expected)?;
        let cells = (1..).map(Round).zip(cells.as_chunks().0);
        columns.push(cells.map(|(round, &cell)| sizes.row(round, table, cell)).collect());
    }
    if (columns.len() as u64) < tables {
        let found = columns.len();
        let cause =
            format!("{tables} tables are declared, but only {found} lines of numbers follow");
        return Err(ReadError::new(at, cause));
    } else if let Some((extra, _)) = lines.next() {
        let cause = format!(
            "line {at} declares {tables} tables, so this should be the next movement's name"
        );
        return Err(ReadError::new(extra, cause));
    }

    // A last table that never has boards is a rover's waiting place, unless it is the phantom's own.
    let is_phantoms = |row: &Row| phantom.is_some() && row.owner(Side::NorthSouth) == phantom;
    columns.pop_if(|rows| {
        rows.iter().all(|row| row.boards.is_empty()) && !rows.iter().all(is_phantoms)
    });

    let winners = if kind == MITCHELL { Winners::Two } else { Winners::One };
    let rows = columns.into_iter().flatten();
    let declared =
        Schedule::from_rows(name, rows, Some(winners), NonZeroU32::MIN).and_then(|read| {
            let mut draft = read.to_draft();
            draft.conduct.mixed = kind == HOWELL;
            if let Some(phantom) = phantom {
                draft.conduct.phantoms = vec![phantom];
            }
            draft.finish()
        });
    declared.map_err(|error| match error {
        ScheduleError::NothingPlayed => ReadError::new(at, "no table of this movement ever plays"),
        _ => ReadError::new(at, error),
    })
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
