//! Reads the pages as a player would: by their words alone.

use std::collections::BTreeMap;

use mitchell_director::mitchell_core::Side;
use mitchell_director::{Pack, Part, Schedule};

/// The pack, with plain spaces and hyphens.
pub fn html(pack: Pack) -> String {
    let mut bytes = Vec::new();
    pack.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap().replace('\u{a0}', " ").replace('\u{2060}', "")
}

pub fn part(schedule: &Schedule, part: Part) -> String {
    html(Pack { parts: &[part], ..Pack::new(schedule) })
}

/// Each element that starts like this, from within its tag up to the next `end`.
pub fn elements<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The words of each such element.
pub fn texts(html: &str, start: &str, end: &str) -> Vec<String> {
    let text = |element: &str| {
        let pieces = element.split('<').map(|piece| piece.split_once('>').unwrap().1);
        pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    elements(html, start, end).into_iter().map(text).collect()
}

/// `tables 1-3 and 7` has four.
pub fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    let runs = runs.filter(|run| run.starts_with(|c: char| c.is_ascii_digit()));
    runs.flat_map(|run| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        first.parse().unwrap()..=last.parse().unwrap()
    })
    .collect()
}

#[derive(Debug, Default)]
pub struct Card {
    /// By who or what moves, in lower case.
    pub usual: BTreeMap<String, String>,
    pub orders: String,
    pub rounds: BTreeMap<u64, Line>,
}

#[derive(Debug)]
pub struct Line {
    pub seats: Vec<String>,
    pub boards: String,
    pub first_board: Option<u64>,
    pub is_grey: bool,
    pub changed: bool,
    pub switched: bool,
    pub during: Vec<String>,
    /// By who or what moves, in lower case.
    pub after: Vec<(String, String)>,
}

pub fn table_cards(html: &str) -> BTreeMap<u64, Card> {
    let mut cards = BTreeMap::<_, Card>::new();
    for page in elements(html, r#"<section class="table-card""#, "</section>") {
        let card = cards.entry(numbers(&texts(page, "<h2", "</h2>")[0])[0]).or_default();
        for usual in elements(page, r#"<div class="move""#, "</div>") {
            let (who, goes) = (texts(usual, "<h3", "</h3>"), texts(usual, "<p", "</p>"));
            card.usual.insert(who[0].to_lowercase(), goes.join(" ").to_lowercase());
        }
        card.orders = texts(page, r#"<p class="orders""#, "</p>").concat();
        for row in elements(page, "<tr class=", "</tr>") {
            let cells = |class| texts(row, &format!(r#"<td class="{class}"#), "</td>");
            let after = texts(row, r#"<span class="after""#, "</span>").into_iter().map(|note| {
                let note = note.trim_start_matches("Then ").trim_end_matches('.').to_lowercase();
                note.split_once(": ").map(|(who, goes)| (who.into(), goes.into())).unwrap()
            });
            let line = Line {
                seats: cells("pair"),
                boards: cells("boards").concat(),
                first_board: cells("start").concat().parse().ok(),
                is_grey: row.starts_with(r#""over""#),
                changed: row.contains("CHANGED"),
                switched: row.contains("SWITCH"),
                during: texts(row, r#"<b class="during""#, "</b>"),
                after: after.collect(),
            };
            card.rounds.insert(numbers(&cells("round")[0])[0], line);
        }
    }
    cards
}

impl Card {
    /// Where the pair that played in a direction goes: the round, the table and the chairs.
    pub fn pair_goes(&self, table: u64, round: u64, side: Side) -> Option<(u64, u64, Side)> {
        let line = &self.rounds[&round];
        let number = &line.seats[side as usize];
        let names = [format!("pair {number}"), format!("{side}{number}").to_lowercase()];
        let direction = ["north-south", "east-west"][side as usize];
        let exception = line.after.iter().find(|(who, _)| names.contains(who)).map(|at| &at.1);
        // In a switched round, a direction is no clear name for a pair.
        let roles = [&names[0], direction, "moving pair"].into_iter();
        let mut roles = roles.filter(|&role| !line.switched || role != direction);
        let goes = exception.or_else(|| roles.find_map(|role| self.usual.get(role))).unwrap();
        let named = [" ns", " ew"].iter().position(|name| goes.contains(name));
        let chairs = named.map(|at| Side::BOTH[at]);
        match numbers(goes)[..] {
            [] if goes.starts_with("stay") => {
                let own = if line.switched { side.opposite() } else { side };
                Some((round + 1, table, chairs.unwrap_or(own)))
            }
            [] if goes == "sit out" || goes == "go home" => None,
            [table] => Some((round + 1, table, chairs.unwrap())),
            [table, round] => Some((round, table, chairs.unwrap())),
            _ => panic!("table {table}, round {round}: nobody can follow {goes:?}"),
        }
    }

    /// Where a board goes: the round, and the tables.
    pub fn board_goes(&self, table: u64, round: u64, board: u64) -> Option<(u64, Vec<u64>)> {
        let exception = self.rounds[&round].after.iter().find(|(what, _)| {
            what == "boards" || what.starts_with("board") && numbers(what).contains(&board)
        });
        let goes = exception.map_or_else(|| &self.usual["boards"], |at| &at.1);
        match numbers(goes)[..] {
            [] if goes == "stay" => Some((round + 1, vec![table])),
            [] if goes == "finished" => None,
            [] => panic!("table {table}, round {round}: nobody can follow {goes:?}"),
            [ref tables @ .., due] if goes.contains("in round") => Some((due, tables.to_vec())),
            [ref tables @ .., rest] if goes.contains("after") => {
                Some((round + 1 + rest, tables.to_vec()))
            }
            ref tables => Some((round + 1, tables.to_vec())),
        }
    }

    /// The tables that it is told to share with.
    pub fn partners(&self, round: u64) -> Vec<u64> {
        let mut notes = self.rounds[&round].during.iter();
        numbers(notes.find(|note| note.starts_with("Share")).unwrap_or(&self.orders))
    }

    /// The boards that it is told to play.
    pub fn plays(&self, round: u64) -> Vec<u64> {
        let line = &self.rounds[&round];
        let omitted = line.during.iter().filter(|note| note.starts_with("Leave out"));
        let omitted: Vec<_> = omitted.flat_map(|note| numbers(note)).collect();
        numbers(&line.boards).into_iter().filter(|board| !omitted.contains(board)).collect()
    }
}

/// One physical board: the round in which it is next on a table, and the tables that have it then.
#[derive(Debug, PartialEq)]
pub struct Placed {
    pub board: u64,
    pub round: u64,
    pub tables: Vec<u64>,
}

/// The drawing of the room.
#[derive(Debug, Default)]
pub struct Room {
    pub round: u64,
    pub seats: BTreeMap<(u64, Side), u64>,
    /// By board and copy. A relay names only one of the tables that it feeds.
    pub boards: BTreeMap<(u64, u64), Placed>,
}

pub fn room(html: &str) -> Option<Room> {
    let round = numbers(elements(html, "Lay out the room for round", "<").first()?)[0];
    let mut room = Room { round, ..Room::default() };
    let copy = |text: &str| elements(text, "copy ", "<").first().map_or(1, |at| numbers(at)[0]);
    let mut put = |boards: &str, copy, round, table| {
        for board in numbers(boards) {
            let placed = Placed { board, round, tables: Vec::new() };
            let placed = room.boards.entry((board, copy)).or_insert(placed);
            assert_eq!(placed.round, round, "board {board} is laid out twice");
            placed.tables.push(table);
        }
    };
    for stand in elements(html, r#"<div class="stand"#, "</div>") {
        let table = numbers(stand.split_once("able ").unwrap().1.split('<').next().unwrap())[0];
        put(&texts(stand, r#"<p class="set""#, "</p>").concat(), copy(stand), round, table);
        for pile in elements(stand, r#"<p class="pile""#, "</p>") {
            let due = numbers(&texts(pile, "<span", "</span>")[0])[0];
            for (boards, due) in texts(pile, "<b", "</b>").iter().zip(due..) {
                put(boards, copy(pile), due, table);
            }
        }
        for side in Side::BOTH {
            let pair = elements(stand, &format!(">{side} "), "<");
            room.seats.extend(pair.first().map(|pair| ((table, side), numbers(pair)[0])));
        }
    }
    Some(room)
}
