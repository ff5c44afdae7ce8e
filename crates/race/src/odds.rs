use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cli_support::{Failure, ReportFormat, Result, Stdout, count, write_json};
use race_analysis::Odds;
use race_core::{LiveGame, Names, Racer, Seat, State, StateError};
use serde_json::json;

use crate::chances::{Chances, with_odds};
use crate::options::{Race, RuleSet, Sample, seat, start};
use crate::report;
use crate::throws::Throws;

/// Give each player's chance of winning from a position
///
/// The answer is exact wherever `race solve` reaches. Otherwise games are simulated from the
/// position, and each chance has a 95% interval.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("position").args(["points", "dice"]).required(true))]
pub struct Args {
    /// Each player's points, by seat
    #[arg(long, value_name = "A,B,…", value_parser = count::<u16>, value_delimiter = ',')]
    #[arg(action = clap::ArgAction::Set, allow_hyphen_values = true)]
    points: Vec<u16>,
    /// Who has the dice, from 1 [default: 1]
    #[arg(long, value_name = "SEAT", value_parser = count::<usize>, conflicts_with = "dice")]
    thrower: Option<usize>,
    /// Who needs doubles to move [default: nobody]
    #[arg(long, value_name = "SEAT,…", value_parser = count::<usize>, value_delimiter = ',')]
    #[arg(conflicts_with = "dice")]
    grounded: Vec<usize>,
    /// Each player's extra turns in hand or, below zero, turns to give up [default: all 0]
    #[arg(long, value_name = "A,B,…", value_parser = balance)]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Set, allow_hyphen_values = true)]
    #[arg(conflicts_with = "dice")]
    balances: Vec<i8>,
    /// The throws so far, one a line, in place of --points. Up to 16 MiB; - is standard input
    #[arg(long, value_name = "FILE")]
    dice: Option<PathBuf>,
    /// Who threw the first of --dice, from 1 [default: 1]
    #[arg(long, value_name = "SEAT", value_parser = count::<usize>, conflicts_with = "points")]
    first: Option<usize>,
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSet,
    #[command(flatten)]
    sample: Sample,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

fn balance(text: &str) -> std::result::Result<i8, &'static str> {
    text.trim().parse().map_err(|_| "expected a few turns, such as 0, 1 or -1")
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let names = self.race.names()?;
        let state = match &self.dice {
            Some(path) => self.after_dice(path, &names)?,
            None => self.as_given()?,
        };
        let (settings, seed) = (state.settings(), self.sample.draw_seed());
        let odds = Chances::new(settings, &self.sample, seed).at(&state);

        if self.format == ReportFormat::Json {
            if let Odds::Simulated(_) = odds {
                self.sample.note_seed(seed);
            }
            return Ok(write_json(out, &with_odds(json!({}), &odds))?);
        }
        write!(out, "{}, {}, ", report::race(settings), settings.rules())?;
        match odds {
            Odds::Exact(_) => writeln!(out, "solved exactly")?,
            Odds::Simulated(_) => writeln!(out, "seed {seed}, games: {}", self.sample.games)?,
        }
        Ok(write_table(out, &state.after_skips(), &odds, &names)?)
    }

    fn as_given(&self) -> Result<State> {
        let given = self.points.len();
        let settings = self.race.settings_or(given, self.rules.rules)?;
        let balances = if self.balances.is_empty() { &vec![0; given] } else { &self.balances };
        for (option, len) in [("--points", given), ("--balances", balances.len())] {
            if len != settings.players() {
                return Err(Failure::Usage(format!(
                    "{option} needs a number for each player: {}, not {len}",
                    settings.players()
                )));
            }
        }
        let racer = |(&points, &balance)| Racer { points, balance, grounded: false };
        let mut racers: Vec<_> = self.points.iter().zip(balances).map(racer).collect();
        for &number in &self.grounded {
            racers[seat(settings, "--grounded", number)?.index()].grounded = true;
        }
        let thrower = self.thrower.map_or(Ok(Seat::FIRST), |it| seat(settings, "--thrower", it))?;

        let state = State::from_racers(settings, racers, thrower).map_err(Failure::usage)?;
        let target = settings.target();
        match state.winner() {
            Some(seat) => Err(Failure::usage(StateError::Points { seat, points: target, target })),
            None => Ok(state),
        }
    }

    fn after_dice(&self, path: &Path, names: &Names<&str>) -> Result<State> {
        let settings = self.race.settings(self.rules.rules)?;
        let mut game =
            LiveGame::resume(start(settings, self.first)?.unwrap_or(State::new(settings)), 0);
        let mut throws = Throws::open(path, false)?;
        while let Some(seat) = game.thrower()
            && let Some(dice) = throws.next(names.of(seat))?
        {
            game.throw(dice).map_err(Failure::usage)?;
        }
        throws.note_unused();
        Ok(*game.state())
    }
}

fn write_table(
    out: &mut Stdout,
    state: &State,
    odds: &Odds,
    names: &Names<&str>,
) -> io::Result<()> {
    let (heading, chances): (_, Vec<_>) = match odds {
        Odds::Exact(chances) => (
            "       Wins",
            chances.iter().map(|chance| format!("{:10.6}%", 100.0 * chance)).collect(),
        ),
        Odds::Simulated(shares) => {
            ("   Wins  95% interval   ", shares.iter().copied().map(report::share).collect())
        }
    };
    writeln!(out, "\nSeat  Points  {heading}  Player")?;
    for ((seat, racer), chance) in state.settings().seats().zip(state.racers()).zip(chances) {
        let (points, width) = (racer.points, heading.len());
        write!(out, "{seat:>4}  {points:6}  {chance:width$}  {}", names.of(seat))?;
        if seat == state.thrower() {
            write!(out, ", {}", if state.winner().is_some() { "has won" } else { "to throw" })?;
        }
        if racer.grounded {
            write!(out, ", grounded")?;
        }
        if racer.balance != 0 && state.winner().is_none() {
            write!(out, ", balance {:+}", racer.balance)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
