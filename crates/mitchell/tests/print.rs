//! `mitchell print`, from outside.

#[allow(dead_code, reason = "the other test files use the rest")]
#[path = "../../cli-support/tests/harness/mod.rs"]
mod harness;

use std::fs;

use harness::{assert_refused, run, stdout};

#[test]
fn a_movement_file_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, csv) = (folder.path().join("a.csv"), stdout("schedule 5 --format csv"));
    fs::write(&path, &csv).unwrap();
    let args = format!("print --file {} -o {}/./a.csv", path.display(), folder.path().display());
    assert_refused(&args, "", "a.csv");
    assert_eq!(fs::read_to_string(path).unwrap(), csv);
}

#[test]
fn the_output_is_checked_before_the_movement_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("missing/pack.html");
    let failed = run(&format!("print --file - --input-format csv -o {}", output.display()), "?");
    assert_eq!(failed.status, 1);
    assert!(failed.stderr.contains("cannot write"), "{}", failed.stderr);
}

#[cfg(unix)]
#[test]
fn standard_output_is_appended_to() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "keep\n").unwrap();
    let appending = fs::File::options().append(true).open(&log).unwrap();
    assert!(
        harness::command("print 3 -o /dev/stdout").stdout(appending).status().unwrap().success()
    );
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("keep\n{}", stdout("print 3 -o -")));
}

#[test]
fn an_unplayable_movement_writes_nothing() {
    let replay = "round,table,ns,ew,first_board,last_board\n1,1,1,1,1,3\n2,1,1,2,1,3";
    let failed = run("print --file - --input-format csv -o -", replay);
    assert_eq!((failed.status, failed.stdout.as_str()), (1, ""));
    assert!(failed.stderr.contains("NS1 plays boards 1-3"), "{}", failed.stderr);
}

#[test]
fn json_prints_as_its_options_do() {
    for options in ["7 --rover --winners 1", "5 --movement howell --phantom best"] {
        let json = stdout(&format!("schedule {options} --format json"));
        let read = run("print --file - --input-format json -o -", json);
        assert!(read.stdout == stdout(&format!("print {options} -o -")), "{options}");
    }
}

#[test]
fn paper_and_parts() {
    let html = stdout("print 5 --paper Letter --only pairs,travellers -o -");
    assert!(html.contains("size: letter") && html.contains("<h2>NS5") && html.contains("Board 15"));
    assert!(!html.contains("<h2>Table") && !html.contains("Director"));
    assert_refused("print 5 --paper a3 -o -", "", "a4, letter");
}

#[test]
fn it_says_when_nothing_has_changed() {
    let unchanged = run("print 5 --changed -o -", "");
    assert_eq!(unchanged.status, 0);
    assert!(unchanged.stderr.contains("No card has changed") && !unchanged.stdout.contains("<h2>"));

    let folder = tempfile::tempdir().unwrap();
    let evening = folder.path().join("evening.json").display().to_string();
    stdout(&format!("repair 12 --rounds 9 --after 2 --played 2:7:25-27 --save {evening}"));
    let changed = run(&format!("print --file {evening} --changed --only tables -o -"), "");
    assert_eq!((changed.status, changed.stderr.as_str()), (0, ""));
    assert!(changed.stdout.contains("room for round 3") && changed.stdout.contains("NEW CARD"));
}
