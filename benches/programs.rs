//! Times the three programs beside `seq`, `yes` and `cat`, and prints the tables of `docs/performance.md`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
const PIPED_BYTES: usize = 4 << 30;
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn spawn(line: &str, stdout: Stdio) -> Child {
    let mut words = line.split_whitespace();
    let name = words.next().unwrap();
    let ours = Path::new(SCRATCH).with_file_name("release").join(name);
    let mut command = if ours.exists() { Command::new(ours) } else { Command::new(name) };
    command.args(words).current_dir(SCRATCH);
    command.stdout(stdout).stderr(Stdio::null()).spawn().expect(line)
}

fn finish(line: &str, stdout: Stdio) {
    assert!(spawn(line, stdout).wait().unwrap().success(), "{line}");
}

fn discard(line: &str) {
    finish(line, Stdio::null());
}

/// The commands take turns, so that a slow spell of the machine falls on all alike.
fn best_seconds(lines: &[&str], run: impl Fn(&str)) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; lines.len()];
    for _ in 0..RUNS {
        for (line, best) in lines.iter().zip(&mut best) {
            let start = Instant::now();
            run(line);
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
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
fn compare(heading: &str, bytes: impl Fn(&str) -> usize, run: impl Fn(&str), lines: &[&str]) {
    println!("\n| {heading} | GB/s | Against the first |\n| --- | --- | --- |");
    let mut baseline = None;
    for (line, seconds) in lines.iter().zip(best_seconds(lines, run)) {
        let speed = bytes(line) as f64 / seconds;
        let ratio = speed / *baseline.get_or_insert(speed);
        println!("| `{line}` | {:.1} | {ratio:.2}× |", speed / 1e9);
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
        |line| drain(line, usize::MAX),
        discard,
        &[
            "seq 1 200000000",
            "martti 5 1e9",
            "martti 11 3e8",
            "martti 1500 3e8",
            "martti 1e18 3e8",
            "martti 5 1.0000000003e18 --from 1e18",
            "martti 5 3e8 --format csv",
            "martti 5 1e8 --format jsonl",
            "mitchell schedule 2001",
            "mitchell schedule 2000 --movement share-relay",
            "mitchell schedule 3001 --format csv",
            "mitchell schedule 3000 --movement web --rounds 2001 --format csv",
            "mitchell schedule 3001 --format json",
            "mitchell schedule 3001 --format ebuscore",
        ],
    );
    compare(
        "Into a pipe",
        |_| PIPED_BYTES,
        |line| assert!(drain(line, PIPED_BYTES) >= PIPED_BYTES),
        &["yes", "martti 5 1e9", "martti 1500 1e9"],
    );

    let transcript = Path::new(SCRATCH).join("game.txt");
    finish("martti 5 6e7", File::create(&transcript)?.into());
    let bytes = fs::metadata(&transcript)?.len() as usize;
    compare("From the page cache", |_| bytes, discard, &["cat game.txt", "martti check game.txt"]);
    fs::remove_file(transcript)?;

    let lines = [
        "martti tally 10 18446744073709551615",
        "martti tally 10000 18446744073709551615",
        "race simulate --games 10",
        "race simulate --games 2e7 --threads 1 --rules original",
        "race simulate --games 2e7 --threads 2 --rules original",
        "race simulate --games 2e7 --threads 1",
        "race compare --games 1e6 --rules all",
        "race solve --players 3",
        "race odds --points 57,0,33,48,12 --thrower 4 --grounded 2",
        "mitchell plan 28",
        "mitchell plan 79 --winners 1 --copies 2",
        "mitchell print 20 --movement howell --phantom best -o -",
        "mitchell print 40 --winners 1 -o -",
        "mitchell balance 40 --switch best",
        "mitchell repair 20 --movement share-relay --after 5 --relay none --max-changes all",
    ];
    println!("\n| Command | Seconds |\n| --- | --- |");
    for (line, seconds) in lines.iter().zip(best_seconds(&lines, discard)) {
        println!("| `{line}` | {seconds:.3} |");
    }
    Ok(())
}
