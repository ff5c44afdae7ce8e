use std::io::Write;
use std::num::NonZeroU64;

use cli_support::{Failure, Result, Stdout, positive};
use martti_core::Renderer;

#[derive(clap::Args)]
pub struct Args {
    /// How many players sit in the ring
    #[arg(value_parser = positive)]
    players: NonZeroU64,
    /// The last turn to play
    #[arg(value_parser = positive)]
    turns: NonZeroU64,
    /// The first turn to print; the ones before it take no time
    #[arg(long, value_name = "TURN", value_parser = positive, default_value = "1")]
    from: NonZeroU64,
    /// The form of the transcript
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Jsonl,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { players, turns, from, format } = self;
        if from > turns {
            return Err(Failure::Usage(format!(
                "--from {from} is past the end: it must be from 1 to {turns}"
            )));
        }
        let format = match format {
            Format::Text => martti_core::Format::Text,
            Format::Csv => martti_core::Format::Csv,
            Format::Jsonl => martti_core::Format::Jsonl,
        };
        let mut renderer = Renderer::new(players.into(), from.get()..=turns.get(), format);
        let mut buffer = vec![0; out.capacity()];
        while let filled @ 1.. = renderer.fill(&mut buffer) {
            out.write_all(&buffer[..filled])?;
        }
        Ok(())
    }
}
