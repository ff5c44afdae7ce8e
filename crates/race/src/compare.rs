use std::io::{self, Write};

use cli_support::{ReportFormat, Result, Stdout, write_json};
use race_analysis::{Comparison, Estimate};
use race_core::Rules;
use serde_json::{Value, json};

use crate::options::{Race, Sample};
use crate::progress::Progress;
use crate::report::{self, PERCENTILES};

/// Simulate both rule sets: what does the doubles rule do to length and fairness?
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    sample: Sample,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { race, sample } = self;
        let series = sample.series(race.settings(Rules::default())?);
        let progress = Progress::new(sample.games.get().saturating_mul(2));
        let comparison =
            race_analysis::compare(series, sample.games, sample.threads(), move |done| {
                progress.add(done)
            });

        match sample.format {
            ReportFormat::Text => write_text(out, &comparison)?,
            ReportFormat::Json => write_json(out, &to_json(&comparison))?,
        }
        sample.plot(&[&comparison.original, &comparison.doubles_to_restart])
    }
}

fn to_json(comparison: &Comparison) -> Value {
    let estimate =
        |Estimate { value, low, high }| json!({ "value": value, "low": low, "high": high });
    json!({
        "original": report::summary_json(&comparison.original),
        "doubles-to-restart": report::summary_json(&comparison.doubles_to_restart),
        "mean_throws_difference": estimate(comparison.mean_throws_difference()),
        "win_share_differences": comparison.win_share_differences().map(estimate).collect::<Value>(),
    })
}

fn write_text(out: &mut Stdout, comparison: &Comparison) -> io::Result<()> {
    let Comparison { original: old, doubles_to_restart: new, .. } = comparison;
    let (race, seed) = (report::race(old.series().settings()), old.series().seed());
    writeln!(out, "{race}, seed {seed}, games under each rule set: {}\n", old.games())?;

    let mut row = |name: &str, old: String, new: String, change: String| {
        writeln!(out, "{}", format!("{name:<17} {old:>9}  {new:>18}  {change}").trim_end())
    };
    row(
        "",
        Rules::Original.to_string(),
        Rules::DoublesToRestart.to_string(),
        "difference (95% interval)".into(),
    )?;
    let length = comparison.mean_throws_difference();
    let [old_mean, new_mean] =
        [old, new].map(|summary| format!("{:.2}", summary.mean_throws().value));
    row("Mean throws", old_mean, new_mean, difference(length, 1.0))?;
    for (name, percent) in PERCENTILES {
        row(
            &format!("  {name}"),
            old.percentile(percent).to_string(),
            new.percentile(percent).to_string(),
            String::new(),
        )?;
    }
    let shares = old.win_shares().zip(new.win_shares()).zip(comparison.win_share_differences());
    for (index, ((old, new), change)) in shares.enumerate() {
        let [old, new] = [old, new].map(|share| format!("{:.2}%", 100.0 * share.value));
        row(
            &format!("{} to throw wins", report::place(index)),
            old,
            new,
            difference(change, 100.0),
        )?;
    }

    if length.covers(0.0) {
        writeln!(out, "\nThe change in length is within noise.")?;
    } else {
        let way = if length.value > 0.0 { "longer" } else { "shorter" };
        writeln!(out, "\nThe doubles rule makes a game {:.2} throws {way}.", length.value.abs())?;
    }
    let players = old.wins().len();
    match comparison.win_share_differences().filter(|change| !change.covers(0.0)).count() {
        0 => writeln!(out, "Every change in the win shares is within noise."),
        moved => writeln!(
            out,
            "Win shares beyond noise: {moved} of {players}. Chance alone puts one in twenty there."
        ),
    }
}

fn difference(estimate: Estimate, scale: f64) -> String {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|x| scale * x);
    let verdict = if estimate.covers(0.0) { ", within noise" } else { "" };
    format!("{value:+.2} ({low:+.2} to {high:+.2}){verdict}")
}
