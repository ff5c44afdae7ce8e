use martti_core::ViolationKind::*;
use martti_core::{
    Call, CheckError, Checker, Format, Player, Reasons, Referee, Turn, Verdict, ViolationKind,
};
use proptest::prelude::*;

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
            Err(CheckError::Unreadable(3))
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
fn spacing_and_case_change_nothing() {
    let clean = render(5, 1, 20, Format::Text, 4096);
    for text in [
        format!("> martti 5 20\n{clean}\n \n"),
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
fn a_turn_stays_due_until_it_is_called() {
    let mut referee = Referee::new(game(3), Some(1));
    let slip = referee.hear(Player(2), Call::Number(1)).unwrap_err();
    assert_eq!((slip.kind().to_string().as_str(), referee.due()), ("out-of-turn", game(3).turn(1)));
    let turn = referee.hear(Player(1), Call::Number(1)).unwrap();
    assert_eq!((turn.direction.to_string().as_str(), referee.due()), ("clockwise", None));
}

#[test]
fn typed_calls() {
    for text in ["m", " M ", "martti", "MARTTI  suosalo"] {
        assert_eq!(text.parse(), Ok(Call::Shout));
    }
    for text in ["", "1 2", "-1", "mm"] {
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

proptest! {
    #[test]
    fn our_transcripts_are_accepted(players in model::players(), turns in 1..5000_u64) {
        prop_assert_eq!(check(&render(players, 1, turns, Format::Text, 4096), None), Ok(Verdict::Flawless { turns }));
    }

    #[test]
    fn any_single_corruption_is_named(
        players in model::players(), length in 2..1500_u64, at: prop::sample::Index, change in 1..=u64::MAX, how in 0..5,
    ) {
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
        prop_assert_eq!(fault(&format!("nPlayers: {players} nRounds: {length}\n{lines}")), expected);
    }
}
