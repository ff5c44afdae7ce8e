use std::io::Write;

use cli_support::{Failure, Result, Stdout, count, note};
use mitchell_core::{Board, Round};

use crate::movement::Options;

/// Print the NS and EW pairs who play a board in a round
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    override_usage = "mitchell who [OPTIONS] <TABLES> <ROUND> <BOARD>\n       mitchell who [OPTIONS] --file <FILE> <ROUND> <BOARD>"
)]
pub struct Args {
    /// The number of tables (unless there is a --file), the round, and the board
    #[arg(value_name = "TABLES ROUND BOARD", value_parser = count::<u64>)]
    numbers: Vec<u64>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let (tables, round, board) = match (&self.options.file, &self.numbers[..]) {
            (None, &[tables, round, board]) => {
                let too_many = |_| {
                    Failure::Usage(format!("{tables} tables is past the limit of {}", u32::MAX))
                };
                (Some(tables.try_into().map_err(too_many)?), round, board)
            }
            (Some(_), &[round, board]) => (None, round, board),
            _ => {
                return Err(Failure::usage(
                    "who takes TABLES ROUND BOARD, or --file FILE ROUND BOARD",
                ));
            }
        };
        let timetable = self.options.timetable(tables)?;
        let rows = timetable.who(Round(round), Board(board)).map_err(Failure::usage)?;
        let mut plays = rows.filter_map(|row| row.opponents()).peekable();
        if plays.peek().is_none() {
            note(format_args!("note: nobody plays board {board} in round {round}"));
        }
        Ok(plays.try_for_each(|[ns, ew]| writeln!(out, "{} {}", ns.number, ew.number))?)
    }
}
