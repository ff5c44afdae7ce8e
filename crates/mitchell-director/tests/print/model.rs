//! A room that knows nothing but its drawing and its table cards.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::mitchell_core::{Board, Round, Side, Table};
use mitchell_director::{Row, Schedule};

use crate::reader::{Card, Placed, Room};

/// Lays the room out, plays the evening by the cards, and compares every round with the schedule.
pub fn follow(schedule: &Schedule, room: Room, cards: &BTreeMap<u64, Card>) {
    let in_round = |round: u64| schedule.rows().filter(move |row| row.round.0 == round);
    let drawn = in_round(room.round).flat_map(|row| {
        Side::BOTH
            .into_iter()
            .filter_map(|side| Some(((row.table.0, side), row.seat(side)?.number)))
    });
    assert_eq!(room.seats, drawn.collect());
    in_round(room.round - 1).for_each(|row| leads_to_the_drawing(schedule, row, &room, cards));

    // A pair that is at no table in the drawing finds its first seat on its own card.
    let mut placed = BTreeSet::new();
    let mut chairs = BTreeMap::new();
    let mut boards: Vec<_> = room.boards.into_values().collect();
    for round in room.round..=schedule.rounds() {
        let is_last = round == schedule.rounds();
        for row in in_round(round) {
            let (table, card) = (row.table.0, &cards[&row.table.0]);
            let line = &card.rounds[&round];
            for side in Side::BOTH {
                let pair = row.seat(side);
                let own = if line.switched { side.opposite() } else { side };
                let first = pair.filter(|&pair| placed.insert(pair));
                assert_eq!(chairs.remove(&(round, table, own)).or(first), pair, "{row}");
                assert_eq!(line.seats[side as usize].parse().ok(), pair.map(|pair| pair.number));
                if let Some(pair) = pair.filter(|_| !is_last)
                    && let Some(next) = card.pair_goes(table, round, side)
                    && next.0 <= schedule.rounds()
                {
                    assert_eq!(chairs.insert(next, pair), None, "{row}");
                }
            }
            plays_its_boards(schedule, row, cards, &mut boards);
        }
        if !is_last {
            boards.retain_mut(|board| board.round != round || moves_on(schedule, board, cards));
        }
    }
    assert!(chairs.is_empty(), "sent to seats that are not theirs: {chairs:?}");
}

fn plays_its_boards(
    schedule: &Schedule,
    row: &Row,
    cards: &BTreeMap<u64, Card>,
    boards: &mut [Placed],
) {
    let (round, table) = (row.round.0, row.table.0);
    let (card, played) = (&cards[&table], Vec::from_iter(row.played().iter().map(|at| at.0)));
    assert_eq!(card.plays(round), played, "{row}");
    if played.is_empty() {
        return;
    }
    let partners = card.partners(round);
    assert!(schedule.sharing(row).map(|table| table.0).eq(partners.clone()), "{row}");
    let start = card.rounds[&round].first_board;
    assert_eq!(start.is_some_and(|board| played.contains(&board)), !partners.is_empty(), "{row}");
    if played.len() > partners.len() {
        assert!(partners.iter().all(|at| cards[at].rounds[&round].first_board != start), "{row}");
    }
    for board in played {
        let is_near = |at: &u64| *at == table || partners.contains(at);
        let mut due = boards.iter_mut().filter(|at| (at.board, at.round) == (board, round));
        let found = due.find(|at| at.tables.iter().any(is_near));
        let found = found.unwrap_or_else(|| panic!("{row}: nobody sent board {board}"));
        found.tables.push(table);
    }
}

/// Moves a board as every table that has it says. It is dropped if it is not needed again.
fn moves_on(schedule: &Schedule, placed: &mut Placed, cards: &BTreeMap<u64, Card>) -> bool {
    let Placed { board, round, .. } = *placed;
    let has_it = |round, table: u64| {
        let row = schedule.at(Round(round), Table(table));
        row.is_ok_and(|row| row.pairs().count() > 0 && row.boards.contains(Board(board)))
    };
    // Each card may leave spent boards on the relay, where they do no harm.
    let is_spent = |(due, tables): &(u64, Vec<u64>)| {
        *due > round + 1 && tables.iter().all(|&table| !has_it(*due, table))
    };
    let mut orders = placed.tables.iter().map(|&table| {
        assert!(has_it(round, table), "board {board} strays to table {table} in round {round}");
        cards[&table].board_goes(table, round, board).filter(|next| !is_spent(next))
    });
    let next = orders.next().unwrap();
    assert!(orders.all(|other| other == next), "tables disagree about {placed:?}");
    next.map(|(round, tables)| *placed = Placed { board, round, tables }).is_some()
}

/// The last round that is over has the moves into the next.
fn leads_to_the_drawing(schedule: &Schedule, row: &Row, room: &Room, cards: &BTreeMap<u64, Card>) {
    let (round, table, card) = (row.round.0, row.table.0, &cards[&row.table.0]);
    for side in Side::BOTH {
        let Some(pair) = row.seat(side) else { continue };
        if let Some(next) = schedule.find(Round(room.round), pair).unwrap() {
            let (due, to, chairs) = card.pair_goes(table, round, side).unwrap();
            let plays = if next.switched { chairs.opposite() } else { chairs };
            assert_eq!((due, to, Some(plays)), (room.round, next.table.0, next.side_of(pair)));
        }
    }
    for board in row.played().iter().map(|board| board.0) {
        if let Some((_, tables)) =
            card.board_goes(table, round, board).filter(|at| at.0 == room.round)
        {
            let sent = Placed { board, round: room.round, tables };
            assert!(room.boards.values().any(|drawn| *drawn == sent), "{row}: {sent:?}");
        }
    }
}
