use std::io::{self, Write};
use std::path::PathBuf;

use cli_support::{Failure, OutputFile, Result, Stdout, count, write_json};
use race_analysis::Odds;
use race_core::{Dice, Event, Game, LiveGame, Names, Seat, Series, State};
use serde_json::json;

use crate::chances::{Chances, with_odds};
use crate::options::{Plot, Race, RuleSet, Sample, start};
use crate::throws::Throws;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("chances").args(["odds", "plot"]).multiple(true))]
#[command(mut_arg("plot", |arg| arg.help("Also draw each player's chance over the game")))]
#[command(mut_arg("games", |arg| arg.requires("chances")))]
#[command(mut_arg("games", |arg| arg.help("How many games to simulate for odds that cannot be exact")))]
#[command(mut_arg("threads", |arg| arg.requires("chances")))]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSet,
    /// Which game of the seed to play, from 0
    #[arg(long, value_name = "INDEX", value_parser = count::<u64>, default_value = "0")]
    game: u64,
    /// Who throws first, from 1; the throws stay the same [default: drawn from the seed]
    #[arg(long, value_name = "SEAT", value_parser = count::<usize>)]
    first: Option<usize>,
    /// Play recorded throws, one a line, such as 3 4. Up to 16 MiB; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    dice: Option<PathBuf>,
    /// Show each player's chance after every throw. With --dice -, each line is answered as it comes
    #[arg(long)]
    odds: bool,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    sample: Sample,
    /// The form of the transcript
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let (settings, names) = (self.race.settings(self.rules.rules)?, self.race.names()?);
        let (start, seed) = (start(settings, self.first)?, self.sample.draw_seed());
        let plot = self.plot.file(out)?;
        let wants_chances = self.odds || plot.is_some();
        let chances = || wants_chances.then(|| Chances::new(settings, &self.sample, seed));
        let transcript = Transcript { format: self.format, names, shows_odds: self.odds };

        let Some(path) = &self.dice else {
            self.sample.note_seed(seed);
            let series = Series::new(settings, seed);
            let game = match start {
                Some(start) => Game::from_state(start, series.dice(self.game)),
                None => series.game(self.game),
            };
            if !wants_chances {
                return Ok(transcript.write_events(out, game)?);
            }
            let start = *game.state();
            let throws = Throws::recorded(game.filter_map(dice_of).collect());
            return transcript.follow(out, start, throws, chances(), plot);
        };

        if self.sample.seed.is_some() && !wants_chances {
            return Err(Failure::usage(
                "--seed cannot be used with --dice, except for --odds or --plot",
            ));
        }
        let plot = plot.map(|plot| plot.apart_from(path)).transpose()?;
        let (throws, chances) = (Throws::open(path, self.odds)?, chances());
        if chances.as_ref().is_some_and(Chances::are_simulated) {
            self.sample.note_seed(seed);
        }
        transcript.follow(out, start.unwrap_or(State::new(settings)), throws, chances, plot)
    }
}

fn dice_of(event: Event) -> Option<Dice> {
    if let Event::Throw { throw, .. } = event { Some(throw.dice) } else { None }
}

struct Transcript<'a> {
    format: Format,
    names: Names<&'a str>,
    shows_odds: bool,
}

impl Transcript<'_> {
    /// Plays `throws` one at a time, with the `chances` after each.
    fn follow(
        &self,
        out: &mut Stdout,
        start: State,
        mut throws: Throws,
        chances: Option<Chances>,
        plot: Option<OutputFile>,
    ) -> Result {
        let is_slow = throws.is_live() || chances.as_ref().is_some_and(Chances::are_simulated);
        let opening = chances.as_ref().filter(|_| plot.is_some()).map(|it| it.at(&start));
        let (mut game, mut course) = (LiveGame::resume(start, 0), Vec::from_iter(opening));
        while let Some(seat) = game.thrower()
            && let Some(dice) = throws.next(self.names.of(seat))?
        {
            self.write_events(out, game.throw(dice).map_err(Failure::usage)?)?;
            if let Some(chances) = &chances {
                let odds = chances.at(game.state());
                self.write_odds(out, &game, &odds)?;
                course.extend(plot.is_some().then_some(odds));
            }
            if is_slow {
                out.flush()?;
            }
        }

        out.flush()?;
        if let Some(plot) = plot {
            plot.write(out, |svg| {
                race_analysis::plot_odds(game.state(), &self.names, &course, svg)
            })?;
        }
        if game.thrower().is_some() && !throws.are_typed() {
            let needed = game.throws() + 1;
            return Err(Failure::Failed(format!(
                "the dice ran out: the game needs throw {needed}"
            )));
        }
        throws.note_unused();
        Ok(())
    }

    fn write_events(
        &self,
        out: &mut Stdout,
        mut events: impl Iterator<Item = Event>,
    ) -> io::Result<()> {
        events.try_for_each(|event| match self.format {
            Format::Text => writeln!(out, "{}", event.named(&self.names)),
            Format::Jsonl => write_json(out, &event),
        })
    }

    fn write_odds(&self, out: &mut Stdout, game: &LiveGame, odds: &Odds) -> io::Result<()> {
        match self.format {
            _ if !self.shows_odds => Ok(()),
            Format::Text => {
                let named = |(seat, chance): (Seat, f64)| {
                    format!("{} {:.1}%", self.names.of(seat), 100.0 * chance)
                };
                let chances = game.state().settings().seats().zip(odds.chances());
                writeln!(out, "     odds: {}", Vec::from_iter(chances.map(named)).join(", "))
            }
            Format::Jsonl => write_json(
                out,
                &with_odds(json!({ "event": "odds", "number": game.throws() }), odds),
            ),
        }
    }
}
