//! Movement files, as the commands take them.

use std::num::NonZeroU64;
use std::path::Path;

use cli_support::{Failure, Input, Result, positive};
use mitchell_director::Schedule;
use mitchell_director::formats::{read_csv, read_ebuscore};

#[derive(clap::Args)]
pub struct FileOptions {
    /// Which movement of the file to use, from 1
    #[arg(long, value_name = "N", value_parser = positive)]
    entry: Option<NonZeroU64>,
    /// The file's format, if its name does not end in .csv or .txt (EBUScore)
    #[arg(long, value_name = "FORMAT", value_enum)]
    input_format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Ebuscore,
}

impl FileOptions {
    pub fn any(&self) -> bool {
        self.entry.is_some() || self.input_format.is_some()
    }

    /// Maps the chosen entry, or else every entry, with its number.
    pub fn read<T>(&self, path: &Path, mut map: impl FnMut(u64, Schedule) -> T) -> Result<Vec<T>> {
        let mut input = Input::open(path)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match (self.input_format, extension.to_str()) {
            (Some(format), _) => format,
            (None, Some("csv" | "tsv")) => Format::Csv,
            (None, Some("txt")) => Format::Ebuscore,
            (None, _) => {
                return Err(input.refuse(
                    "the name does not tell the format: give --input-format csv or ebuscore",
                ));
            }
        };
        let text = input.text(16 << 20)?;
        let name = path
            .file_stem()
            .filter(|&stem| stem != "-")
            .map_or("Movement".into(), |stem| stem.to_string_lossy());
        let entries: Box<dyn Iterator<Item = _>> = match format {
            Format::Csv => Box::new([read_csv(&text, &name)].into_iter()),
            Format::Ebuscore => Box::new(read_ebuscore(&text)),
        };

        // Spreadsheets save tab-separated tables as .txt too.
        let hint = match (self.input_format, format) {
            (None, Format::Ebuscore) => {
                ". It was read as EBUScore; for a table, give --input-format csv"
            }
            _ => "",
        };
        let (mut count, mut mapped) = (0, Vec::new());
        for entry in entries {
            count += 1;
            if self.entry.is_none_or(|wanted| wanted.get() == count) {
                mapped.push(map(
                    count,
                    entry.map_err(|error| input.refuse(format_args!("{error}{hint}")))?,
                ));
            }
        }
        match self.entry {
            _ if count == 0 => Err(input.refuse("the file is empty")),
            Some(entry) if mapped.is_empty() => Err(input
                .refuse(format_args!("there is no entry {entry}: the entries are 1 to {count}"))),
            _ => Ok(mapped),
        }
    }

    /// The chosen entry, or the only one.
    pub fn read_one(&self, path: &Path) -> Result<Schedule> {
        let mut last = None;
        let count = self.read(path, |_, schedule| last = Some(schedule))?.len();
        last.filter(|_| count == 1).ok_or_else(|| {
            Failure::Usage(format!(
                "{} has {count} movements: choose one with --entry",
                path.display()
            ))
        })
    }
}
