use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cli_support::{Failure, Input, Result, Stdout, count, note, write_json};
use race_core::{Dice, Ending, Event, Game, Names, Script, Series, State};

use crate::options::{Race, RuleSet, checked, draw_seed};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    race: Race,
    #[command(flatten)]
    rules: RuleSet,
    /// Names the games, on any machine [default: drawn at random, and shown on stderr]
    #[arg(long, value_parser = count::<u64>)]
    seed: Option<u64>,
    /// Which game of the seed to play, from 0
    #[arg(long, value_name = "INDEX", value_parser = count::<u64>, default_value = "0")]
    game: u64,
    /// Who throws first, from 1; the throws stay the same [default: drawn from the seed]
    #[arg(long, value_name = "SEAT", value_parser = count::<usize>)]
    first: Option<usize>,
    /// Play recorded throws, one a line, such as 3 4. Up to 16 MiB; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "game"])]
    dice: Option<PathBuf>,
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
        let settings = self.race.settings(self.rules.rules)?;
        let names = self.race.names();
        let names = checked(&names)?;
        let start = self.first.map(|seat| State::starting_at(settings, seat));
        let start =
            start.transpose().map_err(|error| Failure::Usage(format!("--first: {error}")))?;

        let Some(path) = &self.dice else {
            let series = Series::new(settings, self.seed.unwrap_or_else(draw_seed));
            if self.seed.is_none() {
                note(format_args!("seed: {}", series.seed()));
            }
            let game = match start {
                Some(start) => Game::from_state(start, series.dice(self.game)),
                None => series.game(self.game),
            };
            return Ok(self.write(game, names, out)?);
        };

        let throws = read_dice(path)?;
        let mut unused = throws.iter().copied();
        let mut game = Game::from_state(start.unwrap_or(State::new(settings)), Script(&mut unused));
        self.write(&mut game, names, out)?;
        if game.ending() == Some(Ending::OutOfDice) {
            return Err(Failure::Failed(format!(
                "the dice ran out: the game needs throw {}",
                throws.len() + 1
            )));
        }
        if unused.len() > 0 {
            out.flush()?;
            note(format_args!(
                "note: {} of the {} throws were left over after the win",
                unused.len(),
                throws.len()
            ));
        }
        Ok(())
    }

    fn write(
        &self,
        mut events: impl Iterator<Item = Event>,
        names: Names,
        out: &mut Stdout,
    ) -> io::Result<()> {
        events.try_for_each(|event| match self.format {
            Format::Text => writeln!(out, "{}", event.named(names)),
            Format::Jsonl => write_json(out, &event),
        })
    }
}

fn read_dice(path: &Path) -> Result<Vec<Dice>> {
    let mut input = Input::open(path)?;
    let text = input.text(16 << 20)?;
    // A spreadsheet saves an empty row as its separators.
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(|c: char| !c.is_whitespace() && !",;".contains(c)));
    lines
        .map(|(number, line)| {
            line.parse().map_err(|error| input.refuse(format_args!("line {number}: {error}")))
        })
        .collect()
}
