//! A row for each table in each round.

mod header;
mod read;

use std::io::Write;

use super::Codec;
use super::error::WriteError;
use super::line::{COLUMNS, each_line};
use super::page::Page;
use crate::setup::excerpt::{Excerpt, Selection, Source};

pub(super) const CODEC: Codec = Codec {
    name: "csv",
    // Spreadsheets save tab-separated tables as .txt too.
    claims: |extension, text| {
        matches!(extension, "csv" | "tsv") || extension == "txt" && header::is_near(text)
    },
    read: Some(read::read),
    write,
};

/// A last column, `omit`, has single boards to leave out, where there are or may be any.
fn write(movement: Excerpt, out: &mut dyn Write) -> Result<(), WriteError> {
    let omits = match movement.source {
        Source::Listed(schedule) => {
            matches!(movement.selection, Selection::ToCome)
                || schedule.rows().any(|row| !row.omit.is_empty())
        }
        Source::Computed(_) => false,
    };
    writeln!(out, "{}{}", COLUMNS.join(","), if omits { ",omit" } else { "" })?;
    let mut page = Page::new(out);
    each_line(
        movement,
        #[inline(always)]
        |[round, table, ns, ew, first, last], omit| {
            let mut pen = page.pen()?;
            // Spelled out, the fields stay in registers; a loop over them takes twice as long.
            pen.field(round, b',');
            pen.field(table, b',');
            pen.field(ns, b',');
            pen.field(ew, b',');
            pen.field(first, b',');
            if omits {
                pen.field(last, b',');
                pen.numbers(omit.iter().map(|board| board.0), b' ');
                pen.text(b"\n");
            } else {
                pen.field(last, b'\n');
            }
            Ok(())
        },
    )?;
    Ok(page.finish()?)
}
