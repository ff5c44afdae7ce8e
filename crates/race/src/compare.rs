mod pair;
mod ranking;

use std::io::Write;

use cli_support::{ReportFormat, Result, Stdout, write_json};
use race_analysis::Comparison;
use race_core::Series;

use crate::options::{Plot, Race, RuleSets, Sample};
use crate::progress::Progress;
use crate::report;

/// Simulate several rule sets: what does a rule do to length and fairness?
///
/// Two are shown side by side. More go in one table, fairest first.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSets,
    #[command(flatten)]
    sample: Sample,
    #[command(flatten)]
    plot: Plot,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { race, rules, sample, plot, format } = self;
        let (rule_sets, games, threads) = (rules.list()?, sample.games, sample.threads());
        let series = Series::new(race.settings(rule_sets[0])?, sample.draw_seed());
        let plot = plot.file(out)?;
        let progress = Progress::of_games(games.get().saturating_mul(rule_sets.len() as u64));
        if format == ReportFormat::Text {
            let (race, seed) = (report::race(series.settings()), series.seed());
            writeln!(out, "{race}, seed {seed}, games under each rule set: {games}\n")?;
        }

        let summaries = if let [_, changed] = rule_sets[..] {
            let comparison = Comparison::of(series, changed, games, threads, progress);
            match format {
                ReportFormat::Text => pair::write_text(out, &comparison)?,
                ReportFormat::Json => write_json(out, &pair::to_json(&comparison))?,
            }
            vec![comparison.original, comparison.changed]
        } else {
            let ranking = race_analysis::rank(series, rule_sets, games, threads, progress);
            match format {
                ReportFormat::Text => ranking::write_text(out, &ranking)?,
                ReportFormat::Json => write_json(out, &ranking::to_json(&ranking))?,
            }
            ranking
        };
        let summaries = Vec::from_iter(&summaries);
        plot.map_or(Ok(()), |plot| plot.write(out, |svg| race_analysis::plot(&summaries, svg)))
    }
}
