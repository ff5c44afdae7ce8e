//! The options that several commands share.

mod rules;

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use cli_support::{
    CountError, Failure, OutputFile, Result, Stdout, count, count_in, note, positive,
};
use race_analysis::DEFAULT_GAMES;
use race_core::{Names, Rules, Seat, Settings, State};

pub use self::rules::{RuleSet, RuleSets};

#[derive(clap::Args)]
pub struct Race {
    #[arg(long, value_name = "N", value_parser = players, help = format!(
        "How many play, from 1 to 64 [default: {}]", Settings::default().players()
    ))]
    players: Option<usize>,
    /// The players' names, in place of --players
    #[arg(long, value_name = "A,B,…", conflicts_with = "players")]
    names: Option<String>,
    /// The points that win, from 12 to 10,000
    #[arg(long, value_name = "N", value_parser = target, default_value_t = Settings::default().target())]
    target: u16,
}

fn players(text: &str) -> std::result::Result<usize, CountError> {
    let (least, most) = Settings::PLAYERS.into_inner();
    count_in(text, least as u64..=most as u64).map(|players| players as usize)
}

fn target(text: &str) -> std::result::Result<u16, CountError> {
    let (least, most) = Settings::TARGETS.into_inner();
    count_in(text, least.into()..=most.into()).map(|target| target as u16)
}

impl Race {
    pub fn names(&self) -> Result<Names<&str>> {
        let names = self.names.iter().flat_map(|names| names.split(',')).map(str::trim);
        Names::new(names).map_err(|error| Failure::Usage(format!("--names: {error}")))
    }

    pub fn settings(&self, rules: Rules) -> Result<Settings> {
        self.settings_or(Settings::default().players(), rules)
    }

    /// The settings, for `players` unless the options tell how many play.
    pub fn settings_or(&self, players: usize, rules: Rules) -> Result<Settings> {
        let players = match self.names()?.given().count() {
            0 => self.players.unwrap_or(players),
            named => named,
        };
        Settings::new(players, self.target, rules).map_err(Failure::usage)
    }
}

/// The seat that `option` names.
pub fn seat(settings: Settings, option: &str, number: usize) -> Result<Seat> {
    settings.seat(number).map_err(|error| Failure::Usage(format!("{option}: {error}")))
}

/// The start of a game, if `--first` chooses it.
pub fn start(settings: Settings, first: Option<usize>) -> Result<Option<State>> {
    let Some(number) = first else { return Ok(None) };
    State::starting_at(settings, seat(settings, "--first", number)?)
        .map(Some)
        .map_err(Failure::usage)
}

#[derive(clap::Args)]
pub struct Sample {
    /// How many games to simulate
    #[arg(long, value_name = "N", value_parser = positive, default_value_t = DEFAULT_GAMES)]
    pub games: NonZeroU64,
    /// Names the games, on any machine [default: drawn at random, and shown]
    #[arg(long, value_parser = count::<u64>)]
    pub seed: Option<u64>,
    /// How many threads simulate, up to 1024; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = |text: &str| count_in(text, 1..=1024))]
    threads: Option<u64>,
}

impl Sample {
    /// The seed given, or else a new one that is short enough to retype.
    pub fn draw_seed(&self) -> u64 {
        // The standard library keys each hasher from the system's randomness.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32)
    }

    /// Shows a drawn seed on standard error, for output that has no place for it.
    pub fn note_seed(&self, seed: u64) {
        if self.seed.is_none() {
            note(format_args!("seed: {seed}"));
        }
    }

    pub fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads? as usize)
    }
}

#[derive(clap::Args)]
pub struct Plot {
    /// Also draw game lengths and win shares
    #[arg(long, value_name = "FILE.svg", value_parser = plot_file())]
    plot: Option<PathBuf>,
}

fn plot_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some("-") => Err("standard output holds the report, so the plot needs a file"),
        _ => Ok(path),
    })
}

impl Plot {
    /// Checks the file, before any work is spent on it.
    pub fn file(&self, out: &mut Stdout) -> Result<Option<OutputFile>> {
        let Some(path) = &self.plot else { return Ok(None) };
        // The plot is still wanted when nobody reads the rest to its end.
        out.ignore_closed_pipe();
        OutputFile::new(path).map(Some)
    }
}
