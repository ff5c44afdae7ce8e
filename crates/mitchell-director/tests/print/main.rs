//! The printed pack, read back.
#![cfg(feature = "print")]

mod arbitrary;
mod model;
mod reader;

use std::collections::BTreeMap;

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Board, Round, Side, Table};
use mitchell_director::{
    Changes, Family, Incident, Mishap, Pack, Part, Plan, PrintError, Schedule, Setup, Switching,
    Unsound, Wishes, plan, repair,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::arbitrary::{evenings, schedules, through};
use self::reader::{elements, html, numbers, part, room, table_cards, texts};

fn usual(family: Family, tables: u32) -> Schedule {
    Setup::of(family, tables).schedule().unwrap()
}

fn csv(rows: &str) -> Schedule {
    let text =
        format!("round,table,ns,ew,first_board,last_board,omit\n{}", rows.replace(' ', "\n"));
    Format::Csv.read(&text, "File").unwrap()
}

fn follow_the_cards(schedule: &Schedule) {
    let html = html(Pack { parts: &[Part::Director, Part::Tables], ..Pack::new(schedule) });
    model::follow(schedule, room(&html).unwrap(), &table_cards(&html));
}

fn changed(schedule: &Schedule) -> String {
    html(Pack { changed_only: true, ..Pack::new(schedule) })
}

/// What the director is to say before a round.
fn call(schedule: &Schedule, round: u64) -> String {
    texts(&part(schedule, Part::Director), &format!("<th>Round {round}</th><td"), "</td>").concat()
}

/// By the pair's name and the round: the table, the direction, the opponents and the boards.
fn pair_cards(html: &str) -> BTreeMap<String, BTreeMap<u64, String>> {
    let mut cards = BTreeMap::<_, BTreeMap<_, _>>::new();
    for card in elements(html, r#"<div class="card pair-card""#, "</div>") {
        let rounds = texts(card, "<tbody", "</tbody>").into_iter().map(|round| {
            let (round, rest) = round.split_once(' ').unwrap();
            (round.parse().unwrap(), rest.replace(" SWITCH", ""))
        });
        cards.entry(texts(card, "<h2", "</h2>").concat()).or_default().extend(rounds);
    }
    cards
}

/// By board and copy, the pairs.
fn travellers(html: &str) -> BTreeMap<Vec<u64>, Vec<Vec<u64>>> {
    let mut cards = BTreeMap::<_, Vec<_>>::new();
    for card in elements(html, r#"<div class="card traveller""#, "</div>") {
        let mut name = numbers(&texts(card, "<h2", "</h2>")[0]);
        name.push(elements(card, "<p>copy ", "<").first().map_or(1, |copy| numbers(copy)[0]));
        let lines = texts(card, "<tr class", "</tr>");
        cards.entry(name).or_default().extend(lines.iter().map(|line| numbers(line)));
    }
    cards
}

fn assert_every_play_is_listed(schedule: &Schedule) {
    let cards = pair_cards(&part(schedule, Part::Pairs));
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for row in schedule.plays() {
        let (pairs, boards) = (row.opponents().unwrap(), row.played());
        for (side, pair) in Side::BOTH.into_iter().zip(pairs) {
            let name = if pair.field.is_some() { pair.to_string() } else { format!("Pair {pair}") };
            let boards = boards.iter().map(|board| format!(" {board}")).collect::<String>();
            let expected =
                format!("{} {side} {}{boards}", row.table, pairs[1 - side as usize].number);
            assert_eq!(cards[&name][&row.round.0], expected);
        }
        for Board(board) in boards.iter() {
            lines.entry(board).or_default().push(pairs.map(|pair| pair.number).to_vec());
        }
    }
    let mut printed = BTreeMap::<_, Vec<_>>::new();
    for (name, lines) in travellers(&part(schedule, Part::Travellers)) {
        assert!(lines.is_sorted());
        printed.entry(name[0]).or_default().extend(lines);
    }
    lines.values_mut().chain(printed.values_mut()).for_each(|lines| lines.sort_unstable());
    assert_eq!(printed, lines);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn following_the_table_cards_gives_the_schedule(schedule in schedules(14)) {
        follow_the_cards(&schedule);
    }

    #[test]
    fn pair_cards_and_travellers_hold_every_play(schedule in schedules(8)) {
        assert_every_play_is_listed(&schedule);
    }

    #[test]
    fn json_gives_the_same_pack(schedule in schedules(8)) {
        prop_assert!(html(Pack::new(&through(Format::Json, &schedule))) == html(Pack::new(&schedule)));
    }

    #[test]
    fn new_cards_give_the_repaired_evening((_, evening) in evenings(8)) {
        follow_the_cards(&evening);
        assert_every_play_is_listed(&evening);
        for (round, line) in table_cards(&part(&evening, Part::Tables)).values().flat_map(|card| &card.rounds) {
            prop_assert_eq!(line.is_grey, *round <= evening.rounds_over());
            prop_assert!(!line.is_grey || line.during.is_empty() && line.first_board.is_none());
            prop_assert!(*round >= evening.rounds_over() || line.after.is_empty());
        }
    }

    #[test]
    fn the_changed_cards_are_enough((first, evening) in evenings(8)) {
        let (old, new, whole) = (html(Pack::new(&first)), changed(&evening), html(Pack::new(&evening)));
        let mut tables = table_cards(&old);
        tables.extend(table_cards(&new));
        model::follow(&evening, room(&new).unwrap(), &tables);

        let mut pairs = pair_cards(&old);
        pairs.extend(pair_cards(&new));
        for (name, rounds) in pair_cards(&whole) {
            for (round, line) in rounds.range(evening.rounds_over() + 1..).filter(|at| at.1 != "ABSENT") {
                prop_assert_eq!(&pairs[&name][round], line);
            }
        }

        let mut sheets = travellers(&old);
        sheets.extend(travellers(&new));
        for (board, lines) in travellers(&whole) {
            // Stopping early leaves lines blank.
            prop_assert!(lines.iter().all(|line| sheets[&board].contains(line)));
            prop_assert!(evening.rounds() < first.rounds() || sheets[&board] == lines);
        }
    }
}

#[test]
fn dealers_and_vulnerability() {
    let html = html(Pack::new(&usual(Family::Mitchell, 7)));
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
fn the_usual_move_stands_once_and_the_skip_where_it_happens() {
    let schedule = usual(Family::Mitchell, 8);
    for (table, card) in table_cards(&part(&schedule, Part::Tables)) {
        let up = |tables| (table + tables - 1) % 8 + 1;
        let moves = [format!("table {}", up(7)), format!("table {} ew", up(1)), "stay".into()];
        assert!(card.usual.into_values().eq(moves));
        let exceptions = card.rounds.iter().flat_map(|(round, line)| {
            line.after.iter().map(move |(_, goes)| format!("{round}: {goes}"))
        });
        assert!(exceptions.eq([format!("4: skip to table {} ew", up(2))]));
    }
    assert!(call(&schedule, 5).starts_with("SKIP: East-West go up two tables."));
}

#[test]
fn switches_make_no_exceptions_in_a_howell() {
    let howell = Setup { rounds: Some(9), ..Setup::of(Family::Howell, 7) }.schedule().unwrap();
    let cards = table_cards(&part(&howell, Part::Tables));
    let lines = || cards.values().flat_map(|card| card.rounds.values());
    assert!(lines().any(|line| line.switched));
    assert!(lines().flat_map(|line| &line.after).all(|(who, _)| who == "boards"));
}

#[test]
fn switches_are_announced_in_words_that_fit() {
    let switched = |family, tables| {
        let switching = Switching::Rounds(vec![Round(3)]);
        Setup { switching, ..Setup::of(family, tables) }.schedule().unwrap()
    };
    let (mitchell, howell) = (switched(Family::Mitchell, 7), switched(Family::Howell, 4));
    assert_eq!(call(&mitchell, 3), "SWITCH at every table: the stationary pairs play East-West.");
    assert_eq!(call(&mitchell, 4), "Arrows back to normal.");
    let (_, table) = howell.stationary().next().unwrap();
    assert_eq!(call(&howell, 3), format!("SWITCH at table {table} only: pair 8 plays East-West."));

    let setup = Setup { rounds: Some(7), ..Setup::of(Family::Howell, 4) };
    let mut rows: Vec<_> = setup.schedule().unwrap().rows().cloned().collect();
    let row = rows.iter_mut().find(|row| row.round == Round(3) && row.table != table).unwrap();
    (row.north_south, row.east_west) = (row.east_west, row.north_south);
    let turned = Schedule::from_rows("", rows, None, 1.try_into().unwrap()).unwrap();
    assert!(
        call(&turned, 3).ends_with("the two pairs play the other way, as the table card shows.")
    );
}

#[test]
fn csv_keeps_the_switches_of_a_hesitation_and_a_weave() {
    for (family, tables) in [(Family::Hesitation, 7), (Family::DoubleWeave, 8)] {
        let switching = Switching::Rounds(vec![Round(7)]);
        let schedule = Setup { switching, ..Setup::of(family, tables) }.schedule().unwrap();
        let switches = |schedule| {
            let cards = table_cards(&part(schedule, Part::Tables));
            Vec::from_iter(
                cards.values().flat_map(|card| card.rounds.values().map(|at| at.switched)),
            )
        };
        assert!(switches(&schedule).contains(&true));
        assert_eq!(switches(&through(Format::Csv, &schedule)), switches(&schedule));
    }
}

#[test]
fn any_boards_no_boards_and_no_first_rounds() {
    let schedule = csv(
        "3,1,1,1,1,2 3,1,1,1,9,10 3,2,2,2,3,4,4 4,1,1,2,, 4,2,2,1,5,6 4,3,3,3,1,2 5,2,2,3,9,10",
    );
    follow_the_cards(&schedule);
    assert_every_play_is_listed(&schedule);
    let cards = table_cards(&part(&schedule, Part::Tables));
    assert!(cards[&1].rounds.keys().eq(&[3, 4, 5]));
    assert!(cards[&1].rounds.values().map(|at| &at.boards).eq(["1-2, 9-10", "NO PLAY", "EMPTY"]));
    assert_eq!(cards[&2].rounds[&3].during, ["Leave out board 4."]);
    assert_eq!(cards[&1].board_goes(1, 3, 2), Some((4, vec![3])));
    assert_eq!(cards[&1].board_goes(1, 3, 9), Some((5, vec![2])));
}

#[test]
fn a_long_evening_continues_on_further_pages() {
    let schedule = Setup { boards_per_round: Some(2), ..Setup::of(Family::Mitchell, 41) };
    let schedule = schedule.schedule().unwrap();
    assert_eq!(part(&schedule, Part::Tables).matches("<h2>Table 1</h2>").count(), 2);
    follow_the_cards(&schedule);
    assert_every_play_is_listed(&schedule);
}

#[test]
fn an_unplayable_schedule_is_an_error() {
    let (replay, mut out) = (csv("1,1,1,1,1,3 2,1,1,2,1,3"), Vec::new());
    let error = Pack::new(&replay).write(&mut out).unwrap_err();
    assert!(matches!(error, PrintError::Unsound(Unsound::Fault(_))) && out.is_empty());
}

#[test]
fn titles_and_the_words_of_a_file_stay_text() {
    let script = "</title><script>alert(1)</script>";
    let mut json = Vec::new();
    Format::Json.write(&usual(Family::DoubleWeave, 8), &mut json).unwrap();
    let json = String::from_utf8(json).unwrap().replace("the boards cross", script);
    let schedule = Format::Json.read(&json.replace("who start", script), "").unwrap();
    let html = html(Pack { title: script, ..Pack::new(&schedule) });
    assert!(call(&schedule, 5).contains("alert(1)") && !html.contains("<script"));
}

#[test]
fn a_web_is_printed_as_it_was_planned() {
    for (pairs, copies, sharing) in [(30, 2, 2), (38, 2, 6), (38, 3, 0), (60, 3, 4), (60, 4, 0)] {
        let wishes = Wishes { boards: 26..=26, copies, ..Wishes::new(pairs) };
        let plans = plan(&wishes).unwrap();
        let is_it = |at: &&Plan| at.family == Family::Web;
        let plan = plans.iter().find(is_it).unwrap();
        let html = html(Pack::new(&plan.schedule));
        let laid_out = room(&html).unwrap().boards.into_keys().map(|(_, copy)| copy).max();
        assert_eq!(laid_out, Some(copies.into()));
        assert_eq!(html.matches("Share boards with table ").count(), sharing);
        assert!(!html.contains("with tables") && !html.contains("Share with"));
        assert_eq!(plan.trade_offs.concat().contains("No tables share"), sharing == 0);
    }
}

#[test]
fn only_what_changed_is_printed_again() {
    let schedule = usual(Family::Mitchell, 7);
    let after = |incidents| {
        let mishap = Mishap { max_changes: Changes::None, ..Mishap::new(Round(2), incidents) };
        repair(&schedule, &mishap).unwrap().evening
    };
    for quiet in [&schedule, &after(Vec::new())] {
        let html = html(Pack { changed_only: true, parts: &[Part::Pairs], ..Pack::new(quiet) });
        assert!(html.contains("No card has changed.") && !html.contains("<h2>"));
        assert!(!Pack::new(quiet).has_changes());
    }

    // NS1 and EW1 have board 19 to come: in round 7 at table 1, and in round 4 at table 4.
    let played = [1, 2, 3, 19].map(Board).to_vec();
    let evening = after(vec![Incident::Played(Round(1), Table(1), played)]);
    let html = changed(&evening);
    assert!(html.contains(
        "Replace table cards 1 and 4; the cards of NS pairs 1 and 4 and EW pairs 1 and 2; travellers for boards 19-21."
    ));
    let cards = table_cards(&html);
    let marked = cards.iter().flat_map(|(&table, card)| {
        let lines = card.rounds.iter().filter(|(_, line)| line.changed);
        lines.map(move |(&round, line)| (table, round, line.during.concat()))
    });
    assert!(marked.eq([(1, 7), (4, 4)].map(|at| (at.0, at.1, "Leave out board 19.".to_owned()))));
    assert_eq!(call(&evening, 4), "Table 4 leaves out board 19.");
}
