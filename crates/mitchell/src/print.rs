use std::path::{Path, PathBuf};

use cli_support::{Result, Stdout, replace_file};
use mitchell_director::{Pack, Unsound, check};

use crate::movement::{Source, unplayable};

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
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// Print only these parts
    #[arg(long, value_name = "PARTS", value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Director,
    Tables,
    Pairs,
    Travellers,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let schedule = self.source.schedule()?;
        if let Some(&fault) = check(&schedule).errors.first() {
            return Err(unplayable(Unsound::Fault(fault)));
        }
        let parts: Vec<_> = self
            .only
            .iter()
            .map(|part| match part {
                Part::Director => mitchell_director::Part::Director,
                Part::Tables => mitchell_director::Part::Tables,
                Part::Pairs => mitchell_director::Part::Pairs,
                Part::Travellers => mitchell_director::Part::Travellers,
            })
            .collect();
        let whole = Pack::new(&schedule);
        let pack = Pack {
            title: self.title.as_deref().unwrap_or(whole.title),
            paper: match self.paper {
                Paper::A4 => mitchell_director::Paper::A4,
                Paper::Letter => mitchell_director::Paper::Letter,
            },
            parts: if parts.is_empty() { whole.parts } else { &parts },
            ..whole
        };
        if self.output == Path::new("-") {
            Ok(pack.write(out)?)
        } else {
            replace_file(&self.output, |file| pack.write(file))
        }
    }
}
