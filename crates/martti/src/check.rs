use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use cli_support::{Failure, Input, ReportFormat, Result, Stdout, positive, write_json};
use martti_core::{CheckError, Checker, Game, Player, Verdict, ViolationKind};
use serde::Serialize;

/// Referee a text transcript: the first mistake, and who drinks
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The transcript, from turn 1, or - for standard input. Any length, with lines of up to 64 KiB
    file: PathBuf,
    /// How many players there are, for a transcript with no header
    #[arg(long, value_name = "N", value_parser = positive)]
    players: Option<NonZeroU64>,
    /// The form of the verdict
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Serialize)]
struct Report {
    violation: Option<Finding>,
}

#[derive(Serialize)]
struct Finding {
    line: u64,
    turn: u64,
    player: Option<Player>,
    kind: ViolationKind,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let mut input = Input::open(&self.file)?;
        let mut checker = Checker::new(self.players.map(Game::from));
        input.stream(|lines| checker.read(lines))?;
        let verdict = checker.finish().map_err(|error| match error {
            CheckError::NoHeader(_) => {
                input.refuse(format_args!("{error}; add one, or give --players"))
            }
            _ => input.refuse(error),
        })?;
        match self.format {
            ReportFormat::Text => write_text(out, verdict)?,
            ReportFormat::Json => write_json(out, &Report::from(verdict))?,
        }
        match verdict {
            Verdict::Flawless { .. } => Ok(()),
            Verdict::Broken { .. } => Err(Failure::Fault),
        }
    }
}

impl From<Verdict> for Report {
    fn from(verdict: Verdict) -> Self {
        let violation = match verdict {
            Verdict::Flawless { .. } => None,
            Verdict::Broken { line, violation } => Some(Finding {
                line,
                turn: violation.turn(),
                player: violation.loser(),
                kind: violation.kind(),
            }),
        };
        Self { violation }
    }
}

fn write_text(out: &mut Stdout, verdict: Verdict) -> io::Result<()> {
    match verdict {
        Verdict::Flawless { turns } => writeln!(out, "Flawless up to turn {turns}. Nobody drinks."),
        Verdict::Broken { line, violation } => {
            writeln!(out, "Line {line}, turn {}: {}", violation.turn(), violation.kind())?;
            writeln!(out, "  {violation}")?;
            match violation.loser() {
                Some(player) => writeln!(out, "Player {player} drinks."),
                None => writeln!(out, "Nobody drinks."),
            }
        }
    }
}
