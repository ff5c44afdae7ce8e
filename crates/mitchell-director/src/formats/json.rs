use std::io::{self, Write};

use serde_json::json;

use super::HEADER;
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

    let mut keys = HEADER.map(|key| format!(",\"{key}\":"));
    keys[0].replace_range(..1, "\n{");
    let mut digits = itoa::Buffer::new();
    for (index, row) in rows.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        for (key, value) in keys.iter().zip(super::columns(&row)) {
            out.write_all(key.as_bytes())?;
            out.write_all(value.map_or("null", |value| digits.format(value)).as_bytes())?;
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"\n]}\n")
}
