//! Numbers and lists as people say them.

use std::fmt::Display;

use mitchell_core::{Board, Pair, Round, Table};

/// `1 round`, `2 rounds`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `table 1`, `tables 1 and 2`, `tables 1-3 and 7`, for rising numbers.
pub(crate) fn numbered(noun: &str, numbers: impl IntoIterator<Item = u64>) -> String {
    let numbers: Vec<_> = numbers.into_iter().collect();
    let runs = numbers.chunk_by(|a, b| b.wrapping_sub(*a) == 1).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(u64::to_string).collect(),
    });
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, list(runs))
}

pub(crate) fn boards(boards: impl IntoIterator<Item = Board>) -> String {
    numbered("board", boards.into_iter().map(|board| board.0))
}

pub(crate) fn rounds(rounds: impl IntoIterator<Item = Round>) -> String {
    numbered("round", rounds.into_iter().map(|round| round.0))
}

pub(crate) fn tables(tables: impl IntoIterator<Item = Table>) -> String {
    numbered("table", tables.into_iter().map(|table| table.0))
}

/// `NS3`, or `pair 12`.
pub(crate) fn named(pair: Pair) -> String {
    if pair.field.is_some() { pair.to_string() } else { format!("pair {pair}") }
}

pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Text from a file, without the control characters that would break a line or drive a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn runs_are_shortened() {
    assert_eq!(numbered("table", [4]), "table 4");
    assert_eq!(numbered("table", [1, 2, 3, 5, 6, 9]), "tables 1-3, 5, 6 and 9");
}
