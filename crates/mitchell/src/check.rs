use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use cli_support::{Failure, ReportFormat, Result, Stdout};
use mitchell_director::{Findings, Warning, Winners, check};
use serde::Serialize;

use crate::file::FileOptions;

/// How many errors or warnings the text shows for one movement.
const SHOWN: usize = 5;

/// Check every movement in a file for replays and double bookings
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A CSV, JSON or EBUScore file of up to 16 MiB (64 KiB a line of CSV), or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: FileOptions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Serialize)]
struct Report<'a> {
    entry: u64,
    name: &'a str,
    tables: u32,
    rounds: u64,
    winners: Winners,
    #[serde(flatten)]
    findings: Findings,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        out.ignore_closed_pipe();
        let file = self.options.open(&self.file)?;
        // The reports stream, so a broken file has to be refused before the first.
        let count = file.each_entry(|_, _| Ok(()))?;

        let (mut faulty, mut separator) = (Vec::new(), "[");
        file.each_entry(|entry, schedule| {
            let (name, findings) = (schedule.name(), check(&schedule));
            faulty.extend((!findings.errors.is_empty()).then(|| format!("{entry}. {name}")));
            let (tables, rounds, winners) =
                (schedule.tables(), schedule.rounds(), schedule.winners());
            let report = Report { entry, name, tables, rounds, winners, findings };
            Ok(match self.format {
                ReportFormat::Text => write_report(out, &report),
                ReportFormat::Json => write!(out, "{}", std::mem::replace(&mut separator, ","))
                    .and_then(|()| Ok(serde_json::to_writer(&mut *out, &report)?)),
            }?)
        })?;

        if self.format == ReportFormat::Json {
            writeln!(out, "]")?;
        } else if count > 1 {
            writeln!(out, "\n{count} movements checked, {} with errors", faulty.len())?;
            faulty.iter().try_for_each(|movement| writeln!(out, "  {movement}"))?;
        }
        if faulty.is_empty() { Ok(()) } else { Err(Failure::Fault) }
    }
}

fn write_report(out: &mut Stdout, report: &Report) -> io::Result<()> {
    let Report { entry, name, tables, rounds, winners, findings } = report;
    let Findings { errors, warnings, missing_skip, history, .. } = findings;
    writeln!(out, "{entry}. {name}: {}", if errors.is_empty() { "ok" } else { "ERRORS" })?;
    let numbering = match winners {
        Winners::One => "all pairs numbered together",
        Winners::Two => "NS and EW numbered separately",
    };
    writeln!(out, "  tables: {tables}, rounds: {rounds}, {numbering}")?;
    if let (Some(round), Some(first)) = (missing_skip, errors.first()) {
        writeln!(
            out,
            "  error: the skip is missing. If East-West skip a table after round {round}, nobody replays a board"
        )?;
        writeln!(out, "  without it there are {} replays; the first: {first}", errors.len())?;
    } else {
        write_some(out, "error", errors.iter())?;
    }
    write_some(out, "past replay", history.iter())?;
    let advised = warnings.iter().map(|warning| match warning {
        Warning::WaitingTable { phantom } => format!("{warning}: give --phantom {phantom}"),
        _ => warning.to_string(),
    });
    write_some(out, "warning", advised)
}

fn write_some(
    out: &mut Stdout,
    kind: &str,
    mut findings: impl ExactSizeIterator<Item: Display>,
) -> io::Result<()> {
    findings.by_ref().take(SHOWN).try_for_each(|finding| writeln!(out, "  {kind}: {finding}"))?;
    match findings.len() {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more; --format json lists every {kind}"),
    }
}
