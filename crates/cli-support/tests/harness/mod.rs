//! Runs a program as a user would. The tests of all three programs include this file.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const NAME: &str = env!("CARGO_PKG_NAME");
const PROGRAM: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn command(args: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args.split_whitespace()).stdin(Stdio::null());
    command
}

pub fn run(args: &str, stdin: impl AsRef<[u8]>) -> Run {
    run_into(Stdio::piped(), args, stdin)
}

/// A run whose standard output nobody reads any more.
pub fn into_closed_pipe(args: &str, stdin: impl AsRef<[u8]>) -> Run {
    let (_, writer) = std::io::pipe().unwrap();
    run_into(writer.into(), args, stdin)
}

fn run_into(stdout: Stdio, args: &str, stdin: impl AsRef<[u8]>) -> Run {
    let mut command = command(args);
    command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program that has seen enough stops reading.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    child.wait_with_output().unwrap().into()
}

/// The output of a run that succeeds.
#[track_caller]
pub fn stdout(args: &str) -> String {
    let run = run(args, "");
    assert_eq!(run.status, 0, "{args}: {}", run.stderr);
    run.stdout
}

#[track_caller]
pub fn json(args: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(&format!("{args} --format json"))).unwrap()
}

#[track_caller]
pub fn assert_refused(args: &str, stdin: &str, cause: &str) {
    let Run { status, stdout, stderr } = run(args, stdin);
    assert_eq!((status, stdout.as_str()), (2, ""), "{args}: {stderr}");
    assert!(stderr.contains(cause), "{args}: {stderr}");
}

/// Checks that each command stops quietly at a closed pipe, and reports a full disk.
pub fn assert_failed_writes_are_handled(commands: &[&str]) {
    for args in commands.iter().chain(&["--help", "--version", "completions bash"]) {
        let closed = into_closed_pipe(args, "");
        assert_eq!((closed.status, closed.stderr.as_str()), (0, ""), "{args}");

        if cfg!(target_os = "linux") {
            let disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
            let full = Run::from(command(args).stdout(disk).output().unwrap());
            assert_eq!(full.status, 1, "{args}");
            assert!(full.stderr.contains("No space left"), "{args}: {}", full.stderr);
        }
    }
}

/// Runs this program's `console` examples in the READMEs and the manual.
pub fn assert_examples_hold() {
    let cases = trycmd::TestCases::new();
    for other in ["martti", "race", "mitchell"] {
        cases.register_bin(other, trycmd::schema::Bin::Ignore);
    }
    cases.register_bin(NAME, std::path::Path::new(PROGRAM));
    cases.case("README.md").case("../../README.md").case(format!("../../docs/{NAME}*.md"));
}
