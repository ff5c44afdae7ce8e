use std::io::Write;

use cli_support::{ReportFormat, Result, Stdout, write_json};
use mitchell_director::{Balance, Fairness, balance};

use crate::movement::{Source, unsound};

/// Measure how fairly a movement compares its pairs
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    source: Source,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let schedule = self.source.schedule()?;
        let figures @ Balance { sd, qc, qf } = balance(&schedule).map_err(unsound)?;
        if self.format == ReportFormat::Json {
            return Ok(write_json(out, &figures)?);
        }
        writeln!(out, "sd {sd:.4}  Qc {qc:.2}  Qf {qf:.2}")?;
        let meaning = match figures.fairness() {
            _ if !schedule.has_one_winner() => {
                "These figures judge a single ranking, but this movement has two winners; try --winners 1"
            }
            Fairness::Perfect => "Every two pairs are compared as evenly as can be",
            Fairness::Good => {
                "Pairs are compared almost evenly (Qf 100 is perfect), so one ranking is fair"
            }
            Fairness::Reasonable => {
                "Some pairs are compared more than others (Qf 100 is perfect), but one ranking is reasonable"
            }
            Fairness::Meaningless => "Too little is played to compare any two pairs",
            Fairness::Poor => {
                "Pairs are compared unevenly (Qf 100 is perfect), so one ranking depends much on who sits where"
            }
        };
        Ok(writeln!(out, "{meaning}.")?)
    }
}
