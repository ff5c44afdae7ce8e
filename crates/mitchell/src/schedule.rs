use std::io::ErrorKind;

use cli_support::{Failure, Result, Stdout, count, note};
use mitchell_core::{Board, Pair, Table};
use mitchell_director::{Selection, Timetable, Warning, check, formats};

use crate::movement::Source;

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
    /// The form of the schedule
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Ebuscore,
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
        let rows = timetable.rows(selection).map_err(Failure::usage)?;
        match (self.format, selection) {
            (Format::Text, Selection::All) => formats::write_grid(&timetable, out)?,
            (Format::Text, _) => formats::write_list(&timetable, rows, out)?,
            (Format::Csv, _) => formats::write_csv(rows, out)?,
            (Format::Json, _) => formats::write_json(&timetable, rows, out)?,
            (Format::Ebuscore, Selection::All) => formats::write_ebuscore(&timetable, out)
                .map_err(|error| match error.kind() {
                    ErrorKind::InvalidInput => Failure::usage(error),
                    _ => error.into(),
                })?,
            (Format::Ebuscore, _) => {
                return Err(Failure::usage(
                    "--format ebuscore holds a whole movement: leave out --pair, --table and --board",
                ));
            }
        }

        if let Timetable::Listed(schedule) = &timetable {
            std::io::Write::flush(out)?;
            let findings = check(schedule);
            if let Some(fault) = findings.errors.first() {
                note(format_args!(
                    "warning: this movement cannot be played: {fault}. `mitchell check` tells more"
                ));
            }
            let rematches = findings
                .warnings
                .iter()
                .filter(|warning| matches!(warning, Warning::Rematch { .. }));
            rematches
                .filter(|_| self.source.has_rover())
                .for_each(|rematch| note(format_args!("note: rematch: {rematch}")));
        }
        Ok(())
    }
}
