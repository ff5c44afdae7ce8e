//! The program, from outside.

#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use std::io::Write;
use std::process::Stdio;

use harness::{assert_refused, json, run, stdout};
use serde_json::{Value, json};

#[test]
fn examples_in_the_docs() {
    harness::assert_examples_hold();
}

#[test]
fn closed_pipe_and_full_disk() {
    harness::assert_failed_writes_are_handled(&["5 1", "5 1e19", "at 5 7", "tally 5 20", "play 5"]);
}

#[test]
fn the_original_sample() {
    assert_eq!(stdout("7 30"), include_str!("../../martti-core/tests/data/sample-7-30.txt"));
}

#[test]
fn bad_arguments_are_refused() {
    for (args, cause) in [
        ("", "Usage"),
        ("5", "<TURNS>"),
        ("0 20", "must be from 1 to"),
        ("5 -3", "without a sign"),
        ("5 2.5", "whole number"),
        ("5 2e19", "18446744073709551615"),
        ("5 20 --from 21", "from 1 to 20"),
        ("at 5 0", "must be from 1 to"),
        ("tally 10001 5", "from 1 to 10000"),
        ("play 5 --seat 6", "from 1 to 5"),
        ("check missing.txt", "missing.txt"),
        ("chek f", "similar subcommand exists: 'check'"),
        ("taly 5 20", "'tally'"),
        ("five 20", "whole number"),
    ] {
        assert_refused(args, "", cause);
    }
}

#[test]
fn json_agrees_with_the_stream() {
    let line = stdout("5 77 --from 77 --format jsonl");
    assert_eq!(json("at 5 77"), serde_json::from_str::<Value>(&line).unwrap());
    let players =
        json!([{"player": 1, "turns": 4, "shouts": 1}, {"player": 2, "turns": 3, "shouts": 0}]);
    assert_eq!(json("tally 2 7"), json!({"turns": 7, "shouts": 1, "players": players}));
}

#[test]
fn check_reports_through_its_status() {
    let transcript = stdout("5 1e4");
    let saved = format!("\u{feff}> martti 5 1e4\n{transcript}").replace('\n', "\r\n");
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = run("check - --format json", utf16);
    assert_eq!((clean.status, clean.stdout.trim()), (0, r#"{"violation":null}"#));

    let broken = run("check - --format json", transcript.replace("\"12\"", "\"13\""));
    let found = r#"{"violation":{"line":13,"turn":12,"player":5,"kind":"wrong-number"}}"#;
    assert_eq!((broken.status, broken.stdout.trim()), (1, found));

    assert_refused("check -", &transcript.replace("\"12\"", "twelve"), "standard input: line 13");
    assert_refused("check -", "P: 1 \"1\"", "--players");
}

#[test]
fn check_reads_all_that_we_print() {
    for format in ["text", "csv", "jsonl"] {
        for from in ["1", "6"] {
            let transcript = stdout(&format!("5 2e4 --from {from} --format {format}"));
            let checked = run(&format!("check - --players 5 --from {from}"), &transcript);
            assert_eq!(checked.stdout, "Flawless up to turn 20000. Nobody drinks.\n");
        }
    }
    assert_refused("check -", &stdout("5 9 --format csv"), "give --players");
    assert_refused("check - --players 5", &stdout("5 9 --from 6 --format csv"), "give --from 6");
    assert!(run("check -", stdout("5 9 --from 6")).stderr.contains("give --from"));
    assert_refused("check - --players 5", "P; 1 \"1\"\nP: 2 \"2\"", "line 1: expected a turn");
    let endless = format!("{}{}", stdout("5 1e4"), "x".repeat(1 << 17));
    assert_refused("check -", &endless, "line 10002: longer than the limit");
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    for (args, input, status) in [
        ("check - --players 5", "P: 2 1", 1),
        ("check - --players 5 --format json", "P: 1 2", 1),
        ("check - --players 5", "P: 1 1", 0),
        ("play 5", "1\n5\n", 1),
    ] {
        assert_eq!(harness::into_closed_pipe(args, input).status, status, "{args}");
    }
}

#[cfg(unix)]
#[test]
fn non_blocking_streams_lose_nothing() {
    use std::io::Read;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let pair = || {
        let (ours, theirs) = UnixStream::pair().unwrap();
        theirs.set_nonblocking(true).unwrap();
        (ours, OwnedFd::from(theirs))
    };
    let ((mut from_printer, output), (mut to_checker, input)) = (pair(), pair());
    let mut printer = harness::command("5 2e5").stdout(output).spawn().unwrap();
    let checker = harness::command("check -").stdin(input).stdout(Stdio::piped()).spawn().unwrap();
    // Small pieces keep the one stream full and the other empty.
    let mut piece = [0; 200];
    while let read @ 1.. = from_printer.read(&mut piece).unwrap() {
        to_checker.write_all(&piece[..read]).unwrap();
    }
    drop(to_checker);
    assert!(printer.wait().unwrap().success());
    assert!(checker.wait_with_output().unwrap().stdout.starts_with(b"Flawless up to turn 200000."));
}

#[test]
fn practice_comes_round_to_a_far_seat_at_once() {
    let far = run("play 1e6 --seat 5e5", "m\n").stdout;
    assert!(far.contains("(The others play turns 1 to 1712106, and then:)\n"), "{far}");
    assert!(far.ends_with("You got 1 call right.\n") && far.lines().count() < 20, "{far}");
    assert!(run("play 1e18 --seat 5e17", "").stdout.lines().count() < 20);
    assert!(stdout("play 18e18 --seat 9e18").contains("before it comes round to you"));
}

#[test]
fn practice_ends_at_a_mistake_or_the_end_of_input() {
    let left = run("play 5 --seat 2", " 2 \n\nwhat?\n Martti Suosalo!\n");
    assert_eq!(left.status, 0);
    assert!(left.stdout.contains("Player 1: 6\nYou: \nYou: what?\nTry again"), "{}", left.stdout);
    assert!(left.stdout.ends_with("Player 3: Martti Suosalo\nYou: \nYou got 2 calls right.\n"));

    let lost = run("play 5 --seat 2", "2\n7\n15\n");
    assert_eq!(lost.status, 1);
    assert!(lost.stdout.contains("7 is divisible by 7"));
    assert!(lost.stdout.ends_with("You got 1 call right.\n"));
}

#[test]
fn practice_answers_without_waiting_for_more_input() {
    let mut child =
        harness::command("play 2").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"m\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
