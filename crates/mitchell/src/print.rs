use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cli_support::{OutputFile, Result, Stdout};
use mitchell_director::{Pack, Paper, Part, PrintError};

use crate::movement::{Source, unsound};

/// Write the director's sheet, table cards, pair cards and travellers as one HTML file to print
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// The heading of every card [default: the movement's name]
    #[arg(long)]
    title: Option<String>,
    /// The size of the paper
    #[arg(long, ignore_case = true, default_value_t, value_parser = paper())]
    paper: Paper,
    /// Print only these parts
    #[arg(long, value_name = "PARTS", ignore_case = true, value_delimiter = ',', value_parser = part())]
    only: Vec<Part>,
    /// For a saved evening, print only the director's sheet and the cards that have changed
    #[arg(long)]
    changed: bool,
    #[command(flatten)]
    source: Source,
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new(Paper::ALL.iter().map(|size| size.name()))
        .try_map(|name| name.parse())
}

fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(Part::ALL.iter().map(|part| part.name())).try_map(|name| name.parse())
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let mut output = OutputFile::new(&self.output)?;
        if let Some(input) = self.source.file() {
            output = output.apart_from(input)?;
        }
        let schedule = self.source.schedule()?;
        let whole = Pack::new(&schedule);
        let pack = Pack {
            title: self.title.as_deref().unwrap_or(whole.title),
            paper: self.paper,
            parts: if self.only.is_empty() { whole.parts } else { &self.only },
            changed_only: self.changed,
            ..whole
        };
        let mut html = Vec::new();
        pack.write(&mut html).map_err(|error| match error {
            PrintError::Unsound(error) => unsound(error),
            error => io::Error::other(error).into(),
        })?;
        output.write(out, |file| file.write_all(&html))?;
        if self.changed && !pack.has_changes() {
            let which = if self.only.is_empty() { "" } else { " of these parts" };
            _ = writeln!(
                io::stderr(),
                "No card{which} has changed: only the director's sheet is written."
            );
        }
        Ok(())
    }
}
