//! The throws of `--dice`.

use std::io::{self, Write};
use std::path::Path;
use std::vec;

use cli_support::{END_OF_INPUT, Input, Result, note};
use race_core::Dice;

pub enum Throws {
    /// Read whole, so that a bad line is refused before anything is printed.
    Recorded { left: vec::IntoIter<Dice>, total: usize },
    /// Taken line by line, as they come.
    Live(Input),
}

impl Throws {
    /// A terminal is always live, and other standard input if `answers_each_line`.
    pub fn open(path: &Path, answers_each_line: bool) -> Result<Self> {
        let mut input = Input::open(path)?;
        if input.is_terminal() {
            note(format_args!("Type each throw, such as 3 4. {END_OF_INPUT} stops."));
        }
        if input.is_terminal() || answers_each_line && path == Path::new("-") {
            return Ok(Self::Live(input));
        }
        let text = input.text(16 << 20)?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line));
        let throws = lines.map(|(number, line)| parse(&input, number, line));
        throws.collect::<Result<_>>().map(Self::recorded)
    }

    pub fn recorded(throws: Vec<Dice>) -> Self {
        Self::Recorded { total: throws.len(), left: throws.into_iter() }
    }

    pub fn is_live(&self) -> bool {
        matches!(self, Self::Live(_))
    }

    /// Whether a person types them, and may stop at any time.
    pub fn are_typed(&self) -> bool {
        matches!(self, Self::Live(input) if input.is_terminal())
    }

    /// The next throw. A terminal is asked for it by the `thrower`'s name, until it makes sense.
    pub fn next(&mut self, thrower: impl std::fmt::Display) -> Result<Option<Dice>> {
        let input = match self {
            Self::Recorded { left, .. } => return Ok(left.next()),
            Self::Live(input) => input,
        };
        loop {
            if input.is_terminal() {
                // As with any note, there is nowhere to report a failure.
                let _ = write!(io::stderr(), "{thrower} throws: ");
            }
            match input.line()? {
                None => {
                    if input.is_terminal() {
                        note("");
                    }
                    return Ok(None);
                }
                Some((_, line)) if is_blank(&line) => {}
                Some((_, line)) if input.is_terminal() => match line.parse() {
                    Ok(dice) => return Ok(Some(dice)),
                    Err(error) => note(format_args!("Try again: {error}.")),
                },
                Some((number, line)) => return parse(input, number, &line).map(Some),
            }
        }
    }

    /// Mentions any recorded throws that a won game did not need.
    pub fn note_unused(&self) {
        if let Self::Recorded { left, total } = self
            && let left @ 1.. = left.len()
        {
            note(format_args!("note: {left} of the {total} throws were left over after the win"));
        }
    }
}

/// A spreadsheet saves an empty row as its separators.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;".contains(c))
}

fn parse(input: &Input, number: u64, line: &str) -> Result<Dice> {
    line.parse().map_err(|error| input.refuse(format_args!("line {number}: {error}")))
}
