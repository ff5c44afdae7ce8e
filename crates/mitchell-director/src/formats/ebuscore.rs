//! The `PSMovements.txt` of EBUScore: a name, a line of sizes, and a line for each table.

mod read;
mod write;

use super::Codec;
use super::number::whole;

pub(super) const CODEC: Codec = Codec {
    name: "ebuscore",
    claims: |extension, _| extension == "txt",
    read: Some(|text, _| read::read(text)),
    write: write::write,
};

/// The types of a pairs movement.
const HOWELL: u64 = 0;
const MITCHELL: u64 = 1;
const SWITCHED_MITCHELL: u64 = 2;

/// Old files end with Ctrl-Z.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;\"\u{1a}".contains(c);
    line.split(separates).filter(|field| !field.is_empty())
}

/// Three or more numbers, and at most one field in three that is not: a line of numbers, perhaps mistyped.
fn is_numeric(line: &str) -> bool {
    let (numbers, all) = fields(line).fold((0, 0), |(numbers, all), field| {
        (numbers + usize::from(whole(field).is_some()), all + 1)
    });
    numbers >= 3 && 3 * numbers > 2 * all
}
