use std::io::Write;

use cli_support::{Failure, ReportFormat, Result, Stdout, write_json};
use race_analysis::Solution;
use serde_json::json;

use crate::options::{Race, RuleSet};
use crate::progress::Progress;
use crate::report;

/// Work out exact win chances and mean length, for up to three players
///
/// The limits are one player to 10,000, two to 1,000 and three to 100, so --players or --names is
/// needed.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSet,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let settings = self.race.settings(self.rules.rules)?;
        let Solution { win_probability, mean_throws } =
            race_analysis::solve(settings, Progress::of_shares()).map_err(|error| {
                Failure::Usage(format!(
                    "{error}. Lower --players or --target, or use `race simulate`"
                ))
            })?;

        if self.format == ReportFormat::Json {
            return Ok(write_json(
                out,
                &json!({ "win_probability": win_probability, "mean_throws": mean_throws }),
            )?);
        }
        writeln!(out, "{}, {}, solved exactly\n", report::race(settings), settings.rules())?;
        for (place, chance) in settings.places().zip(win_probability) {
            writeln!(out, "{place} to throw wins {:.6}%", 100.0 * chance)?;
        }
        Ok(writeln!(out, "A game lasts {mean_throws:.6} throws on average.")?)
    }
}
