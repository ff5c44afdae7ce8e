use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::mitchell_core::Settings;
use mitchell_director::{Pack, Part, Plan, Schedule, Wishes, plan};
use proptest::prelude::*;

fn html(pack: Pack) -> String {
    let mut bytes = Vec::new();
    pack.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The text of each cell of each row of each card, without its small print.
fn cards(schedule: &Schedule, part: Part) -> Vec<Vec<Vec<String>>> {
    let cell = |cell: &str| {
        let cell = cell.split("<small>").next().unwrap().split("</td>").next().unwrap();
        cell.split('<')
            .map(|piece| piece.split_once('>').unwrap().1)
            .collect::<String>()
            .trim()
            .to_owned()
    };
    let card = |card: &str| {
        card.split("</table>")
            .next()
            .unwrap()
            .split("<tr>")
            .skip(1)
            .map(|row| row.split("<td").skip(1).map(cell).collect())
            .collect()
    };
    html(Pack { parts: &[part], ..Pack::new(schedule) })
        .split("</thead>")
        .skip(1)
        .map(card)
        .collect()
}

/// How many copies of the boards the director's sheet asks for.
fn copies(schedule: &Schedule) -> usize {
    let sheet = html(Pack { parts: &[Part::Director], ..Pack::new(schedule) });
    let list = sheet.split_once("serves each of: ").and_then(|(_, rest)| rest.split_once('.'));
    list.map_or(1, |(runs, _)| runs.split(';').count())
}

fn numbers(text: &str) -> Vec<u64> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|run| !run.is_empty());
    runs.flat_map(|run| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        first.parse().unwrap()..=last.parse().unwrap()
    })
    .collect()
}

/// The round and the tables that an instruction given at `table` in `round` leads to.
fn follow(instruction: &str, round: u64, table: u64) -> Option<(u64, Vec<u64>)> {
    match numbers(instruction)[..] {
        _ if instruction.starts_with("Stay") => Some((round + 1, vec![table])),
        [] => None,
        [later, ref tables @ ..] if instruction.contains("round") => Some((later, tables.to_vec())),
        ref tables => Some((round + 1, tables.to_vec())),
    }
}

proptest! {
    #[test]
    fn following_the_table_cards_gives_the_schedule(schedule in crate::schedules(14)) {
        let cards = cards(&schedule, Part::Tables);
        let copies = copies(&schedule);
        // Pairs and boards are put in their first places; from there on only the cards move them.
        let (mut seats, mut boards) = (BTreeMap::new(), BTreeSet::new());
        let (mut pairs_placed, mut copies_placed) = (BTreeSet::new(), BTreeMap::new());
        for row in schedule.rows().filter(|row| row.table.is_some()) {
            let (round, table) = (row.round.0, row.table.unwrap().0);
            let card = &cards[table as usize - 1][round as usize - 1];
            for (side, pair) in [row.north_south, row.east_west].into_iter().enumerate() {
                let arrived = seats.remove(&(round, table, side));
                prop_assert_eq!(arrived.or(pair.filter(|&pair| pairs_placed.insert(pair))), pair);
                prop_assert_eq!(&card[1 + side], &pair.map(|pair| pair.number.to_string()).unwrap_or_default());
                let instruction = &card[4 + side];
                if let Some((round, tables)) = follow(instruction, round, table) {
                    let side = ["NS", "EW"].iter().position(|name| instruction.ends_with(name)).unwrap_or(side);
                    prop_assert_eq!(seats.insert((round, tables[0], side), pair.unwrap()), None);
                }
            }

            prop_assert_eq!(&card[3], &row.play().map_or("SIT OUT".to_owned(), |play| play.boards.to_string()));
            let Some(set) = row.boards else { continue };
            if !boards.remove(&(round, table, set)) && !card[6].is_empty() {
                let first_rounds: &mut BTreeSet<_> = copies_placed.entry(set).or_default();
                first_rounds.insert(round);
                prop_assert!(first_rounds.len() <= copies, "nobody sent {}", set);
            }
            boards.extend(follow(&card[6], round, table).into_iter().flat_map(|(round, tables)| tables.into_iter().map(move |table| (round, table, set))));
        }
        prop_assert!(seats.is_empty() && boards.is_empty(), "sent nowhere: {:?} {:?}", seats, boards);
    }

    #[test]
    fn pair_cards_and_travellers_hold_every_play(schedule in crate::schedules(10)) {
        let pair_cards = cards(&schedule, Part::Pairs);
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for play in schedule.plays() {
            for (side, name) in ["NS", "EW"].into_iter().enumerate() {
                let card = &pair_cards[schedule.pairs().binary_search(&play.pairs[side]).unwrap()];
                let expected = format!("{} {} {name} {} {}", play.round, play.table, play.pairs[1 - side].number, play.boards);
                prop_assert_eq!(card[play.round.0 as usize - 1].join(" ").replace(" SWITCH", ""), expected);
            }
            play.boards.iter().for_each(|board| lines.entry(board).or_default().push(play.pairs.map(|pair| pair.number)));
        }
        lines.values_mut().for_each(|lines| lines.sort_unstable());
        let pairs = |card: &Vec<Vec<String>>| card.iter().map(|row| [0, 1].map(|side| row[side].parse().unwrap())).collect::<Vec<[u64; 2]>>();
        prop_assert!(cards(&schedule, Part::Travellers).iter().map(pairs).eq(lines.into_values()));
    }
}

#[test]
fn dealers_and_vulnerability() {
    let html = html(Pack::new(&crate::unswitched(Settings::new(7))));
    let facts: Vec<_> =
        html.split("Dealer: ").skip(1).map(|rest| rest.split("</p>").next().unwrap()).collect();
    let cycle = [
        ("None", [1, 8, 11, 14]),
        ("NS", [2, 5, 12, 15]),
        ("EW", [3, 6, 9, 16]),
        ("Both", [4, 7, 10, 13]),
    ];
    for (index, (facts, dealer)) in
        facts.iter().zip(["North", "East", "South", "West"].iter().cycle()).enumerate()
    {
        let (vulnerable, _) =
            cycle.iter().find(|(_, boards)| boards.contains(&(index % 16 + 1))).unwrap();
        assert_eq!(*facts, format!("<b>{dealer}</b>. Vulnerable: <b>{vulnerable}</b>."));
    }
    assert_eq!(facts.len(), 21);
}

#[test]
fn the_skip_is_marked_where_it_happens() {
    let schedule = crate::unswitched(Settings::new(8));
    for card in cards(&schedule, Part::Tables) {
        let marked: Vec<_> = card
            .iter()
            .filter(|row| row.concat().contains("SKIP"))
            .map(|row| (&row[0][..], &row[5][..4]))
            .collect();
        assert_eq!(marked, [("4", "SKIP")]);
    }
    assert!(html(Pack::new(&schedule)).contains("<th>Round 5</th><td>SKIP"));
}

#[test]
fn titles_stay_text() {
    let schedule = crate::howell();
    let html = html(Pack { title: "</title><script>alert(1)</script>", ..Pack::new(&schedule) });
    assert!(html.contains("alert(1)") && !html.contains("<script"));
}

#[test]
fn a_web_is_printed_as_it_was_planned() {
    for (pairs, held, sharing) in
        [(30, 2, 2), (38, 2, 6), (38, 3, 0), (60, 3, 4), (60, 4, 0), (200, 4, 96)]
    {
        let wishes = Wishes { boards: 26..=26, copies: held, ..Wishes::new(pairs) };
        let Plan { schedule, trade_offs, .. } = plan(&wishes).unwrap().remove(0);
        assert_eq!(copies(&schedule), held as usize);

        let cards = html(Pack { parts: &[Part::Tables], ..Pack::new(&schedule) });
        assert_eq!(cards.matches("share: table ").count(), 13 * sharing);
        assert!(!cards.contains("share: tables"));
        let promise = if sharing == 0 { "No".to_owned() } else { sharing.to_string() };
        assert!(trade_offs.concat().contains(&format!("{promise} tables share")), "{trade_offs:?}");
    }
}
