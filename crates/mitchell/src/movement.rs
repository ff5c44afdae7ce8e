//! The options that choose a movement, for every command that takes one.

use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cli_support::{Failure, Result, count};
use mitchell_core::{Family, Numbering, Round, Seat, Settings};
use mitchell_director::{Schedule, Setup, SetupError, Switching, Timetable, Unsound};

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
    #[arg(long, value_name = "FAMILY", default_value = "mitchell", value_parser = family())]
    movement: Family,
    /// How many rounds to play [default: all that the movement has]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    rounds: Option<u64>,
    /// How many boards a table plays in a round
    #[arg(long, value_name = "N", default_value = "3", value_parser = at_least_one)]
    boards_per_round: u32,
    /// When East-West skip, in a mitchell with even tables [default: half the tables]
    #[arg(long, value_name = "ROUND", value_parser = round)]
    skip_after: Option<Round>,
    /// Half table: the pair that would start in this seat, such as NS9, is absent
    #[arg(long, value_name = "SEAT")]
    phantom: Option<Seat>,
    /// Add a North-South pair, which displaces a different one each round
    #[arg(long)]
    rover: bool,
    /// 2 ranks each direction; 1 ranks all pairs together, and switches arrows [default: 2]
    #[arg(long, value_name = "1|2", value_parser = winners)]
    winners: Option<u64>,
    /// For one winner, what East-West add to their numbers [default: the highest North-South]
    #[arg(long, value_name = "N", value_parser = count::<u32>)]
    ew_offset: Option<u32>,
    /// For one winner, how arrows switch [default: simple]
    #[arg(long, value_name = "HOW", value_enum)]
    switch: Option<Switch>,
    /// Switch exactly these rounds, for one winner
    #[arg(long, value_name = "8,9", value_delimiter = ',', value_parser = round, conflicts_with = "switch")]
    switch_rounds: Vec<Round>,
    /// How many copies of each board you have, for a web or a repair [default: the fewest needed]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    copies: Option<u32>,
    /// Take the movement from a CSV or EBUScore file, in place of TABLES; - is standard input
    #[arg(long, conflicts_with_all = ["movement", "rounds", "boards_per_round", "skip_after", "rover"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    file_options: FileOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Switch {
    /// The fairest whole rounds
    Simple,
    /// Table by table: fairer still, and up to two seconds to find
    Best,
    /// No switches
    None,
}

fn family() -> impl TypedValueParser<Value = Family> {
    let advice = Family::ALL.map(|family| {
        PossibleValue::new(family.name()).help(match family {
            Family::Mitchell => "Odd tables, or even tables with a skip and one round fewer",
            Family::ShareRelay => "Even tables that should play every board; two tables share",
            Family::DoubleWeave => {
                "4, 8, 12, … tables that should play every board, with no sharing"
            }
            Family::Web => "A large field and two or more copies of the boards; give --rounds",
            Family::Bowman => "Two tables more than rounds, and only one copy of the boards",
            Family::Hesitation => "One round more than tables, and one winner",
            _ => "",
        })
    });
    PossibleValuesParser::new(advice).map(|name| {
        Family::ALL.into_iter().find(|family| family.name() == name).unwrap_or_default()
    })
}

/// A fault in a movement from a file, which is no mistake in the arguments.
pub fn unplayable(cause: impl Display) -> Failure {
    Failure::Failed(format!("{cause}. `mitchell check` tells more"))
}

impl Source {
    pub fn timetable(&self) -> Result<Timetable> {
        self.options.timetable(self.tables)
    }

    /// For a repair, where any copy may go to any table.
    pub fn take_copies(&mut self) -> Option<u32> {
        self.options.copies.take()
    }

    pub fn has_rover(&self) -> bool {
        self.options.rover
    }

    pub fn schedule(&self) -> Result<Schedule> {
        self.timetable()?
            .into_schedule()
            .map_err(|error| Failure::Usage(format!("for this command, {error}")))
    }
}

impl Options {
    /// `tables` is needed unless there is a file.
    pub fn timetable(&self, tables: Option<u32>) -> Result<Timetable> {
        let switching = match self.switch {
            Some(Switch::Simple) => Some(Switching::Simple),
            Some(Switch::Best) => Some(Switching::Best),
            Some(Switch::None) => Some(Switching::None),
            None => (!self.switch_rounds.is_empty())
                .then(|| Switching::Rounds(self.switch_rounds.clone())),
        };
        let implies_one = self.ew_offset.is_some()
            || switching.as_ref().is_some_and(|how| *how != Switching::None);
        let numbering = match (self.winners, implies_one) {
            (None, false) => None,
            (Some(2), false) => Some(Numbering::TwoWinners),
            (Some(2), true) => {
                return Err(Failure::usage(
                    "arrow switches and --ew-offset are for one winner, not --winners 2",
                ));
            }
            _ => Some(Numbering::OneWinner { ew_offset: self.ew_offset }),
        };

        let built = if let Some(path) = &self.file {
            let schedule = self.file_options.read_one(path)?;
            schedule.adapt(self.phantom, numbering, switching).map(Timetable::Listed)
        } else if self.file_options.any() {
            return Err(Failure::usage("--entry and --input-format are for a --file"));
        } else {
            let &Self {
                movement: family,
                rounds,
                boards_per_round,
                skip_after,
                phantom,
                rover,
                ..
            } = self;
            let settings = Settings {
                tables: tables.unwrap_or(0),
                family,
                rounds,
                boards_per_round,
                skip_after,
                phantom,
                numbering,
            };
            let switching = switching.unwrap_or(Switching::Simple);
            Setup { settings, rover, switching, copies: self.copies }.build()
        };
        built.map_err(|error| match error {
            SetupError::TooLargeToSwitch(_) => {
                Failure::Usage(format!("{error}: at this size, one winner needs --switch none"))
            }
            SetupError::Settings(mitchell_core::SettingsError::WebRounds(_, None)) => {
                Failure::Usage(format!("{error}: add --rounds"))
            }
            SetupError::Unsound(Unsound::Fault(_)) => unplayable(error),
            _ => Failure::usage(error),
        })
    }
}
