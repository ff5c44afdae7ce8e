//! Movements as text. Each format is one module, and one line of the registry.

mod csv;
mod ebuscore;
mod error;
mod json;
mod line;
mod number;
mod page;
mod text;

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::str::FromStr;

pub use self::error::{ParseFormatError, ReadError, WriteError};
use crate::schedule::Schedule;
use crate::setup::excerpt::Excerpt;

type Entries<'a> = Box<dyn Iterator<Item = Result<Schedule, ReadError>> + Send + 'a>;

/// All that the library knows about one format.
struct Codec {
    name: &'static str,
    /// Whether a file with this extension, in lower case, and this text is in the format.
    claims: fn(&str, &str) -> bool,
    /// From the text, and a name for a movement that has none.
    read: Option<for<'a> fn(&'a str, &'a str) -> Entries<'a>>,
    write: fn(Excerpt, &mut dyn Write) -> Result<(), WriteError>,
}

macro_rules! registry {
    ($($(#[$doc:meta])* $variant:ident in $module:ident,)*) => {
        /// A way to write a movement, and for all but text to read one.
        ///
        /// ```
        /// # use mitchell_director::{Family, Setup, formats::Format};
        /// let schedule = Setup::of(Family::Hesitation, 7).schedule()?;
        /// let mut json = Vec::new();
        /// Format::Json.write(&schedule, &mut json)?;
        /// assert_eq!(Format::Json.read(str::from_utf8(&json)?, "")?, schedule);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn codec(self) -> &'static Codec {
                match self {
                    $(Self::$variant => &$module::CODEC,)*
                }
            }
        }
    };
}

registry! {
    /** For people: a grid of a whole movement, or a list of a part. */ Text in text,
    /** A row for each table in each round, for spreadsheets and Bridgemate. */ Csv in csv,
    /** The one format that keeps everything, an evening under way included. */ Json in json,
    /** The `PSMovements.txt` of EBUScore, which holds whole movements. */ Ebuscore in ebuscore,
}

impl Format {
    /// Its name, such as `csv`.
    pub const fn name(self) -> &'static str {
        self.codec().name
    }

    /// Whether it can be read as well as written.
    pub const fn is_readable(self) -> bool {
        self.codec().read.is_some()
    }

    /// The format of a file, by its extension. A `.txt` is a table if it has a table's header, and
    /// otherwise EBUScore.
    ///
    /// ```
    /// # use mitchell_director::formats::Format;
    /// assert_eq!(Format::of_file("evening.JSON".as_ref(), ""), Some(Format::Json));
    /// assert_eq!(Format::of_file("a.txt".as_ref(), "round\ttable\tns\tew"), Some(Format::Csv));
    /// ```
    pub fn of_file(path: &Path, text: &str) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|format| (format.codec().claims)(&extension, text))
    }

    /// Reads each movement of a file in turn. One without a name of its own gets `name`.
    ///
    /// ```
    /// # use mitchell_director::formats::Format;
    /// let file = "Whole\n1,1,3,3,1,0\n1,1,1\n\nBroken\n1,2,6,3,1,0\n1,1,1\n";
    /// let entries: Vec<_> = Format::Ebuscore.entries(file, "").collect();
    /// assert_eq!(entries[0].as_ref().unwrap().name(), "Whole");
    /// assert_eq!(entries[1].as_ref().unwrap_err().line(), Some(6));
    /// ```
    pub fn entries<'a>(
        self,
        text: &'a str,
        name: &'a str,
    ) -> impl Iterator<Item = Result<Schedule, ReadError>> + Send + 'a {
        let unreadable = || ReadError::of_file(format_args!("{self} is written, but not read"));
        match self.codec().read {
            Some(read) => read(text.trim_start_matches('\u{feff}'), name),
            None => Box::new([Err(unreadable())].into_iter()),
        }
    }

    /// Reads a file that holds one movement.
    ///
    /// ```
    /// # use mitchell_director::formats::Format;
    /// let csv = "round,table,ns,ew,first_board,last_board\n1,1,6,1,1,2\n1,1,6,1,9,10";
    /// let schedule = Format::Csv.read(csv, "Tuesday")?;
    /// assert_eq!(schedule.rows().next().unwrap().boards.to_string(), "1-2,9-10");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not in this format, is past a [`Limit`](crate::Limit), or holds no movement or
    /// several.
    pub fn read(self, text: &str, name: &str) -> Result<Schedule, ReadError> {
        let mut entries = self.entries(text, name);
        let first = entries.next().ok_or_else(|| ReadError::of_file("the file is empty"))??;
        match entries.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(ReadError::of_file("the file has more than one movement")),
        }
    }

    /// Writes a [`Schedule`], a [`Timetable`](crate::Timetable) or an [`Excerpt`]. It streams, at
    /// any size.
    ///
    /// # Errors
    ///
    /// If `out` fails or, before anything is written, if the format cannot hold the movement.
    pub fn write<'a>(
        self,
        movement: impl Into<Excerpt<'a>>,
        out: &mut impl Write,
    ) -> Result<(), WriteError> {
        (self.codec().write)(movement.into(), out)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Self, ParseFormatError> {
        let named = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or(ParseFormatError)
    }
}
