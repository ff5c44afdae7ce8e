//! The options that choose a movement, for every command that takes one.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cli_support::{Failure, Result, count};
use mitchell_core::{Numbering, Round, Settings, SettingsError};
use mitchell_director::{
    Base, Family, Limit, Phantom, Schedule, Setup, SetupError, Switching, Timetable, Unsound,
    Winners,
};

use crate::file::FileOptions;
use crate::parse::{at_least_one, round, winners};

/// A movement that is the command's only positional argument.
#[derive(clap::Args)]
pub struct Source {
    /// How many tables there are, counting a half table
    #[arg(value_parser = at_least_one, required_unless_present = "file", conflicts_with = "file")]
    tables: Option<u32>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Movement")]
pub struct Options {
    /// How pairs and boards move
    #[arg(long, value_name = "FAMILY", default_value_t, value_parser = family())]
    movement: Family,
    /// How many rounds to play [default: all that the movement has]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    rounds: Option<u64>,
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    #[arg(help = format!(
        "How many boards a table plays in a round [default: {}, or the file's]",
        Settings::new(1).boards_per_round
    ))]
    boards_per_round: Option<u32>,
    /// When East-West skip, in a mitchell with even tables [default: half the tables]
    #[arg(long, value_name = "ROUND", value_parser = round)]
    skip_after: Option<Round>,
    /// Half table: the absent pair, by its first seat (NS9) or its number (8); best spares sharing
    #[arg(long, value_name = "SEAT|PAIR|best")]
    phantom: Option<Phantom>,
    /// Add a North-South pair, which displaces a different one each round
    #[arg(long)]
    rover: bool,
    /// 2 ranks each direction; 1 ranks all pairs together, and switches arrows [default: the movement's]
    #[arg(long, value_name = "1|2", value_parser = winners)]
    winners: Option<Winners>,
    /// For one winner, what East-West add to their numbers [default: the highest North-South]
    #[arg(long, value_name = "N", value_parser = count::<u32>)]
    ew_offset: Option<u32>,
    /// For one winner, how arrows switch [default: simple, or as the file has them]
    #[arg(long, value_name = "HOW", value_enum)]
    switch: Option<Switch>,
    /// Switch exactly these rounds, for one winner
    #[arg(long, value_name = "8,9", value_delimiter = ',', value_parser = round, conflicts_with = "switch")]
    switch_rounds: Vec<Round>,
    /// How many copies of each board you have; more mean less sharing [default: the fewest]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    copies: Option<u32>,
    /// Take the movement from a CSV, JSON or EBUScore file, in place of TABLES; - is standard input
    #[arg(long, conflicts_with_all = ["movement", "skip_after"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    file_options: FileOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Switch {
    /// The fairest whole rounds; in a Howell, the stationary pairs' own
    Simple,
    /// Table by table: fairer still, and up to two seconds to find
    Best,
    /// No switches
    None,
}

fn family() -> impl TypedValueParser<Value = Family> {
    let advice =
        Family::ALL.iter().map(|family| PossibleValue::new(family.name()).help(family.advice()));
    PossibleValuesParser::new(advice).try_map(|name| name.parse())
}

/// A fault in a movement from a file is no mistake in the arguments.
pub fn unsound(error: Unsound) -> Failure {
    match error {
        Unsound::Fault(_) => Failure::Failed(format!("{error}. `mitchell check` tells more")),
        _ => Failure::usage(error),
    }
}

/// The refusal, with the option that would overcome it.
fn refusal(error: SetupError) -> Failure {
    let advise = |advice: &dyn Display| Failure::Usage(format!("{error}: {advice}"));
    match error {
        SetupError::Unsound(error) => unsound(error),
        SetupError::Settings(SettingsError::WebRounds(_, None)) => advise(&"add --rounds"),
        SetupError::TooLargeToSwitch(_) => advise(&"at this size, one winner needs --switch none"),
        SetupError::TooLarge(size) => {
            let advice = match size.limit {
                Limit::Rounds => format!(": try --rounds {}", size.limit.most()),
                _ => String::new(),
            };
            Failure::Usage(format!("for this command and its options, {size}{advice}"))
        }
        _ => Failure::usage(error),
    }
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        self.options.file.as_deref()
    }

    pub fn timetable(&self) -> Result<Timetable> {
        self.options.timetable(self.tables)
    }

    pub fn schedule(&self) -> Result<Schedule> {
        self.options.setup(self.tables)?.schedule().map_err(refusal)
    }
}

impl Options {
    /// `tables` is needed unless there is a file.
    pub fn timetable(&self, tables: Option<u32>) -> Result<Timetable> {
        self.setup(tables)?.build().map_err(refusal)
    }

    fn setup(&self, tables: Option<u32>) -> Result<Setup> {
        let &Self {
            movement: family,
            rounds,
            boards_per_round,
            skip_after,
            phantom,
            rover,
            copies,
            ..
        } = self;
        let switching = match self.switch {
            Some(Switch::Simple) => Switching::Simple,
            Some(Switch::Best) => Switching::Best,
            Some(Switch::None) => Switching::None,
            None if self.switch_rounds.is_empty() => Switching::Usual,
            None => Switching::Rounds(self.switch_rounds.clone()),
        };
        let asks_for_switches = !matches!(switching, Switching::Usual | Switching::None);
        let numbering = match (self.winners, self.ew_offset) {
            (None, None) => None,
            (Some(Winners::Two), None) if !asks_for_switches => Some(Numbering::TwoWinners),
            (Some(Winners::Two), _) => {
                let cause = "arrow switches and --ew-offset are for one winner, not --winners 2";
                return Err(Failure::usage(cause));
            }
            (_, ew_offset) => Some(Numbering::OneWinner { ew_offset }),
        };
        let base = match &self.file {
            Some(path) => Base::Schedule(Box::new(self.file_options.open(path)?.only_entry()?)),
            None if self.file_options.any() => {
                return Err(Failure::usage("--entry and --input-format are for a --file"));
            }
            None => Base::Family { family, tables: tables.unwrap_or(0), skip_after },
        };
        Ok(Setup { base, rounds, boards_per_round, phantom, rover, numbering, switching, copies })
    }
}
