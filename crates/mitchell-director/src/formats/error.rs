use std::{fmt, io};

use super::Format;
use crate::words::{list, one_line};

/// Why a movement file cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub struct ReadError {
    line: Option<u64>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(line: u64, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::of_file(cause) }
    }

    pub(super) fn of_file(cause: impl ToString) -> Self {
        Self { line: None, cause: one_line(&cause.to_string()) }
    }

    /// The line at fault, from 1, if one is.
    ///
    /// ```
    /// # use mitchell_director::formats::Format;
    /// let csv = "round,table,ns,ew,first_board,last_board\n1,1,1,1,1,3\n2,1,1,?,4,6";
    /// assert_eq!(Format::Csv.read(csv, "example").unwrap_err().line(), Some(3));
    /// ```
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

/// Why a movement was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold what this names. Nothing has been written.
    #[error("{0}")]
    Unfit(String),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The error of text that names no [`Format`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the formats are {}", list(Format::ALL))]
#[non_exhaustive]
pub struct ParseFormatError;
