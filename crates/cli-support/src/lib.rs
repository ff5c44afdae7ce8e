#![doc = include_str!("../README.md")]

mod completions;
mod count;
mod exit;
mod input;
mod output;

pub use completions::Completions;
pub use count::{CountError, count, count_in, positive};
pub use exit::{Failure, Result, note, run};
pub use input::Input;
pub use output::{ReportFormat, Stdout, replace_file, write_json};
