use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use cli_support::{Failure, ReportFormat, Result, Stdout, write_json};
use mitchell_director::{Findings, check};
use serde::Serialize;

use crate::file::FileOptions;

/// How many errors or warnings the text shows for one movement.
const SHOWN: usize = 5;

/// Check every movement in a file for replays and double bookings
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A CSV or EBUScore file of up to 16 MiB (64 KiB a line of CSV), or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: FileOptions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Serialize)]
struct Report {
    entry: u64,
    name: String,
    tables: u64,
    rounds: u64,
    winners: u8,
    #[serde(flatten)]
    findings: Findings,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let reports = self.options.read(&self.file, |entry, schedule| Report {
            entry,
            name: schedule.name().to_owned(),
            tables: schedule.tables(),
            rounds: schedule.rounds(),
            winners: if schedule.has_one_winner() { 1 } else { 2 },
            findings: check(&schedule),
        })?;
        let faulty: Vec<_> =
            reports.iter().filter(|report| !report.findings.errors.is_empty()).collect();
        if self.format == ReportFormat::Json {
            write_json(out, &reports)?;
        } else {
            reports.iter().try_for_each(|report| write_report(out, report))?;
            if reports.len() > 1 {
                writeln!(
                    out,
                    "\n{} movements checked, {} with errors",
                    reports.len(),
                    faulty.len()
                )?;
                faulty
                    .iter()
                    .try_for_each(|report| writeln!(out, "  {}. {}", report.entry, report.name))?;
            }
        }
        if faulty.is_empty() { Ok(()) } else { Err(Failure::Fault) }
    }
}

fn write_report(out: &mut Stdout, report: &Report) -> io::Result<()> {
    let Report {
        entry,
        name,
        tables,
        rounds,
        winners,
        findings: Findings { errors, warnings, missing_skip },
    } = report;
    writeln!(out, "{entry}. {name}: {}", if errors.is_empty() { "ok" } else { "ERRORS" })?;
    let numbering =
        if *winners == 1 { "all pairs numbered together" } else { "NS and EW numbered separately" };
    writeln!(out, "  tables: {tables}, rounds: {rounds}, {numbering}")?;
    if let (Some(round), Some(first)) = (missing_skip, errors.first()) {
        writeln!(
            out,
            "  error: the skip is missing. If East-West skip a table after round {round}, nobody replays a board"
        )?;
        writeln!(out, "  without it there are {} replays; the first: {first}", errors.len())?;
    } else {
        write_some(out, "error", errors)?;
    }
    write_some(out, "warning", warnings)
}

fn write_some(out: &mut Stdout, kind: &str, findings: &[impl Display]) -> io::Result<()> {
    findings.iter().take(SHOWN).try_for_each(|finding| writeln!(out, "  {kind}: {finding}"))?;
    match findings.len().saturating_sub(SHOWN) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more; --format json lists every {kind}"),
    }
}
