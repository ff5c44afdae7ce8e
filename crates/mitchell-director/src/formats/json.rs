//! The lossless format, which is also how serde stores a [`Schedule`].

use std::io::Write;
use std::num::NonZeroU32;

use mitchell_core::{Board, Pair, Round, Side, Table};
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Codec;
use super::error::{ReadError, WriteError};
use super::line::{self, COLUMNS, each_line, row_of};
use super::page::{Page, Pen};
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::{Conduct, Winners};
use crate::schedule::draft::{Draft, ScheduleError};
use crate::schedule::row::Row;
use crate::setup::excerpt::{Excerpt, Selection, Source};

/// A document without one is from 0.1.0, and has no conduct.
const VERSION: u32 = 1;

pub(super) const CODEC: Codec = Codec {
    name: "json",
    claims: |extension, _| extension == "json",
    read: Some(|text, _| Box::new([read(text)].into_iter())),
    write,
};

#[derive(Serialize, Deserialize)]
struct Document {
    #[serde(default)]
    version: u32,
    name: String,
    tables: u64,
    rounds: u64,
    boards_per_round: Option<u32>,
    winners: Winners,
    /// Only a whole schedule has it. Without, it is worked out from the rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conduct: Option<Conduct>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    details: Vec<Detail>,
    rows: Vec<Line>,
}

/// The columns of the CSV. Its numbers are narrow, so that a file of many takes little memory.
#[derive(Serialize, Deserialize)]
struct Line {
    round: u16,
    table: Option<u16>,
    ns: Option<u64>,
    ew: Option<u64>,
    first_board: Option<u16>,
    last_board: Option<u16>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    omit: Box<[Board]>,
}

/// What the columns do not say about a row.
#[derive(Serialize, Deserialize)]
struct Detail {
    round: Round,
    table: Table,
    #[serde(default, skip_serializing_if = "is_default")]
    switched: bool,
    /// The boards at a table that plays none.
    #[serde(default, skip_serializing_if = "is_default")]
    unplayed: BoardSet,
    /// The pairs whose seats are empty or taken.
    #[serde(default, skip_serializing_if = "is_default")]
    due: [Option<Pair>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    copy: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Detail {
    fn of(row: &Row) -> Option<Self> {
        let &Row { round, table, switched, due, copy, .. } = row;
        let unplayed = if row.is_played() { BoardSet::new() } else { row.boards.clone() };
        (switched || !unplayed.is_empty() || due != [None; 2] || copy > 0).then_some(Self {
            round,
            table,
            switched,
            unplayed,
            due,
            copy,
        })
    }

    fn apply(self, row: &mut Row) {
        (row.switched, row.copy) = (self.switched, self.copy);
        if row.boards.is_empty() {
            (row.omit, row.boards) = (self.unplayed.clone(), self.unplayed);
        }
        for (side, due) in Side::BOTH.into_iter().zip(self.due) {
            row.assign(side, due.or(row.seat(side)), row.seat(side));
        }
    }
}

impl Document {
    /// All but the rows.
    fn head(movement: Excerpt) -> Self {
        let whole = match movement.source {
            Source::Listed(schedule) if movement.selection == Selection::All => Some(schedule),
            _ => None,
        };
        let heading = movement.heading();
        Self {
            version: VERSION,
            name: heading.name.to_owned(),
            tables: heading.tables,
            rounds: heading.rounds,
            boards_per_round: heading.boards_per_round,
            winners: heading.winners,
            conduct: whole.map(|schedule| schedule.conduct().clone()),
            details: whole.iter().flat_map(|whole| whole.grid()).filter_map(Detail::of).collect(),
            rows: Vec::new(),
        }
    }

    fn into_schedule(self) -> Result<Schedule, Box<dyn std::error::Error>> {
        let Self { version, name, tables, rounds, winners, conduct, details, rows, .. } = self;
        check_version(version)?;
        let mut fault = None;
        let rows = (1..).zip(rows).map_while(|(number, line): (u64, Line)| {
            let [table, first, last] =
                [line.table, line.first_board, line.last_board].map(|n| n.map(u64::from));
            let values = [Some(line.round.into()), table, line.ns, line.ew, first, last];
            let row = row_of(values, line.omit.into_iter().collect());
            row.map_err(|cause| fault = Some(format!("row {number}: {cause}"))).ok()
        });
        let schedule = match conduct {
            None => Schedule::from_rows(&name, rows.flatten(), Some(winners), NonZeroU32::MIN),
            Some(conduct) => {
                Draft::gather(&name, rows.flatten(), (rounds, tables)).and_then(|mut draft| {
                    draft.conduct = conduct;
                    draft.number_for(winners);
                    for detail in details {
                        let row = draft.index(detail.round, detail.table);
                        detail.apply(
                            &mut draft.grid[row.map_err(|_| ScheduleError::Conduct("details"))?],
                        );
                    }
                    draft.finish()
                })
            }
        };
        Ok(fault.map_or(Ok(schedule), Err)??)
    }
}

fn check_version(version: u32) -> Result<(), String> {
    if version <= VERSION {
        return Ok(());
    }
    Err(format!(
        "this file has version {version}, so it needs a later release: this one reads up to {VERSION}"
    ))
}

fn read(text: &str) -> Result<Schedule, ReadError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let document: Document = serde_json::from_str(text).map_err(|error| {
        // A later version may well have other keys.
        let version = serde_json::from_str(text).map_or(0, |Versioned { version }| version);
        check_version(version).map_or_else(ReadError::of_file, |()| ReadError::of_file(error))
    })?;
    document.into_schedule().map_err(ReadError::of_file)
}

/// The rows stream, one a line.
fn write(movement: Excerpt, out: &mut dyn Write) -> Result<(), WriteError> {
    let head = serde_json::to_string(&Document::head(movement)).map_err(std::io::Error::from)?;
    let mut page = Page::new(out);
    page.text(head.trim_end_matches("]}"))?;
    let mut is_first = true;
    each_line(
        movement,
        #[inline(always)]
        |values, omit| {
            let mut pen = page.pen()?;
            if !std::mem::take(&mut is_first) {
                pen.text(b",");
            }
            pen.text(b"\n");
            // Spelled out, each key is a constant to store.
            member::<0>(&mut pen, values);
            member::<1>(&mut pen, values);
            member::<2>(&mut pen, values);
            member::<3>(&mut pen, values);
            member::<4>(&mut pen, values);
            member::<5>(&mut pen, values);
            if !omit.is_empty() {
                pen.text(br#","omit":["#);
                pen.numbers(omit.iter().map(|board| board.0), b',');
                pen.text(b"]");
            }
            pen.text(b"}");
            Ok(())
        },
    )?;
    page.text("\n]}\n")?;
    Ok(page.finish()?)
}

#[inline(always)]
fn member<const COLUMN: usize>(pen: &mut Pen, values: line::Line) {
    pen.text(if COLUMN == 0 { b"{\"" } else { b",\"" });
    pen.text(COLUMNS[COLUMN].as_bytes());
    pen.text(b"\":");
    match values[COLUMN] {
        Some(number) => pen.number(number),
        None => pen.text(b"null"),
    }
}

impl Serialize for Schedule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = Document::head(self.into());
        let lines = each_line(self.into(), |[round, table, ns, ew, first, last], omit| {
            let [round, table, first_board, last_board] =
                [round, table, first, last].map(|value| value.map(|value| value as u16));
            let (round, omit) = (round.unwrap_or_default(), omit.into());
            document.rows.push(Line { round, table, ns, ew, first_board, last_board, omit });
            Ok(())
        });
        lines.map_err(S::Error::custom)?;
        document.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Schedule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::deserialize(deserializer)?.into_schedule().map_err(D::Error::custom)
    }
}
