//! A room as plain lists.

use std::collections::BTreeSet;

use mitchell_director::mitchell_core::{Board, Pair, Round, Table};
use mitchell_director::{BoardSet, Row, Schedule};

pub type Seen = BTreeSet<(Pair, Board)>;

/// Who plays what where, by the pairs' numbers alone.
pub fn plays(schedule: &Schedule) -> Vec<(Round, Table, Vec<u64>, BoardSet)> {
    let numbers = |row: &Row| row.pairs().map(|pair| pair.number).collect();
    schedule.plays().map(|row| (row.round, row.table, numbers(row), row.played())).collect()
}

/// Every table of every round.
pub fn grid(schedule: &Schedule) -> Vec<Vec<Row>> {
    let at = |round, table| schedule.at(Round(round), Table(table)).unwrap().clone();
    let tables = 1..=u64::from(schedule.tables());
    (1..=schedule.rounds())
        .map(|round| tables.clone().map(|table| at(round, table)).collect())
        .collect()
}

fn moving_seat(row: &mut Row, is_mover: bool) -> &mut Option<Pair> {
    if row.switched == is_mover { &mut row.north_south } else { &mut row.east_west }
}

/// Moves the moving pairs as if they had skipped after the rounds `to`, and not those `from`.
pub fn reskip(grid: &mut [Vec<Row>], from: &[Round], to: &[Round]) {
    for rows in grid {
        let made = |skips: &[Round]| skips.iter().filter(|&&skip| skip < rows[0].round).count();
        let (back, on) = (made(from), made(to));
        let mut movers: Vec<_> = rows.iter_mut().map(|row| *moving_seat(row, true)).collect();
        (0..back).for_each(|_| movers.rotate_left(1));
        (0..on).for_each(|_| movers.rotate_right(1));
        rows.iter_mut().zip(movers).for_each(|(row, mover)| *moving_seat(row, true) = mover);
    }
}

/// A pair changes places with whoever has its kind of seat at another table.
pub fn reseat(rows: &mut [Row], table: Table, pair: Pair) {
    let from = rows.iter().position(|row| row.side_of(pair).is_some()).unwrap();
    let is_mover = *moving_seat(&mut rows[from], true) == Some(pair);
    let other = moving_seat(&mut rows[table.0 as usize - 1], is_mover).replace(pair);
    *moving_seat(&mut rows[from], is_mover) = other;
}

/// Notes what a row plays, and says whether it is all new to both pairs.
pub fn play(seen: &mut Seen, row: &Row) -> bool {
    let played = row.played();
    let cards = row.pairs().flat_map(|pair| played.iter().map(move |board| (pair, board)));
    cards.filter(|&card| !seen.insert(card)).count() == 0
}

/// Two pairs who meet, whichever way they sit.
pub fn meeting(row: &Row) -> Option<BTreeSet<Pair>> {
    Some(row.pairs().collect()).filter(|pairs: &BTreeSet<_>| pairs.len() == 2)
}

/// FNV-1a, to pin long outputs.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
