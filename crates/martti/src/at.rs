use std::io::Write;
use std::num::NonZeroU64;

use cli_support::{Failure, ReportFormat, Result, Stdout, positive, write_json};
use martti_core::{Game, Reasons, Turn};

/// Show who calls what at one turn, and why
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// How many players sit in the ring
    #[arg(value_parser = positive)]
    players: NonZeroU64,
    /// The turn, from 1
    #[arg(value_parser = positive)]
    turn: NonZeroU64,
    /// The form of the answer
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let turn = Game::from(self.players).turn(self.turn.get());
        let turn = turn.ok_or_else(|| Failure::usage("turns count from 1"))?;
        if self.format == ReportFormat::Json {
            return Ok(write_json(out, &turn)?);
        }
        let Turn { number, player, call, reverses, direction } = turn;
        writeln!(out, "Turn {number}: player {player} calls \"{call}\".")?;
        writeln!(out, "{number} {}.", Reasons::of(number))?;
        if reverses {
            writeln!(out, "Its digits are all the same, so play reverses and goes {direction}.")?;
        } else {
            writeln!(out, "Play goes on {direction}.")?;
        }
        Ok(())
    }
}
