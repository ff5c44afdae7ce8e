//! The program, from outside.

#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use harness::{assert_refused, json, run, stdout};

const HEADER: &str = "round,table,ns,ew,first_board,last_board";

/// The rows of a file of known answers.
fn known<const N: usize>(tsv: &str) -> impl Iterator<Item = [&str; N]> {
    let rows = tsv.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

#[test]
fn examples_in_the_docs() {
    harness::assert_examples_hold();
}

#[test]
fn closed_pipe_and_full_disk() {
    harness::assert_failed_writes_are_handled(&[
        "who 8 5 12",
        "schedule 4e9",
        "schedule 4e9 --format csv",
        "schedule 4e9 --format json",
        "schedule 4e9 --format ebuscore",
        "schedule 7 --rover",
        "check ../mitchell-director/tests/data/howell.csv",
        "balance 7",
        "plan 17",
        "print 7 -o -",
        "repair 8 --after 4 --skipped-after none",
    ]);
}

#[test]
fn bad_arguments_are_refused() {
    for (args, cause) in [
        ("who 0 1 1", "not 0"),
        ("who 5e9 1 1", "past the limit of 4294967295"),
        ("who 8 8 1", "the rounds are 1 to 7"),
        ("who 8 1 25", "the boards are 1 to 24"),
        ("who 8 1", "TABLES ROUND BOARD"),
        ("schedule -3", "without a sign"),
        ("schedule 7 --movement double-weave", "try 4 or 8"),
        ("schedule 10 --rounds 10", "up to 9, not 10"),
        ("schedule 18 --movement web", "add --rounds"),
        ("schedule 7 --movement hesitation --winners 2", "one winner"),
        ("schedule 7 --rover --phantom NS7", "choose one"),
        ("schedule 7 --winners 2 --switch-rounds 7", "for one winner"),
        ("schedule 101 --winners 1", "--switch none"),
        ("schedule 5 --entry 2", "for a --file"),
        ("schedule 5 --pair 3", "NS3 or EW3"),
        ("print 60 --movement web --rounds 13 --copies 3 -o -", "4 or more copies"),
        ("print 100 --movement hesitation -o -", "try --rounds 100"),
        ("schedule 21 --movement howell", "2 to 20 tables"),
        ("schedule 5 --movement howell --rounds 5", "6 to 9 rounds"),
        ("schedule 5 --movement howell --skip-after 2", "only a mitchell"),
        ("schedule 101 --copies 2", "to lay out copies"),
        ("balance 101", "limit of 100"),
        ("check missing.csv", "cannot open missing.csv"),
        ("check -", "--input-format"),
        ("repair 9 --after 2", "say what went wrong"),
        ("repair 9 --after 2 --late --save movement.csv", "--save writes JSON"),
        ("repair 9 --after 2 --played 3:1:1-3", "round 3 has not been played"),
        ("repair 9 --after 2 --played 2:10:1-3", "no table 10"),
        ("repair 9 --after 2 --played 2:1:28", "no board 28"),
        ("repair 9 --after 2 --seated 2:1:EW10", "EW10"),
    ] {
        assert_refused(args, "", cause);
    }
    assert_refused("check - --input-format csv", &",".repeat(70_000), "line 1: longer than");
    let broken = format!("{HEADER}\n1,1,1,1,1,3\n\n2,x,1,2,4,6\n");
    assert_refused("check - --input-format csv", &broken, "line 4: table");
    assert_refused("check - --input-format ebuscore", "Huge\n1,4000000000,3,3,9,0\n", "line 2");
}

#[test]
fn who_lists_every_table_that_has_the_board() {
    assert_eq!(stdout("who 8 2 4 --movement share-relay"), "1 8\n8 7\n");
    let resting = run("who 8 1 13 --movement share-relay", "");
    assert_eq!((resting.status, resting.stdout.as_str()), (0, ""));
    assert!(resting.stderr.contains("nobody plays board 13"));
}

#[test]
fn a_file_stands_in_for_the_tables() {
    let movement = "8 --movement share-relay --phantom EW3 --switch-rounds 8";
    for format in ["csv", "ebuscore", "json"] {
        let text = stdout(&format!("schedule {movement} --format {format}"));
        let utf16: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (command, rest) in [("who", "8 5"), ("balance", ""), ("schedule", "--format csv")] {
            let read = run(&format!("{command} --file - --input-format {format} {rest}"), &utf16);
            assert_eq!(read.stdout, stdout(&format!("{command} {movement} {rest}")), "{command}");
        }
    }
}

#[test]
fn check_finds_the_one_faulty_entry() {
    let faulty = "Twice\n1,2,6,3,2,0\n1,1,1,1,2,2\n2,2,2,2,1,1\n";
    let file = stdout("schedule 5 --format ebuscore") + faulty;
    let checked = run("check - --input-format ebuscore --format json", &file);
    let report: serde_json::Value = serde_json::from_str(&checked.stdout).unwrap();
    assert_eq!((checked.status, &report[0]["errors"]), (1, &serde_json::json!([])));
    assert_eq!(report[1]["name"], "Twice");
    assert_eq!(report[1]["errors"][0]["kind"], "replay");
    assert_eq!(
        harness::into_closed_pipe("check - --input-format ebuscore", file.repeat(3000)).status,
        1
    );
    assert_eq!(run("check - --input-format ebuscore --entry 1", &file).status, 0);
    assert_refused("balance --file - --input-format ebuscore", &file, "--entry");
}

#[test]
fn balance_reaches_the_published_figures() {
    for [args, measure, value, need, _] in known(include_str!("data/balance.tsv")) {
        let found = json(&format!("balance {args}"))[measure].as_f64().unwrap();
        let published: f64 = value.parse().unwrap();
        // Some of the figures are cut off rather than rounded.
        let (shortfall, unit) =
            if measure == "sd" { (found - published, 1e-4) } else { (published - found, 1e-2) };
        assert!(shortfall < unit && (need == "reach" || shortfall > -unit), "{args}: {found}");
    }
}

#[test]
fn repairs_reach_the_proven_optimum() {
    for [movement, after, incident, casualties, lost] in known(include_str!("data/repairs.tsv")) {
        let report = json(&format!("repair {movement} --after {after} {incident}"));
        let found = report["casualties"].as_array().unwrap();
        let places: Vec<_> =
            found.iter().map(|at| format!("{}:{}", at["round"], at["table"])).collect();
        let found =
            if casualties.contains(':') { places.join(" ") } else { places.len().to_string() };
        assert_eq!(found, casualties, "{movement}");
        assert_eq!(report["proposal"]["lost_boards"].to_string(), lost, "{movement}");
    }
}

#[test]
fn switches_replace_those_of_a_file() {
    let file = stdout("schedule 7 --winners 1 --format csv");
    for options in ["", "--switch none", "--switch-rounds 7", "--switch-rounds 3,4"] {
        let read = run(&format!("balance --file - --input-format csv {options}"), &file);
        assert_eq!(read.stdout, stdout(&format!("balance 7 --winners 1 {options}")), "{options}");
    }
}

#[test]
fn odd_titles_and_padded_quotes_read_back() {
    for title in ["2025 03 14", "1,2,3,4,5,6", "Tuesday"] {
        let csv = format!("{title}\n{HEADER}\n\"1\", \"1\", \"1\", \"1\", \"1\", \"3\"\n");
        let entry = run("schedule --file - --input-format csv --format ebuscore", csv).stdout;
        let read = run("schedule --file - --input-format ebuscore --format csv", entry);
        assert_eq!(read.stdout, format!("{HEADER}\n1,1,1,1,1,3\n"), "{title}: {}", read.stderr);
    }
}

#[test]
fn grid_cells_stay_apart() {
    let grid = stdout("schedule 5 --ew-offset 100000 --switch none --phantom EW5");
    assert!(grid.contains(" 1v100004 "), "{grid}");
}

#[test]
fn one_round_compares_nobody() {
    assert!(stdout("balance 7 --rounds 1 --winners 1").contains("Qf 0.00\nToo little is played"));
}

#[test]
fn replans_reach_the_proven_optimum() {
    for [tables, relay, after, lost] in known(include_str!("data/replans.tsv")) {
        let incident =
            format!("repair {tables} --movement share-relay --relay {relay} --after {after}");
        let replanned = json(&format!("{incident} --max-changes all"));
        assert_eq!(replanned["proposal"]["lost_boards"].to_string(), lost, "{incident}");
        let small = json(&incident);
        let promised = small["replan_loses"].as_u64().unwrap_or(0);
        assert_eq!(promised.to_string(), lost, "{incident}");
    }
}

#[test]
fn every_command_gives_the_same_from_json() {
    for movement in [
        "8 --movement share-relay --rover --winners 1",
        "19 --movement web --rounds 13 --copies 3 --phantom EW4",
        "6 --movement howell --rounds 9 --phantom best",
        "8 --movement double-weave --switch-rounds 3,8",
    ] {
        let file = stdout(&format!("schedule {movement} --format json"));
        for command in [
            "schedule",
            "schedule --format json",
            "balance",
            "print -o -",
            "repair --after 2 --played 1:2:1-3",
        ] {
            let read = run(&format!("{command} --file - --input-format json"), &file);
            assert_eq!(
                read.stdout,
                stdout(&format!("{command} {movement}")),
                "{command} {movement}"
            );
        }
    }
}

#[test]
fn the_rest_of_an_evening_opens_but_cannot_be_repaired() {
    let rest =
        stdout("repair 12 --rounds 9 --after 2 --played 2:7:25-27 --max-changes 0 --format csv");
    assert!(rest.contains("\n3,7,7,5,,,\n"));
    for command in ["check -", "schedule --file -", "print -o - --file -"] {
        assert_eq!(run(&format!("{command} --input-format csv"), &rest).status, 0, "{command}");
    }
    assert_refused(
        "repair --file - --input-format csv --after 4 --played 4:1:13-15",
        &rest,
        "lacks rounds 1-2",
    );
}

#[test]
fn a_saved_evening_records_its_replays_as_history() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("evening.json").display().to_string();
    let recorded =
        json(&format!("repair 8 --after 5 --skipped-after none --max-changes 0 --save {path}"));
    assert_eq!(recorded["proposal"]["changes"], serde_json::json!([]));
    assert!(
        stdout(&format!("check {path}"))
            .contains("past replay: EW1 plays boards 1-3 in round 1 and again in round 5")
    );

    let fixed = json(&format!("repair --file {path} --after 5 --save {path}"));
    assert_eq!(fixed["proposal"]["changes"][0]["kind"], "skip");
    assert_refused(&format!("repair --file {path} --after 4"), "", "saved after round 5");
    stdout(&format!("repair --file {path} --after 6 --played 6:1:16,17 --save {path}"));
    assert_refused(
        &format!("schedule --file {path} --format ebuscore"),
        "",
        "in round 6, table 1 plays boards 16 and 17",
    );
}

#[test]
fn the_json_report_says_what_the_text_does() {
    assert_eq!(json("repair 8 --after 3 --skipped-after 3")["void_skip"], 4);
    let report = json(
        "repair 8 --movement share-relay --winners 1 --after 2 --relay none --left 3 --stop-after 6",
    );
    assert_eq!((&report["stop_after"], &report["left"][0]), (&6.into(), &"3".into()));
    for key in ["arrows", "sit_outs", "layout", "casualties"] {
        assert!(!report[key].as_array().unwrap().is_empty(), "{key}");
    }
}

#[test]
fn files_as_excel_saves_them() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("movement.txt");
    let table = stdout("schedule 5 --format csv").replace(',', "\t").replace('\n', "\r\n");
    std::fs::write(&path, [b"Caf\xe9\t\t\r\n", table.as_bytes()].concat()).unwrap();
    assert!(stdout(&format!("check {}", path.display())).starts_with("1. Café: ok"));
}

#[test]
fn a_rovers_wait_is_written_as_published_entries_do() {
    let entry = stdout("schedule 6 --movement share-relay --rover --format ebuscore");
    let lines: Vec<_> = entry.lines().collect();
    assert!(lines[1] == "1,7,18,3,6,14" && lines[8].starts_with("7,7,0,"), "{entry}");
}
