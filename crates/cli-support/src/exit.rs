use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Command, Parser};

use crate::Stdout;
use crate::patient::Patient;

/// What a command returns.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// Bad arguments, or an input that is missing or cannot be understood: status 2.
    Usage(String),
    /// The work could not be finished: status 1.
    Failed(String),
    /// The work found a fault, which its output describes: status 1.
    Fault,
    /// Standard output could not be written: status 1, or 0 if its reader has left.
    Write(io::Error),
}

impl Failure {
    /// A [`Failure::Usage`] with this message.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = Patient(io::stderr()).write_all(format!("{message}\n").as_bytes());
}

/// Parses the arguments, runs `command`, and turns its result into a message and an exit status.
pub fn run<Cli: Parser>(command: impl FnOnce(Cli, &mut Stdout) -> Result) -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => with_stdout(|out| command(cli, out)),
        Err(refusal) if refusal.use_stderr() => {
            let _ = misspelt_command(&Cli::command()).unwrap_or(refusal).print();
            return ExitCode::from(2);
        }
        Err(help) => help.print().map_err(Failure::Write),
    };
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Write(e)) if e.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Fault) => return ExitCode::FAILURE,
        Err(Failure::Write(error)) => (1, format!("cannot write the output: {error}")),
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    note(format_args!("error: {message}"));
    ExitCode::from(status)
}

/// A program that also runs without a command takes a misspelt one for a bad argument. Parsed with
/// its commands alone, the first argument gets clap's suggestion.
fn misspelt_command(program: &Command) -> Option<clap::Error> {
    let commands = program.get_subcommands().cloned();
    let bare = Command::default().bin_name(program.get_name()).subcommands(commands);
    let refusal = bare.try_get_matches_from(std::env::args_os().take(2)).err()?;
    refusal.get(ContextKind::SuggestedSubcommand).is_some().then_some(refusal)
}

fn with_stdout(command: impl FnOnce(&mut Stdout) -> Result) -> Result {
    let mut out = Stdout::open()?;
    let result = command(&mut out);
    if result.is_err() {
        out.ignore_closed_pipe();
    }
    let flushed = if let Err(Failure::Write(_)) = result { Ok(()) } else { out.flush() };
    out.discard();
    match result {
        // The lost report would have been the only word of the fault.
        Ok(()) | Err(Failure::Fault) => flushed.map_err(Failure::Write).and(result),
        Err(_) => result,
    }
}
