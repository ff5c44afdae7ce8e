use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use cli_support::{Failure, Input, ReportFormat, Result, Stdout, note, positive, write_json};
use martti_core::{CheckError, Checker, Game, Player, Verdict, Violation, ViolationKind};
use serde::Serialize;

/// Referee a transcript: the first mistake, and who drinks
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The transcript, as text, CSV or JSON lines, or - for standard input. Any length, with lines of up to 64 KiB
    file: PathBuf,
    /// How many players there are, unless a text header says so
    #[arg(long, value_name = "N", value_parser = positive)]
    players: Option<NonZeroU64>,
    /// The turn that the transcript starts at
    #[arg(long, value_name = "TURN", value_parser = positive, default_value = "1")]
    from: NonZeroU64,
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
        out.ignore_closed_pipe();
        let mut input = Input::open(&self.file)?;
        let mut checker = Checker::starting_at(self.players.map(Game::from), self.from.get());
        input.stream(|lines| checker.read(lines).map_continue(|()| checker.lines()))?;
        let verdict = checker.finish().map_err(|error| match error {
            CheckError::NoHeader(_) => {
                input.refuse(format_args!("{error}; add one, or give --players"))
            }
            CheckError::NoPlayersGiven(_) => input.refuse(format_args!("{error}; give --players")),
            CheckError::OtherStart { found: found @ 1.., .. } => {
                input.refuse(format_args!("{error}; to judge it from there, give --from {found}"))
            }
            _ => input.refuse(error),
        })?;
        match self.format {
            ReportFormat::Text => write_text(out, verdict)?,
            ReportFormat::Json => write_json(out, &Report::from(verdict))?,
        }
        match verdict {
            Verdict::Flawless { .. } => Ok(()),
            Verdict::Broken { violation, .. } => {
                if let Violation::Slip { call, due, .. } = violation
                    && due.number == self.from.get()
                    && call != due.call
                {
                    out.flush()?;
                    note(format_args!(
                        "note: if the transcript does not start at turn {}, give --from with its first turn",
                        self.from
                    ));
                }
                Err(Failure::Fault)
            }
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
