//! Movement files, as the commands take them.

use std::num::NonZeroU64;
use std::path::Path;

use cli_support::{Input, Result, positive};
use mitchell_director::Schedule;
use mitchell_director::formats::Format;

use crate::parse::format;

#[derive(clap::Args)]
pub struct FileOptions {
    /// Which movement of the file to use, from 1
    #[arg(long, value_name = "N", value_parser = positive)]
    entry: Option<NonZeroU64>,
    /// The file's format, if its name does not end in .csv, .tsv, .json or .txt
    #[arg(long, value_name = "FORMAT", value_parser = format(Format::is_readable))]
    input_format: Option<Format>,
}

/// A file that has been read, but not yet understood.
pub struct File {
    input: Input,
    text: String,
    name: String,
    format: Format,
    entry: Option<NonZeroU64>,
}

impl FileOptions {
    pub fn any(&self) -> bool {
        self.entry.is_some() || self.input_format.is_some()
    }

    pub fn open(&self, path: &Path) -> Result<File> {
        let mut input = Input::open(path)?;
        let unknown =
            "the name does not tell the format: give --input-format csv, json or ebuscore";
        // Nobody should wait for standard input only to be told this.
        if self.input_format.is_none() && path.extension().is_none() {
            return Err(input.refuse(unknown));
        }
        let text = input.text(16 << 20)?;
        let format = self.input_format.or_else(|| Format::of_file(path, &text));
        let format = format.ok_or_else(|| input.refuse(unknown))?;
        let stem = path.file_stem().filter(|&stem| stem != "-");
        let name = stem.map_or("Movement".into(), |stem| stem.to_string_lossy()).into_owned();
        Ok(File { input, text, name, format, entry: self.entry })
    }
}

impl File {
    /// Visits the chosen entry, or else every entry, with its number. Returns how many it visited.
    pub fn each_entry(&self, mut visit: impl FnMut(u64, Schedule) -> Result) -> Result<u64> {
        let mut count = 0;
        for entry in self.format.entries(&self.text, &self.name) {
            count += 1;
            if self.entry.is_none_or(|wanted| wanted.get() == count) {
                visit(count, entry.map_err(|error| self.input.refuse(error))?)?;
                if self.entry.is_some() {
                    return Ok(1);
                }
            }
        }
        match self.entry {
            _ if count == 0 => Err(self.input.refuse("the file is empty")),
            Some(entry) => Err(self
                .input
                .refuse(format_args!("there is no entry {entry}: the entries are 1 to {count}"))),
            None => Ok(count),
        }
    }

    /// The chosen entry, or the only one.
    pub fn only_entry(&self) -> Result<Schedule> {
        let mut last = None;
        let count = self.each_entry(|_, schedule| {
            last = Some(schedule);
            Ok(())
        })?;
        let several = format_args!("there are {count} movements: choose one with --entry");
        last.filter(|_| count == 1).ok_or(self.input.refuse(several))
    }
}
