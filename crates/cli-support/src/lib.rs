#![doc = include_str!("../README.md")]

mod completions;
mod count;
mod exit;
mod input;
mod output_file;
mod patient;
mod stdout;

pub use completions::Completions;
pub use count::{CountError, count, count_in, positive};
pub use exit::{Failure, Result, note, run};
pub use input::{END_OF_INPUT, Input};
pub use output_file::OutputFile;
pub use stdout::{ReportFormat, Stdout, write_json};
