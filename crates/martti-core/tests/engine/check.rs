use martti_core::ViolationKind::*;
use martti_core::{
    Call, CheckError, Checker, Format, Player, Reasons, Turn, Verdict, ViolationKind,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::model::{self, game};
use crate::render::render;

fn check(text: &str, players: Option<u64>) -> Result<Verdict, CheckError> {
    let mut checker = Checker::new(players.map(game));
    if checker.read(text.as_bytes()).is_break() {
        assert!(checker.read(b"P: 1 \"1\"\n").is_break());
    }
    checker.finish()
}

/// The line, turn, kind and loser.
fn fault(text: &str) -> (u64, u64, ViolationKind, Option<Player>) {
    match check(text, None) {
        Ok(Verdict::Broken { line, violation }) => {
            (line, violation.turn(), violation.kind(), violation.loser())
        }
        other => panic!("no violation: {other:?}"),
    }
}

/// 200 turns for five players, by a program with its own idea of the rules.
fn solution(turns: u64, shouts: fn(u64) -> bool, reverses: fn(u64) -> bool) -> String {
    let (mut text, mut seat, mut step) = ("nPlayers: 5 nRounds: 200\n".to_owned(), 0, 1);
    for number in 1..=turns {
        let call = if shouts(number) { Call::Shout } else { Call::Number(number) };
        text += &format!("P: {} \"{call}\"\n", seat + 1);
        step = if reverses(number) { 5 - step } else { step };
        seat = (seat + step) % 5;
    }
    text
}

#[test]
fn the_mistakes_of_public_solutions_are_caught() {
    fn shouts(n: u64) -> bool {
        Reasons::of(n).any()
    }
    fn reverses(n: u64) -> bool {
        n < 100 && n.is_multiple_of(11) || n == 111
    }
    assert_eq!(check(&solution(200, shouts, reverses), None), Ok(Verdict::Flawless { turns: 200 }));
    for (text, turn, kind) in [
        (solution(200, |n| n != 77 && shouts(n), reverses), 77, MissedShout),
        (solution(200, shouts, |n| n != 111 && reverses(n)), 112, OutOfTurn),
        (solution(200, shouts, |n| n == 121 || reverses(n)), 122, OutOfTurn),
        (solution(200, shouts, |n| n == 11), 23, OutOfTurn),
        (solution(201, shouts, reverses), 201, WrongLength),
    ] {
        let found = fault(&text);
        assert_eq!((found.0, found.1, found.2), (turn + 1, turn, kind));
    }
}

#[test]
fn unjudgeable_transcripts_name_their_cause() {
    let header = "nPlayers: 5 nRounds: 9\n";
    for bad in [
        "P: 2 \"2",
        "P: 2 \"\"",
        "P: 2 \"2\" x",
        "P“ 2 \"2\"",
        "P: 2 \"18446744073709551616\"",
        "$",
        header,
    ] {
        assert_eq!(
            check(&format!("{header}P: 1 \"1\"\n{bad}"), None),
            Err(CheckError::Unreadable { line: 3, format: Format::Text })
        );
    }
    assert_eq!(check(header, None), Err(CheckError::NoTurns));
    assert_eq!(check("hello", Some(5)), Err(CheckError::NoTurns));
    assert_eq!(check("nPlayers: 0 nRounds: 9", None), Err(CheckError::NoPlayers(1)));
    assert_eq!(
        check(header, Some(4)),
        Err(CheckError::OtherPlayers { line: 1, found: 5, expected: 4 })
    );
    assert_eq!(check("\nP: 1 \"1\"", None), Err(CheckError::NoHeader(2)));
    assert_eq!(check("\nP: 1 \"1\"", Some(5)), Ok(Verdict::Flawless { turns: 1 }));
}

#[test]
fn an_unreadable_line_is_shown_one_that_would_do() {
    for format in [Format::Text, Format::Csv, Format::Jsonl] {
        let message = CheckError::Unreadable { line: 3, format }.to_string();
        let line = model::line(game(5).turn(7).unwrap(), format);
        assert!(message.ends_with(line.trim_end()), "{message}");
    }
}

#[test]
fn a_game_of_no_turns_is_over_before_the_first() {
    assert_eq!(fault("nPlayers: 5 nRounds: 0\nP: 1 1"), (2, 1, WrongLength, Some(Player(1))));
}

#[test]
fn spacing_and_case_change_nothing() {
    let clean = render(5, 1, 20, Format::Text, 4096);
    for text in [
        format!("> martti 5 20\n{clean}\n \n"),
        format!("```text\n{clean}```\n"),
        clean.to_uppercase(),
        clean.trim_end().replace('\n', "\r\n"),
        format!("$ martti\n{clean}").replace('\n', "\r"),
        clean.replace(' ', "\t  ").replace('\n', " \n\n  "),
        clean.replace(' ', "\u{a0}"),
        clean.replace(": ", ":"),
        clean.replace(" \"", " “").replace('"', "”"),
    ] {
        assert_eq!(check(&text, Some(5)), Ok(Verdict::Flawless { turns: 20 }), "{text}");
    }
}

#[test]
fn typed_calls() {
    for text in ["m", " M ", "martti", "MARTTI  suosalo", "Martti Suosalo!", "“Martti!”"] {
        assert_eq!(text.parse(), Ok(Call::Shout));
    }
    for text in ["8", "8.", "8 !", "\"8\","] {
        assert_eq!(text.parse(), Ok(Call::Number(8)));
    }
    for text in ["", "1 2", "-1", "mm", "1.000", ".8", "!"] {
        assert!(text.parse::<Call>().is_err());
    }
}

#[test]
fn violations_say_what_was_right() {
    let clean = render(5, 1, 7, Format::Text, 4096);
    for (from, to, message) in [
        ("P: 3", "P: 4", "player 4 spoke, but turn 3 is player 3's"),
        ("\"3\"", "\"4\"", "player 3 said \"4\" instead of \"3\""),
        (
            "Martti Suosalo",
            "7",
            "player 2 said \"7\" instead of \"Martti Suosalo\": 7 is divisible",
        ),
        (
            "\"3\"",
            "\"Martti Suosalo\"",
            "player 3 said \"Martti Suosalo\" instead of \"3\": 3 is not",
        ),
        (": 7", ": 6", "player 2 spoke after the last turn, 6"),
        (": 7", ": 8", "the game stops before turn 8 of 8"),
    ] {
        let Ok(Verdict::Broken { violation, .. }) = check(&clean.replace(from, to), None) else {
            panic!("{to}")
        };
        assert!(violation.to_string().starts_with(message), "{violation}");
    }
}

#[test]
fn turns_need_no_quotes() {
    let text = "P: 1 1\nP: 2 2\nP: 3 3\nP: 4 '4'\nP: 5 5.\nP: 1 6\nP: 2 \"Martti Suosalo!\"\n";
    assert_eq!(check(text, Some(5)), Ok(Verdict::Flawless { turns: 7 }));
}

#[test]
fn what_is_nearly_a_turn_or_a_header_is_not_passed_over() {
    let check = |first| check(&format!("\n{first}\nP: 1 \"1\"\n"), Some(5));
    for turn in ["P; 1 \"1\"", "P: 1", "p: l \"1\"", "P 1 one", "O: 1 \"1\"", "Player 1: 1"] {
        assert_eq!(
            check(turn),
            Err(CheckError::Unreadable { line: 2, format: Format::Text }),
            "{turn}"
        );
    }
    assert_eq!(
        check("{\"turn\":1}"),
        Err(CheckError::Unreadable { line: 2, format: Format::Jsonl })
    );
    for header in [
        "nPlayers: 5 nRonds: 20",
        "Players: 5 nRounds: 20",
        "nPlyers: 5 nRonds: 20",
        "nPlayers: five",
        "Players: 5",
        "Players: 5, turns: 20",
        "$ martti 5 20 nPlayers: 5 nRounds: 20",
        "player,turn,call",
    ] {
        assert_eq!(check(header), Err(CheckError::BadHeader(2)), "{header}");
    }
    for title in [
        "> marttiSuosalo.exe 5 20",
        "$ play --players 5 --rounds 20",
        "Party at Aino's, 5 players",
        "Players: Aino, Bo",
        "Round 2",
        "Whose turn is it?",
        "2026-01-04 19:30",
        "sep=;",
    ] {
        assert_eq!(check(title), Ok(Verdict::Flawless { turns: 1 }), "{title}");
    }
}

#[test]
fn nobody_drinks_for_turns_that_were_taken_for_a_title() {
    let unreadable = Err(CheckError::Unreadable { line: 2, format: Format::Text });
    assert_eq!(check("Aino: one\nBo: two\n\nP: 3 3", Some(5)), unreadable);
    assert_eq!(fault("Friday\nnPlayers: 5 nRounds: 9\nP: 2 2"), (3, 1, OutOfTurn, Some(Player(2))));
    assert!(matches!(check("Friday\nP: 2 1", Some(5)), Ok(Verdict::Broken { line: 2, .. })));
}

#[test]
fn tables_are_read_as_other_programs_save_them() {
    let (csv, json) = (render(5, 1, 20, Format::Csv, 99), render(5, 1, 20, Format::Jsonl, 99));
    let quoted = csv.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\"")));
    for text in [
        csv.replace(',', ";"),
        csv.replace(',', "\t"),
        csv.replace(',', " \t"),
        csv.replace('\n', ",,\n,,,,\n"),
        csv.replace("turn,player,call", "Friday,,"),
        quoted.collect(),
        json.replace(':', ": ").replace(',', ", "),
        json.replace(",\"reverses\":false", ""),
        json.replace(",\"reverses\":true", "")
            .replace("{\"turn\":11", "{\"reverses\":true,\"turn\":11"),
    ] {
        assert_eq!(check(&text, Some(5)), Ok(Verdict::Flawless { turns: 20 }), "{text}");
    }

    assert_eq!(check(&csv, None), Err(CheckError::NoPlayersGiven(2)));
    let wrong = |line, turn, field| Err(CheckError::WrongField { line, turn, field });
    assert_eq!(check(&csv.replace("\n7,", "\n8,"), Some(5)), wrong(8, 7, "turn"));
    assert_eq!(check(&json.replace("s\":true", "s\":false"), Some(5)), wrong(11, 11, "reverses"));
    let twice = json.replace("{\"turn\":2,", "{\"turn\":3,\"turn\":2,");
    assert_eq!(
        check(&twice, Some(5)),
        Err(CheckError::Unreadable { line: 2, format: Format::Jsonl })
    );
}

#[test]
fn a_long_line_must_come_whole() {
    let mut checker = Checker::new(Some(game(2)));
    _ = checker.read(format!("P: 1 1\n{:300}P: 2 2", "").as_bytes());
    assert_eq!(checker.finish(), Ok(Verdict::Flawless { turns: 2 }));
    _ = checker.read(b"0\n");
    assert_eq!(checker.finish(), Err(CheckError::SplitLine(2)));

    let mut checker = Checker::new(Some(game(2)));
    _ = checker.read(b"P: 1 1\nP:");
    _ = checker.read(format!("{:300}2 2\n", "").as_bytes());
    assert_eq!(checker.finish(), Err(CheckError::SplitLine(2)));
}

#[test]
fn a_late_start_must_be_announced() {
    let late = Err(CheckError::OtherStart { line: 2, found: 6, expected: 1 });
    assert_eq!(check(&render(5, 6, 9, Format::Csv, 99), Some(5)), late);
    let mut checker = Checker::starting_at(None, 10);
    _ = checker.read(render(5, 6, 9, Format::Text, 99).as_bytes());
    assert_eq!(checker.finish(), Err(CheckError::EndsBeforeStart { line: 1, last: 9, first: 10 }));
}

/// Damages our own transcript at byte `at`. In bulk it must be judged as it is a line at a time.
fn assert_bulk_equals_lines(
    (players, first, more, format): (u64, u64, u64, Format),
    ending: &str,
    (at, damage): (Index, &str),
    piece: usize,
) {
    let last = first.saturating_add(more);
    let mut text = render(players, first, last, format, 4096).replace('\n', ending);
    let judge = |text: &str, piece| {
        let mut checker = Checker::starting_at(Some(game(players)), first);
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        _ = lines.chunks(piece).try_for_each(|lines| checker.read(lines.concat().as_bytes()));
        (checker.finish(), checker.lines())
    };
    let lines = text.matches(ending).count() as u64;
    assert_eq!(judge(&text, piece), (Ok(Verdict::Flawless { turns: last }), lines));
    let at = at.index(text.len());
    match damage {
        "cut" => text.truncate(at),
        "twice" => text.push_str(&model::line(game(players).turn(last).unwrap(), format)),
        "blank" => text.insert(text[..at].rfind('\n').map_or(0, |end| end + 1), '\n'),
        _ => text.replace_range(at..=at, damage),
    }
    assert_eq!(judge(&text, piece), judge(&text, 1));

    let mut checker = Checker::starting_at(Some(game(players)), first);
    _ = text.as_bytes().chunks(piece).try_for_each(|bytes| checker.read(bytes));
    assert_eq!(checker.finish(), judge(&text, 1).0, "cut anywhere");
}

fn assert_corruption_is_named(players: u64, length: u64, at: Index, change: u64, how: u8) {
    let mut turns: Vec<Turn> = game(players).turns(..=length).collect();
    let turn = at.get_mut(&mut turns);
    let Turn { number, player, call, .. } = *turn;
    let expected = match how {
        0 => {
            turn.player.0 ^= change;
            (number + 1, number, OutOfTurn, Some(turn.player))
        }
        1 => {
            turn.call = Call::Number(number ^ change);
            (number + 1, number, WrongNumber, Some(player))
        }
        2 if call == Call::Shout => {
            turn.call = Call::Number(number);
            (number + 1, number, MissedShout, Some(player))
        }
        2 => {
            turn.call = Call::Shout;
            (number + 1, number, NeedlessShout, Some(player))
        }
        3 => {
            let extra = *turn;
            turns.push(extra);
            (length + 2, length + 1, WrongLength, Some(player))
        }
        _ => {
            turns.pop();
            (length, length, WrongLength, None)
        }
    };
    let lines: String = turns.iter().map(|&turn| model::line(turn, Format::Text)).collect();
    assert_eq!(fault(&format!("nPlayers: {players} nRounds: {length}\n{lines}")), expected);
}

proptest! {
    #[test]
    fn bulk_changes_no_verdict(
        transcript in (model::players(), model::start(), prop_oneof![0..6000_u64, 0..50_000_u64], model::formats()),
        ending in select(&["\n", "\r\n", "\r", " \n"]),
        damage in (any::<Index>(), select(&["cut", "twice", "blank", "", "1", "8", " ", "\n"])),
        piece in prop_oneof![2..400_usize, 400..9000_usize],
    ) {
        assert_bulk_equals_lines(transcript, ending, damage, piece);
    }

    #[test]
    fn any_single_corruption_is_named(
        players in model::players(), length in 2..4000_u64, at: Index, change in 1..=u64::MAX, how in 0..5_u8,
    ) {
        assert_corruption_is_named(players, length, at, change, how);
    }
}
