//! The engine against known answers and a plain model.

mod check;
mod model;
mod referee;
mod render;
#[cfg(feature = "serde")]
mod stored;
mod tally;
mod turns;

/// The rows of a table of known answers.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.skip(1).map(|line| line.split('\t').collect())
}
