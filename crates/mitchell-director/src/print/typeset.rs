//! Text and rows as they go on a page.

use mitchell_core::{Pair, Side};

use crate::schedule::board_set::BoardSet;
use crate::schedule::row::Row;
use crate::words::{list, numbered};

/// Text that breaks neither in `table 5 EW` nor in `10-12`.
pub(super) fn unbroken(text: &str) -> String {
    let mut joined = String::with_capacity(text.len() + 8);
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let follows_a_number = before.ends_with(|c: char| c.is_ascii_digit());
        let leads_a_number = after.starts_with(|c: char| c.is_ascii_digit());
        let leads_a_side = after.starts_with("NS") || after.starts_with("EW");
        match letter {
            ' ' if leads_a_number && before.ends_with(char::is_alphabetic) => joined.push('\u{a0}'),
            ' ' if follows_a_number && leads_a_side => joined.push('\u{a0}'),
            '-' if follows_a_number && leads_a_number => joined.push_str("-\u{2060}"),
            _ => joined.push(letter),
        }
    }
    joined
}

/// `4-6`, or `1-2, 9-10`.
pub(super) fn boards(boards: &BoardSet) -> String {
    boards.to_string().replace(',', ", ")
}

/// What stands in place of the boards at a table that plays none.
pub(super) fn idle(row: &Row) -> &'static str {
    match row.pairs().count() {
        0 => "EMPTY",
        1 => "SIT OUT",
        _ => "NO PLAY",
    }
}

/// The numbers of North-South and East-West.
pub(super) fn seats(row: &Row) -> [String; 2] {
    row.seats().map(|seat| seat.map_or("–".to_owned(), |pair| pair.number.to_string()))
}

/// `pairs 1-7`, or `NS pairs 1-7 and EW pair 3`.
pub(super) fn pairs(pairs: impl Iterator<Item = Pair>) -> String {
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable();
    let fields = [None, Some(Side::NorthSouth), Some(Side::EastWest)].into_iter();
    list(fields.filter_map(|field| {
        let mut own = pairs.iter().filter(|pair| pair.field == field).peekable();
        own.peek()?;
        let noun = field.map_or("pair".to_owned(), |side| format!("{side} pair"));
        Some(numbered(&noun, own.map(|pair| pair.number)))
    }))
}

/// The items in as few runs as hold at most `most` each, all about as long.
pub(super) fn evenly<T>(items: &[T], most: usize) -> std::slice::Chunks<'_, T> {
    items.chunks(items.len().div_ceil(items.len().div_ceil(most).max(1)).max(1))
}

#[test]
fn numbers_stay_with_their_words() {
    let joined = unbroken("Café: table 5 EW, boards 1, 10-12 and 14");
    assert_eq!(
        joined.replace(['\u{a0}', '\u{2060}'], "~"),
        "Café: table~5~EW, boards~1, 10-~12 and~14"
    );
}
