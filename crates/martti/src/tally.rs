use std::io::Write;
use std::num::NonZeroU64;

use cli_support::{Failure, Result, Stdout, count_in, positive, write_json};
use martti_core::{Game, Player, Tally};
use serde::Serialize;

/// Count each player's turns and shouts, at once for any number of turns
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// How many players sit in the ring, up to 10,000
    #[arg(value_parser = |text: &str| count_in(text, 1..=10_000))]
    players: u64,
    /// The last turn to count
    #[arg(value_parser = positive)]
    turns: NonZeroU64,
    /// The form of the table
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Serialize)]
struct Report {
    turns: u64,
    shouts: u64,
    players: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    player: Player,
    #[serde(flatten)]
    tally: Tally,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let game = Game::new(self.players).map_err(Failure::usage)?;
        let turns = self.turns.get();
        let mut tallies = vec![Tally::default(); self.players as usize];
        let mut scratch = vec![0; tallies.len() * Tally::SCRATCH];
        game.tally(..=turns, &mut tallies, &mut scratch).map_err(Failure::usage)?;

        let shouts = tallies.iter().map(|tally| tally.shouts).sum();
        let players =
            (1..).map(Player).zip(tallies).map(|(player, tally)| Row { player, tally }).collect();
        match self.format {
            Format::Json => write_json(out, &Report { turns, shouts, players })?,
            Format::Csv => {
                writeln!(out, "player,turns,shouts")?;
                for Row { player, tally } in players {
                    writeln!(out, "{player},{},{}", tally.turns, tally.shouts)?;
                }
            }
            Format::Text => {
                let width = turns.to_string().len().max("Shouts".len());
                writeln!(out, "Player  {:>width$}  {:>width$}", "Turns", "Shouts")?;
                for Row { player, tally } in players {
                    writeln!(
                        out,
                        "{player:>6}  {:>width$}  {:>width$}",
                        tally.turns, tally.shouts
                    )?;
                }
                writeln!(out, " Total  {turns:>width$}  {shouts:>width$}")?;
            }
        }
        Ok(())
    }
}
