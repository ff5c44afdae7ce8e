//! The `martti` program: the Martti Suosalo counting game.

mod at;
mod check;
mod play;
mod tally;
mod transcript;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use cli_support::Completions;

/// Plays the Martti Suosalo counting game without a mistake.
///
/// Players in a ring count from 1. A number that is divisible by 7, has a digit 7 or has digit sum
/// 7 is replaced by the shout "Martti Suosalo". After 11, 22, … 111, 222, … play changes direction.
/// Whoever slips drinks.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true, allow_negative_numbers = true, max_term_width = 100)]
#[command(after_help = "\
Examples:
  martti 5 20                        Twenty turns for five players
  martti at 5 1e18                   Who calls turn 10^18?
  martti 5 1e6 | martti check -      Referee a transcript
  martti play 5 --seat 2             Practise

Counts may be written 1000000, 1_000_000 or 1e6, and go up to 18446744073709551615.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    transcript: Option<transcript::Args>,
}

#[derive(Subcommand)]
enum Command {
    At(at::Args),
    Tally(tally::Args),
    Check(check::Args),
    Play(play::Args),
    Completions(Completions),
}

fn main() -> ExitCode {
    cli_support::run(|cli: Cli, out| match cli.command {
        None => cli.transcript.map_or(Ok(()), |args| args.run(out)),
        Some(Command::At(args)) => args.run(out),
        Some(Command::Tally(args)) => args.run(out),
        Some(Command::Check(args)) => args.run(out),
        Some(Command::Play(args)) => args.run(out),
        Some(Command::Completions(args)) => args.run::<Cli>(out),
    })
}
