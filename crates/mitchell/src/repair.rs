use std::io::Write;

use cli_support::{Failure, Result, Stdout, count, note, write_json};
use mitchell_core::{Board, Round, Table};
use mitchell_director::{Incident, Mishap, RepairError, Unsound, repair};
use serde_json::json;

use crate::movement::{Source, unplayable};
use crate::parse::{range, round};

/// Work out what a mistake at the table costs, and the smallest fix
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("incident").required(true).multiple(true))]
#[command(after_help = "\
Examples:
  mitchell repair 11 --rounds 9 --after 4 --played 4:1:13-15
  mitchell repair 12 --rounds 9 --after 6 --skipped-after none")]
pub struct Args {
    /// The last round that is over
    #[arg(long, value_name = "ROUND", value_parser = round)]
    after: Round,
    /// A table played these boards, as in 2:4:16-18 or 2:4:14,15,17
    #[arg(long, value_name = "ROUND:TABLE:BOARDS", value_parser = played, group = "incident")]
    played: Vec<Incident>,
    /// A pair changed places with the one due at this table, as in 3:5:EW7
    #[arg(long, value_name = "ROUND:TABLE:PAIR", value_parser = seated, group = "incident")]
    seated: Vec<Incident>,
    /// When East-West really skipped, if not as scheduled
    #[arg(long, value_name = "ROUND|none", value_parser = skipped, group = "incident")]
    skipped_after: Vec<Incident>,
    /// How many table-rounds the fix may give other boards, up to 20
    #[arg(long, value_name = "N", default_value = "4", value_parser = count::<u32>)]
    max_changes: u32,
    /// The form of the answer; csv gives the remaining rounds as amended
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

type Parsed<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn place(text: &str) -> Parsed<(Round, Table, &str)> {
    match text.split(':').collect::<Vec<_>>()[..] {
        [when, table, what] => Ok((round(when)?, Table(count(table)?), what)),
        _ => Err("expected three parts with colons between them".into()),
    }
}

fn played(text: &str) -> Parsed<Incident> {
    let (round, table, list) = place(text)?;
    let mut boards = Vec::new();
    for part in list.split(',') {
        let run = range(part)?;
        if run.is_empty() || run.end() - run.start() >= 1000 {
            return Err(format!("{part} is no run of boards that a table could play").into());
        }
        boards.extend(run.map(|board| Board(board.into())));
    }
    Ok(Incident::Played(round, table, boards))
}

fn seated(text: &str) -> Parsed<Incident> {
    let (round, table, pair) = place(text)?;
    Ok(Incident::Seated(round, table, pair.parse()?))
}

fn skipped(text: &str) -> Parsed<Incident> {
    Ok(Incident::SkippedAfter(if text.eq_ignore_ascii_case("none") {
        None
    } else {
        Some(round(text)?)
    }))
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { after, played, seated, skipped_after, max_changes, format, mut source } = self;
        let mishap = Mishap {
            after,
            incidents: [played, seated, skipped_after].concat(),
            copies: source.take_copies(),
            max_changes,
        };
        let fix = repair(&source.schedule()?, &mishap).map_err(|error| match error {
            RepairError::Unsound(Unsound::Fault(_)) => unplayable(error),
            _ => Failure::usage(error),
        })?;
        match format {
            Format::Text => write!(out, "{fix}")?,
            Format::Json => {
                let report = json!({
                    "replays": fix.replays,
                    "casualties": fix.casualties,
                    "proposal": {
                        "lost_boards": fix.lost_boards(),
                        "changes": fix.changes,
                        "losses": fix.losses,
                        "rematches": fix.rematches,
                        "optimal": fix.is_optimal,
                    },
                });
                write_json(out, &report)?;
            }
            Format::Csv => {
                fix.write_csv(out)?;
                if !fix.is_optimal {
                    note("note: the search was cut short, so a better fix may exist");
                }
            }
        }
        Ok(())
    }
}
