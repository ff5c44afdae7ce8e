//! The options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use cli_support::{Failure, ReportFormat, Result, count, count_in, positive, replace_file};
use race_analysis::Summary;
use race_core::{Names, Rules, Series, Settings};

#[derive(clap::Args)]
pub struct Race {
    /// How many play, from 1 to 64 [default: 5]
    #[arg(long, value_name = "N", value_parser = |text: &str| count_in(text, 1..=*Settings::PLAYERS.end() as u64))]
    players: Option<u64>,
    /// The players' names, in place of --players
    #[arg(long, value_name = "A,B,…", conflicts_with = "players")]
    names: Option<String>,
    /// The points that win, from 12 to 10,000
    #[arg(long, value_name = "N", value_parser = target, default_value_t = Settings::default().target())]
    target: u16,
}

fn target(text: &str) -> std::result::Result<u16, cli_support::CountError> {
    let (least, most) = Settings::TARGETS.into_inner();
    count_in(text, least.into()..=most.into()).map(|target| target as u16)
}

impl Race {
    pub fn names(&self) -> Vec<&str> {
        self.names.iter().flat_map(|names| names.split(',')).map(str::trim).collect()
    }

    pub fn settings(&self, rules: Rules) -> Result<Settings> {
        let names = self.names();
        let players = match (self.players, names.len()) {
            (Some(players), _) => players as usize,
            (None, 0) => Settings::default().players(),
            (None, named) => named,
        };
        let settings = Settings::new(players, self.target, rules).map_err(Failure::usage)?;
        checked(&names)?;
        Ok(settings)
    }
}

pub fn checked<'a>(names: &'a [&'a str]) -> Result<Names<'a>> {
    Names::new(names).map_err(|error| Failure::Usage(format!("--names: {error}")))
}

#[derive(clap::Args)]
pub struct RuleSet {
    /// Whether a player knocked back to zero must roll doubles to move again
    #[arg(long, default_value_t, value_parser = PossibleValuesParser::new(["doubles-to-restart", "original"])
        .map(|name| if name == "original" { Rules::Original } else { Rules::DoublesToRestart }))]
    pub rules: Rules,
}

/// A seed short enough to retype.
pub fn draw_seed() -> u64 {
    // The standard library keys each hasher from the system's randomness.
    RandomState::new().hash_one(()) >> 32
}

#[derive(clap::Args)]
pub struct Sample {
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = positive, default_value = "1e6")]
    pub games: NonZeroU64,
    /// Names the games, on any machine [default: drawn at random]
    #[arg(long, value_parser = count::<u64>)]
    seed: Option<u64>,
    /// How many threads to use, up to 1024; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = |text: &str| count_in(text, 1..=1024))]
    threads: Option<u64>,
    /// Also draw game lengths and win shares
    #[arg(long, value_name = "FILE.svg", value_parser = plot_file())]
    plot: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    pub format: ReportFormat,
}

fn plot_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some("-") => Err("standard output holds the report, so the plot needs a file"),
        _ => Ok(path),
    })
}

impl Sample {
    pub fn series(&self, settings: Settings) -> Series {
        Series::new(settings, self.seed.unwrap_or_else(draw_seed))
    }

    pub fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads? as usize)
    }

    pub fn plot(&self, summaries: &[&Summary]) -> Result {
        self.plot
            .iter()
            .try_for_each(|path| replace_file(path, |out| race_analysis::plot(summaries, out)))
    }
}
