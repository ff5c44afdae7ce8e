//! The `race` program: a two-dice race with collisions.

mod chances;
mod compare;
mod odds;
mod options;
mod play;
mod progress;
mod report;
mod simulate;
mod solve;
mod throws;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use cli_support::Completions;

/// Plays, simulates and solves a two-dice race with collisions.
///
/// Players add up their throws to reach the target exactly; overshooting halves their points. Doubles
/// earn a turn. Landing on another player knocks them back to zero, where they must roll doubles to
/// move again. With no command, race plays one game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "\
Examples:
  race --names Ann,Bo --seed 7       One game, the same every time
  race compare --plot rule.svg       What does the doubles rule change?
  race compare --rules all           Which house rules are fairest?
  race solve --players 2             Exact chances
  race odds --points 57,30,12        Who will win from here?
  race --players 3 --dice - --odds   Follow a game on a real board

Counts may be written 1000000, 1_000_000 or 1e6.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print the transcript of one game
    Play(play::Args),
    Simulate(simulate::Args),
    Compare(compare::Args),
    Solve(solve::Args),
    Odds(odds::Args),
    Completions(Completions),
}

fn main() -> ExitCode {
    cli_support::run(|cli: Cli, out| match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => args.run(out),
        Command::Simulate(args) => args.run(out),
        Command::Compare(args) => args.run(out),
        Command::Solve(args) => args.run(out),
        Command::Odds(args) => args.run(out),
        Command::Completions(args) => args.run::<Cli>(out),
    })
}
