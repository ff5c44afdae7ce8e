//! Times the three programs beside `seq` and `yes`, and prints the tables of `docs/performance.md`.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
const PIPED_BYTES: usize = 4 << 30;

fn spawn(line: &str, stdout: Stdio) -> Child {
    let mut words = line.split_whitespace();
    let name = words.next().unwrap();
    let ours = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join(name);
    let mut command = if ours.exists() { Command::new(ours) } else { Command::new(name) };
    command.args(words).stdout(stdout).stderr(Stdio::null()).spawn().expect(line)
}

fn best_seconds(run: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(time).fold(f64::INFINITY, f64::min)
}

fn seconds(line: &str) -> f64 {
    best_seconds(|| assert!(spawn(line, Stdio::null()).wait().unwrap().success(), "{line}"))
}

/// Reads up to `limit` bytes of a command's output as `cat` would, and counts them.
fn drain(line: &str, limit: usize) -> usize {
    let mut child = spawn(line, Stdio::piped());
    let (mut pipe, mut buffer, mut bytes) = (child.stdout.take().unwrap(), vec![0; 128 << 10], 0);
    while bytes < limit
        && let read @ 1.. = pipe.read(&mut buffer).unwrap()
    {
        bytes += read;
    }
    drop(pipe);
    child.wait().unwrap();
    bytes
}

/// The first command is the baseline.
fn compare(heading: &str, bytes_a_second: impl Fn(&str) -> f64, lines: &[&str]) {
    println!("\n| {heading} | GB/s | Against the first |\n| --- | --- | --- |");
    let mut baseline = None;
    for line in lines {
        let speed = bytes_a_second(line);
        let ratio = speed / *baseline.get_or_insert(speed);
        println!("| `{line}` | {:.1} | {ratio:.1}× |", speed / 1e9);
    }
}

fn main() -> io::Result<()> {
    // Any other arguments are meant for criterion.
    if !std::env::args().skip(1).eq(["--bench"]) {
        return Ok(());
    }
    assert!(Command::new(env!("CARGO")).args(["build", "--release"]).status()?.success());

    compare(
        "To `/dev/null`",
        |line| drain(line, usize::MAX) as f64 / seconds(line),
        &[
            "seq 1 200000000",
            "martti 5 1e9",
            "martti 12 3e8",
            "martti 1500 3e8",
            "martti 1e18 3e8",
            "martti 5 1.0000000003e18 --from 1e18",
            "martti 5 3e8 --format csv",
            "martti 5 1e8 --format jsonl",
            "mitchell schedule 3001 --format csv",
            "mitchell schedule 3000 --movement web --rounds 2001 --format csv",
            "mitchell schedule 3001 --format json",
        ],
    );
    compare(
        "Into a pipe",
        |line| PIPED_BYTES as f64 / best_seconds(|| _ = drain(line, PIPED_BYTES)),
        &["yes", "martti 5 1e9"],
    );

    println!("\n| Command | Seconds |\n| --- | --- |");
    for line in [
        "martti tally 10 18446744073709551615",
        "martti tally 10000 18446744073709551615",
        "race simulate --games 10",
        "race simulate --games 2e7 --threads 1 --rules original",
        "race simulate --games 2e7 --threads 2 --rules original",
        "race simulate --games 2e7 --threads 1",
        "race solve --players 3",
        "mitchell plan 79 --winners 1 --copies 2",
        "mitchell print 40 --winners 1 -o -",
        "mitchell balance 40 --switch best",
    ] {
        println!("| `{line}` | {:.3} |", seconds(line));
    }
    Ok(())
}
