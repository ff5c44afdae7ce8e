//! The `mitchell` program: duplicate-bridge movements.

mod balance;
mod check;
mod file;
mod incident;
mod movement;
mod parse;

mod plan;

mod print;

mod repair;

mod schedule;
mod who;

use std::process::ExitCode;

use clap::Parser;
use cli_support::Completions;

/// Plans, prints, checks and repairs duplicate-bridge movements.
///
/// A movement says which pairs and boards meet at each table in each round, so that nobody plays a
/// board twice.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  mitchell plan 17 --winners 1       17 pairs came: what should they play?
  mitchell schedule 8                The whole movement, as a grid
  mitchell who 8 5 12                Who plays board 12 in round 5, at 8 tables?

who and schedule take up to 4294967295 tables. Switches, rovers, files and the other commands \
take up to 100 tables, 100 rounds and 36 boards a round, and files of up to 16 MiB.")]
enum Cli {
    Plan(plan::Args),
    Schedule(schedule::Args),
    Print(print::Args),
    Who(who::Args),
    Check(check::Args),
    Balance(balance::Args),
    Repair(repair::Args),
    Completions(Completions),
}

fn main() -> ExitCode {
    cli_support::run(|cli, out| match cli {
        Cli::Plan(args) => args.run(out),
        Cli::Schedule(args) => args.run(out),
        Cli::Print(args) => args.run(out),
        Cli::Who(args) => args.run(out),
        Cli::Check(args) => args.run(out),
        Cli::Balance(args) => args.run(out),
        Cli::Repair(args) => args.run(out),
        Cli::Completions(args) => args.run::<Cli>(out),
    })
}
