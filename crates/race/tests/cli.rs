//! The program, from outside.

#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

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
        "odds --points 3,4",
        "play --players 2 --seed 1 --odds",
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
        ("solve --rules overshoot=stop", "halve, bounce or win"),
        ("simulate --rules all", "expected original"),
        ("compare --rules original --rules collision=knock", "original is given twice"),
        ("play --games 10", "--odds"),
        ("odds", "--points"),
        ("odds --points 5,5", "seats 1 and 2 have the same points"),
        ("odds --points 64,5", "seat 1 has 64 points"),
        ("odds --points 5,64", "seat 2 has 64 points"),
        ("odds --points -5,6", "without a sign"),
        ("odds --points 5,6 --grounded 2", "grounded but has points"),
        ("odds --points 5,0 --grounded 2 --rules original", "takes collision=ground"),
        ("odds --points 5,0 --grounded 3", "--grounded: there is no seat 3"),
        ("odds --points 5,0 --thrower 0", "--thrower: there is no seat 0"),
        ("odds --points 5,0 --balances -1", "--balances needs a number for each player: 2, not 1"),
        ("odds --points 5,0 --balances 0,1", "not the thrower"),
        ("odds --points 5,0 --names A,B,C", "--points needs a number for each player: 3, not 2"),
        ("odds --points 5,0 --dice -", "cannot be used with"),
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

#[test]
fn a_named_rule_set_is_the_same_however_it_is_spelt() {
    for command in ["play --seed 2", "simulate --seed 2 --games 1e3"] {
        for (name, list) in
            [("original", "collision=knock"), ("doubles-to-restart", "doubles=extra")]
        {
            assert_eq!(
                stdout(&format!("{command} --rules {list}")),
                stdout(&format!("{command} --rules {name}"))
            );
        }
    }
}

#[test]
fn compare_takes_any_rule_sets() {
    let bounce = "overshoot=bounce,collision=ground,doubles=extra";
    let alone = json(&format!("simulate --seed 5 --games 1e3 --rules {bounce}"));
    let pair = json("compare --seed 5 --games 1e3 --rules overshoot=bounce");
    assert_eq!(pair[bounce], alone);
    assert!(pair["doubles-to-restart"].is_object());
    assert!(pair["mean_throws_difference"]["high"].as_f64().unwrap() < 0.0);

    let all = json("compare --seed 5 --games 1e3 --rules all");
    let all = all["rule_sets"].as_array().unwrap();
    assert!(all.len() == 18 && all.is_sorted_by_key(|row| row["gap"]["value"].as_f64()));
    assert_eq!(all.iter().find(|row| row["rules"] == bounce).unwrap()["wins"], alone["wins"]);
}

fn numbers(list: &serde_json::Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn odds_are_the_known_ones() {
    for line in include_str!("data/odds.tsv").lines().filter(|line| line.starts_with("--")) {
        let row: Vec<_> = line.split('\t').collect();
        let (odds, error) = (json(&format!("odds {} --seed 1", row[0])), row[2].parse().unwrap());
        let chances = numbers(&odds["win_probability"]);
        let known: Vec<f64> = row[1].split(',').map(|chance| chance.parse().unwrap()).collect();
        assert_eq!(chances.len(), known.len());
        assert!(
            chances.iter().zip(known).all(|(ours, known)| (ours - known).abs() < error),
            "{line}"
        );
        if chances.len() <= 3 {
            assert_eq!((odds["method"].as_str(), odds.get("low")), (Some("exact"), None));
        } else {
            assert_eq!(odds["method"], "simulated");
            assert!(numbers(&odds["low"]) < chances && chances < numbers(&odds["high"]));
        }
    }
}

#[test]
fn recorded_throws_give_the_odds_of_their_position() {
    let by_dice = run("odds --dice - --players 2 --first 2 --format json", "3 4\n6 1\n");
    let by_points = stdout("odds --points 7,0 --grounded 2 --balances 0,-1 --format json");
    assert_eq!(by_dice.stdout, by_points);
    assert!(run("odds --dice -", DICE).stdout.contains("100.000000%"));
}

#[test]
fn odds_follow_every_throw_and_change_nothing_else() {
    let shown = run("play --dice - --odds --games 100 --seed 1", DICE).stdout;
    let (odds, events): (Vec<_>, Vec<_>) = shown.lines().partition(|line| line.contains("odds:"));
    assert_eq!((odds.len(), events), (DICE.lines().count(), GAME.lines().collect()));

    let seeded = stdout("play --players 2 --seed 3 --odds --format jsonl");
    let events = seeded.split_inclusive('\n').filter(|line| !line.contains("odds"));
    assert_eq!(String::from_iter(events), stdout("play --players 2 --seed 3 --format jsonl"));
}

#[test]
fn each_line_is_answered_before_the_next_is_typed() {
    let mut command = harness::command("play --players 2 --target 12 --dice - --odds");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(keyboard, "3 4").unwrap();
    assert_eq!(screen.next().unwrap(), "   1/Ned/7/7");
    assert!(screen.next().unwrap().starts_with("     odds: Ned "));
    writeln!(keyboard, "6 6").unwrap();
    assert_eq!(screen.last().unwrap(), "     odds: Ned 0.0%, Zed 100.0%");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_plot_that_cannot_be_written_fails_before_the_work() {
    let dir = tempfile::tempdir().unwrap();
    for command in ["simulate", "compare", "play --seed 1"] {
        let failed =
            run(&format!("{command} --games 1e15 --plot {}/no/x.svg", dir.path().display()), "");
        assert_eq!((failed.status, failed.stdout.as_str()), (1, ""), "{command}");
        assert!(failed.stderr.contains("cannot write"), "{}", failed.stderr);
    }
}

#[test]
fn the_plot_of_a_game_spares_its_dice_and_outlives_a_closed_pipe() {
    let dir = tempfile::tempdir().unwrap();
    let [dice, svg] = ["dice.txt", "odds.svg"].map(|name| dir.path().join(name));
    std::fs::write(&dice, "3 4\n").unwrap();
    let play = format!("play --players 2 --dice {} --plot", dice.display());
    assert_refused(&format!("{play} {}", dice.display()), "", "also the input");
    assert_eq!(std::fs::read_to_string(&dice).unwrap(), "3 4\n");

    // An unfinished game is drawn as far as it went.
    assert_eq!(harness::into_closed_pipe(&format!("{play} {}", svg.display()), "").status, 1);
    assert!(std::fs::read_to_string(&svg).unwrap().contains("Chance of winning, exact\n"));
    stdout(&format!("--names Ann,Bo --target 15 --seed 44 --plot {}", svg.display()));
    assert!(std::fs::read_to_string(&svg).unwrap().contains("Bo wins on throw 5"));
}

#[test]
fn odds_show_the_position_after_any_skips() {
    let skipping = stdout("odds --points 57,30 --balances=-1,0");
    assert_eq!(skipping, stdout("odds --points 57,30 --thrower 2"));
}

#[test]
fn a_plot_never_replaces_the_report() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut command =
        harness::command(&format!("simulate --games 10 --plot {}", file.path().display()));
    assert!(command.stdout(file.reopen().unwrap()).status().unwrap().success());
    let both = std::fs::read_to_string(file.path()).unwrap();
    assert!(both.starts_with("5 players to 64") && both.trim_end().ends_with("</svg>"), "{both}");
}
