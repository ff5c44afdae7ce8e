//! `mitchell plan`, from outside.

#[expect(dead_code, reason = "the harness serves other tests too")]
#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use harness::{assert_refused, json, stdout};
use mitchell_director::{Schedule, Wishes, plan};
use serde_json::{Value, json};

fn words(args: &Value) -> String {
    serde_json::from_value::<Vec<String>>(args.clone()).unwrap().join(" ")
}

#[test]
fn the_arguments_of_a_plan_make_exactly_that_plan() {
    for (options, wishes) in [
        ("4", Wishes::new(4)),
        ("13", Wishes::new(13)),
        ("15 --boards 28", Wishes { boards: 28..=28, ..Wishes::new(15) }),
        ("11 --stationary 4", Wishes { stationary: 4, ..Wishes::new(11) }),
        ("16 --winners 2 --copies 2", Wishes { two_winners: true, copies: 2, ..Wishes::new(16) }),
        ("21 --winners 1", Wishes { one_winner: true, ..Wishes::new(21) }),
        ("37 --copies 5", Wishes { copies: 5, ..Wishes::new(37) }),
        ("199 --winners 1 --copies 9", Wishes { one_winner: true, copies: 9, ..Wishes::new(199) }),
    ] {
        let (listed, plans) = (json(&format!("plan {options}")), plan(&wishes).unwrap());
        assert_eq!(listed.as_array().unwrap().len(), plans.len());
        for (listed, plan) in listed.as_array().unwrap().iter().zip(plans) {
            let args = words(&listed["args"]);
            let made = json(&format!("schedule {args}"));
            for key in ["tables", "rounds", "boards_per_round", "winners"] {
                assert_eq!(made[key], listed[key], "{args}");
            }
            assert!(serde_json::from_value::<Schedule>(made).unwrap() == plan.schedule, "{args}");
            if !listed["balance"].is_null() {
                assert_eq!(json(&format!("balance {args}")), listed["balance"]);
            }
        }
    }
}

#[test]
fn json_says_what_the_text_says() {
    let (plans, text) = (json("plan 22"), stdout("plan 22"));
    let best = &plans[0];
    assert_eq!((&best["movement"], &best["minutes"]), (&json!("mitchell"), &json!(194)));
    assert_eq!(best["stationary"][10], json!({ "pair": 11, "table": 11 }));
    assert_eq!(words(&best["alternatives"][0]["args"]), "--boards 22");
    let sentences = best["trade_offs"].as_array().unwrap().iter();
    for sentence in
        sentences.chain([&best["if_one_winner"], &best["alternatives"][0]["description"]])
    {
        assert!(text.contains(sentence.as_str().unwrap()), "{sentence}");
    }
}

#[test]
fn a_plan_says_what_would_be_better() {
    for (options, advice) in [
        ("14 --winners 2", "--boards 28: 7-table Mitchell, 7 × 4"),
        ("14 --winners 2", "--winners 1: 7-table Howell"),
        ("60", "--copies 4: 30-table Web"),
    ] {
        assert!(stdout(&format!("plan {options}")).contains(advice), "{options}");
    }
    assert!(!stdout("plan 14").contains("Better"));
}

#[test]
fn impossible_wishes_are_refused() {
    for (options, cause) in [
        ("3", "4 to 200 pairs"),
        ("16 --boards 97", "try 96 or 98"),
        ("16 --boards 27-24", "rising range"),
        ("16 --copies 0", "from 1 to"),
        ("16 --winners 3", "from 1 to 2"),
        ("4 --winners 2", "one winner"),
        ("12 --stationary 7", "at most 6"),
    ] {
        assert_refused(&format!("plan {options}"), "", cause);
    }
}
