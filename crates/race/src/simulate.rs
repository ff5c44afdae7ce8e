use std::io::{self, Write};

use cli_support::{ReportFormat, Result, Stdout, write_json};
use race_analysis::{Bins, Summary};
use race_core::{Series, Settings};

use crate::options::{Plot, Race, RuleSet, Sample};
use crate::progress::Progress;
use crate::report::{self, PERCENTILES};

/// Play many games, and report who wins and how long they last
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSet,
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
        let series = Series::new(race.settings(rules.rules)?, sample.draw_seed());
        let plot = plot.file(out)?;
        let progress = Progress::of_games(sample.games.get());
        let summary = race_analysis::simulate(series, sample.games, sample.threads(), progress);

        match format {
            ReportFormat::Text => write_text(out, &summary)?,
            ReportFormat::Json => write_json(out, &report::summary_json(&summary))?,
        }
        plot.map_or(Ok(()), |plot| plot.write(out, |svg| race_analysis::plot(&[&summary], svg)))
    }
}

fn write_text(out: &mut Stdout, summary: &Summary) -> io::Result<()> {
    let (settings, seed) = (summary.series().settings(), summary.series().seed());
    writeln!(
        out,
        "{}, {}, seed {seed}, games: {}",
        report::race(settings),
        settings.rules(),
        summary.games()
    )?;

    writeln!(out, "\n Order     Wins  95% interval")?;
    for (place, share) in settings.places().zip(summary.win_shares()) {
        writeln!(out, "{place:>6}  {}", report::share(share))?;
    }

    write!(out, "\nLength in throws: mean {:.2}", summary.mean_throws().value)?;
    for (name, percent) in PERCENTILES {
        write!(out, ", {name} {}", summary.percentile(percent))?;
    }
    writeln!(out)?;
    write_histogram(out, summary)?;

    let longest = summary.longest();
    write!(
        out,
        "\nThe longest game took {} throws: race play --seed {seed} --game {}",
        longest.throws, longest.game
    )?;
    let usual = Settings::default();
    for (option, value, default) in [
        ("players", settings.players().to_string(), usual.players().to_string()),
        ("target", settings.target().to_string(), usual.target().to_string()),
        ("rules", settings.rules().to_string(), usual.rules().to_string()),
    ] {
        if value != default {
            write!(out, " --{option} {value}")?;
        }
    }
    writeln!(out)
}

fn write_histogram(out: &mut Stdout, summary: &Summary) -> io::Result<()> {
    const LONGEST_BAR: f64 = 50.0;
    let bins = summary.histogram(Bins::covering(&[summary], 20));
    let mut rows: Vec<_> = bins
        .map(|(first, last, games)| {
            (if first == last { format!("{first}") } else { format!("{first}-{last}") }, games)
        })
        .collect();
    if let rest @ 1.. = summary.games() - rows.iter().map(|(_, games)| games).sum::<u64>() {
        rows.push(("longer".to_owned(), rest));
    }
    let (width, most) = rows
        .iter()
        .fold((0, 1), |(width, most), (label, games)| (label.len().max(width), most.max(*games)));
    for (label, games) in rows {
        let bar = "█".repeat((LONGEST_BAR * games as f64 / most as f64).round() as usize);
        let row = format!(
            "  {label:>width$} {:5.1}% {bar}",
            100.0 * games as f64 / summary.games() as f64
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
