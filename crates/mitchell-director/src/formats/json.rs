use std::io::{self, Write};

use serde_json::json;

use super::page::Page;
use super::{HEADER, columns};
use crate::{Row, Timetable};

/// Writes one document: `name`, `tables`, `rounds`, `boards_per_round`, `winners`, and `rows` with the
/// columns of the CSV as keys. The rows stream, one a line.
pub fn write_json(
    timetable: &Timetable,
    rows: impl Iterator<Item = Row>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (name, size) = (json!(timetable.name()), json!(timetable.boards_per_round()));
    let ((tables, rounds), winners) =
        (timetable.size(), if timetable.has_one_winner() { 1 } else { 2 });
    write!(
        out,
        r#"{{"name":{name},"tables":{tables},"rounds":{rounds},"boards_per_round":{size},"winners":{winners},"rows":["#
    )?;

    let mut page = Page::new();
    for (index, row) in rows.enumerate() {
        page.make_room(out)?;
        if index > 0 {
            page.text(b",");
        }
        page.text(b"\n{");
        for (column, (key, value)) in HEADER.into_iter().zip(columns(&row)).enumerate() {
            for piece in ["\"", key, "\":"] {
                page.text(piece.as_bytes());
            }
            match value {
                Some(number) => page.number(number),
                None => page.text(b"null"),
            }
            page.text(if column + 1 < HEADER.len() { b"," } else { b"}" });
        }
    }
    page.empty_into(out)?;
    out.write_all(b"\n]}\n")
}
