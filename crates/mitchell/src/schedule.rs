use std::io::Write;

use cli_support::{Failure, Result, Stdout, count, note};
use mitchell_core::{Board, Pair, Table};
use mitchell_director::formats::{Format, WriteError};
use mitchell_director::{Excerpt, Selection, Warning, check};

use crate::movement::Source;
use crate::parse::format;

/// Show a movement as a grid, or write it for another program
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Only this pair: NS3 or EW3, or with one winner its number
    #[arg(long, group = "only")]
    pair: Option<Pair>,
    /// Only this table
    #[arg(long, value_parser = count::<u64>, group = "only")]
    table: Option<u64>,
    /// Only this board
    #[arg(long, value_parser = count::<u64>, group = "only")]
    board: Option<u64>,
    /// The form of the schedule; json keeps everything
    #[arg(long, default_value_t = Format::Text, value_parser = format(|_| true))]
    format: Format,
    #[command(flatten)]
    source: Source,
}

pub fn unwritten(error: WriteError) -> Failure {
    match error {
        WriteError::Io(error) => error.into(),
        _ => Failure::usage(error),
    }
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let timetable = self.source.timetable()?;
        let selection = match (self.pair, self.table, self.board) {
            (Some(pair), ..) => Selection::Pair(pair),
            (_, Some(table), _) => Selection::Table(Table(table)),
            (.., Some(board)) => Selection::Board(Board(board)),
            _ => Selection::All,
        };
        let excerpt = Excerpt::from(&timetable).only(selection).map_err(Failure::usage)?;
        self.format.write(excerpt, out).map_err(unwritten)?;

        let Ok(schedule) = timetable.schedule() else { return Ok(()) };
        out.flush()?;
        let findings = check(schedule);
        if let Some(fault) = findings.errors.first() {
            note(format_args!(
                "warning: this movement cannot be played: {fault}. `mitchell check` tells more"
            ));
        }
        for warning in &findings.warnings {
            if let Warning::Rematch { pairs, .. } = warning
                && pairs.iter().any(|pair| schedule.rovers().contains(pair))
            {
                note(format_args!("note: rematch: {warning}"));
            }
        }
        Ok(())
    }
}
