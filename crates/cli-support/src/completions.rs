use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

/// Print a completion script for a shell
#[derive(Debug, Clone, Copy, Args)]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    /// Writes the script that completes the arguments of `Cli`.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn run<Cli: CommandFactory>(self, out: &mut impl Write) -> crate::Result {
        let mut command = Cli::command();
        let name = command.get_name().to_owned();
        // The generator panics on a failed write, so it gets a writer that cannot fail.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(out.write_all(&script)?)
    }
}
