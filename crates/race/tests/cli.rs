//! The program, from outside.

#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use harness::{assert_refused, json, run, stdout};

const DICE: &str = include_str!("../../race-core/tests/data/doubles-to-restart.dice");
const GAME: &str = include_str!("../../race-core/tests/data/doubles-to-restart.txt");

#[test]
fn examples_in_the_docs() {
    harness::assert_examples_hold();
}

#[test]
fn closed_pipe_and_full_disk() {
    harness::assert_failed_writes_are_handled(&[
        "--seed 1",
        "play --seed 1 --target 1e4 --format jsonl",
        "simulate --games 10",
        "compare --games 1 --format json",
        "solve --players 1",
    ]);
}

#[test]
fn bad_arguments_are_refused() {
    for (args, cause) in [
        ("--players 0", "from 1 to 64"),
        ("play --target 11", "from 12 to 10000"),
        ("play --first 6", "the seats are 1 to 5"),
        ("play --names A,A", "are the same"),
        ("simulate --names A,,B", "name 2 is empty"),
        ("play --names A --players 2", "cannot be used with"),
        ("play --dice - --seed 1", "cannot be used with"),
        ("simulate --games 0", "must be from 1"),
        ("simulate --threads -1", "without a sign"),
        ("simulate --plot -", "needs a file"),
        ("solve", "race simulate"),
    ] {
        assert_refused(args, "", cause);
    }
    assert_refused("play --dice -", "3 4\n\n3 7\n", "line 3");
}

#[test]
fn recorded_dice() {
    let saved = run(
        "play --dice -",
        format!("\u{feff}{}", DICE.replace(' ', ";").replace('\n', "\r\n;\r\n")),
    );
    assert_eq!((saved.status, saved.stdout.as_str(), saved.stderr.as_str()), (0, GAME, ""));

    let long = run("play --dice -", format!("{DICE}1 1\n"));
    assert_eq!((long.status, long.stdout.as_str()), (0, GAME));
    assert!(long.stderr.contains("1 of the 66 throws"));

    let short = run("play --dice - --first 2", "1 2\n");
    assert_eq!((short.status, short.stdout.as_str()), (1, "   1/Zed/3/3\n"));
    assert!(short.stderr.contains("throw 2"));
}

#[test]
fn a_drawn_seed_is_shown_and_replays() {
    let drawn = run("", "");
    let seed: u32 = drawn.stderr.trim().strip_prefix("seed: ").unwrap().parse().unwrap();
    assert_eq!(stdout(&format!("play --seed {seed}")), drawn.stdout);
}

#[test]
fn the_longest_game_replays_by_the_command_shown() {
    let args = "simulate --seed 3 --games 2e4 --players 7 --target 300 --rules original";
    let report = stdout(args);
    let events = stdout(&format!("{} --format jsonl", report.split_once(": race ").unwrap().1));
    assert_eq!(json(args)["longest"]["throws"], events.matches(r#""event":"throw""#).count());
}

#[test]
fn compare_holds_both_simulations_and_draws_them() {
    let dir = tempfile::tempdir().unwrap();
    let svg = dir.path().join("plot.svg");
    let both = json(&format!("compare --seed 5 --games 1e4 --plot {}", svg.display()));
    for rules in ["original", "doubles-to-restart"] {
        assert_eq!(both[rules], json(&format!("simulate --seed 5 --games 1e4 --rules {rules}")));
        assert!(std::fs::read_to_string(&svg).unwrap().contains(rules));
    }
    assert!(
        stdout("compare --players 1 --games 100").contains("The change in length is within noise")
    );
}
