//! These forms are stored data: every later version must load them.

use std::fmt::Debug;

use martti_core::{
    Call, Direction, Format, Game, Player, Reasons, Referee, Tally, Turn, Verdict, Violation,
    ViolationKind,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::{self, game};

const TURN: &str = r#"{"turn":11,"player":1,"shout":false,"reverses":true}"#;
const LIVE_TURN: &str =
    r#"{"turn":7,"player":2,"shout":true,"reverses":false,"direction":"anticlockwise"}"#;
const REFEREE: &str = r#"{"game":{"players":3},"length":9,"accepted":6,"player":2,"direction":"anticlockwise","opening":true}"#;
const SLIP: &str = r#"{"slip":{"player":0,"call":{"number":11},"due":{"turn":11,"player":1,"shout":false,"reverses":true}}}"#;
const TOO_SHORT: &str =
    r#"{"too-short":{"due":{"turn":11,"player":1,"shout":false,"reverses":true},"length":11}}"#;

#[track_caller]
fn assert_stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn the_forms_are_pinned() {
    let due = game(5).turn(11).unwrap();
    let referee =
        Referee::new(game(3), Some(9)).starting_at(7, Player(2), Direction::Anticlockwise).unwrap();
    assert_stored(game(5), r#"{"players":5}"#);
    assert_stored(Player(2), "2");
    assert_stored([Call::Number(8), Call::Shout], r#"[{"number":8},"shout"]"#);
    assert_stored([Format::Text, Format::Csv, Format::Jsonl], r#"["text","csv","jsonl"]"#);
    assert_stored(Reasons::of(14), r#"{"multiple":true,"digit":false,"digit_sum":false}"#);
    assert_stored(Tally { turns: 4, shouts: 4 }, r#"{"turns":4,"shouts":4}"#);
    assert_stored(ViolationKind::OutOfTurn, r#""out-of-turn""#);
    assert_stored(due, TURN);
    assert_stored(referee.due().unwrap(), LIVE_TURN);
    assert_stored(referee, REFEREE);
    assert_stored(Violation::Slip { player: Player(0), call: due.call, due }, SLIP);
    assert_stored(Violation::TooShort { due, length: 11 }, TOO_SHORT);
    assert_stored(Verdict::Flawless { turns: 3 }, r#"{"flawless":{"turns":3}}"#);
    assert_stored(
        Verdict::Broken { line: 5, violation: Violation::TooLong { player: Player(4), length: 3 } },
        r#"{"broken":{"line":5,"violation":{"too-long":{"player":4,"length":3}}}}"#,
    );
}

#[test]
fn what_no_game_could_hold_is_refused() {
    fn refused<T: DeserializeOwned>(json: &str) -> bool {
        serde_json::from_str::<T>(json).is_err()
    }
    assert!(refused::<Game>(r#"{"players":0}"#));
    assert!(refused::<Player>("0"));
    assert!(refused::<Tally>(r#"{"turns":4,"shouts":5}"#));
    assert!(refused::<Violation>(&SLIP.replace(":0", ":1")));
    assert!(refused::<Violation>(&TOO_SHORT.replace("h\":11", "h\":10")));
    assert!(refused::<Referee>(&REFEREE.replace(":6", ":10")));
    assert!(!refused::<Referee>(&REFEREE.replace(":6", ":9")));
}

/// `json` with some of its numbers and flags replaced.
fn altered(json: &str, changes: &[(Index, u64)]) -> String {
    let mut parts: Vec<String> = json.split_inclusive([':', ',', '}']).map(String::from).collect();
    for (at, value) in changes {
        let part = at.get_mut(&mut parts);
        let (old, end) = part.split_at(part.len() - 1);
        *part = match old {
            "true" => format!("false{end}"),
            "false" => format!("true{end}"),
            _ if old.parse::<u64>().is_ok() => format!("{value}{end}"),
            _ => continue,
        };
    }
    parts.concat()
}

fn assert_by_the_rules(turn: Turn) {
    let arriving = if turn.reverses { turn.direction.reversed() } else { turn.direction };
    assert!(turn.number > 0 && turn.player.0 > 0);
    assert_eq!(turn, model::turn(turn.number, turn.player.0, arriving));
}

fn assert_whatever_loads_is_sound(changes: &[(Index, u64)]) {
    for json in [TURN, LIVE_TURN] {
        serde_json::from_str(&altered(json, changes)).into_iter().for_each(assert_by_the_rules);
    }
    for json in [SLIP, TOO_SHORT] {
        if let Ok(violation) = serde_json::from_str::<Violation>(&altered(json, changes)) {
            assert_by_the_rules(violation.due().unwrap());
            assert_stored(violation, &altered(json, changes));
        }
    }
    if let Ok(mut referee) = serde_json::from_str::<Referee>(&altered(REFEREE, changes)) {
        for _ in 0..20 {
            _ = (referee.join(Player(1)), referee.leave(Player(2)));
            assert_stored(referee.clone(), &serde_json::to_string(&referee).unwrap());
            let Some(due) = referee.due() else { return assert_eq!(referee.finish(), Ok(())) };
            assert_by_the_rules(due);
            assert!(due.player.0 <= referee.game().players());
            assert!(referee.length().is_none_or(|length| due.number <= length));
            assert_stored(due, &serde_json::to_string(&due).unwrap());
            referee.hear(due.player, due.call).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn altered_json_is_refused_or_sound(changes in prop::collection::vec(
        (any::<Index>(), prop_oneof![0..25_u64, model::start(), select(&[0, u64::MAX - 1, u64::MAX])]), 1..12,
    )) {
        assert_whatever_loads_is_sound(&changes);
    }
}
