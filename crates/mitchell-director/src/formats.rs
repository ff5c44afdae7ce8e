//! Movements as text. The played rows of a CSV or EBUScore file that is written read back the same.

mod csv_reader;
mod csv_writer;
mod ebuscore;
mod json;
mod page;
mod text;

use mitchell_core::{Pair, Side};

pub use self::csv_reader::read_csv;
pub(crate) use self::csv_writer::put_csv_row;
pub use self::csv_writer::write_csv;
pub use self::ebuscore::{read_ebuscore, write_ebuscore};
pub use self::json::write_json;
pub(crate) use self::page::Page;
pub use self::text::{write_grid, write_list};
use crate::Row;

pub(crate) const HEADER: [&str; 6] = ["round", "table", "ns", "ew", "first_board", "last_board"];

/// The values under [`HEADER`].
#[inline]
fn columns(row: &Row) -> [Option<u64>; 6] {
    let boards = row.play().map(|play| play.boards);
    [
        Some(row.round.0),
        row.table.map(|table| table.0),
        row.north_south.map(|pair| pair.number),
        row.east_west.map(|pair| pair.number),
        boards.map(|boards| boards.first().0),
        boards.map(|boards| boards.last().0),
    ]
}

/// Why a movement file cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: String,
}

impl ReadError {
    fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// The line at fault, from 1.
    ///
    /// ```
    /// # use mitchell_director::formats::read_csv;
    /// let csv = "round,table,ns,ew,first_board,last_board\n1,1,1,1,1,3\n2,1,1,?,4,6";
    /// assert_eq!(read_csv(csv, "example").unwrap_err().line(), 3);
    /// ```
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// A whole number up to `limit`. Spreadsheets may add a decimal point and zeros to it.
fn number(text: &str, what: &str, limit: u64) -> Result<u64, String> {
    let text = text.trim();
    // Three zeros might be a thousand.
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    let shown = || text.chars().take(24).collect::<String>();
    match whole.parse() {
        Ok(value) if value <= limit => Ok(value),
        _ if whole.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(format!("{what} must be a whole number, not {:?}", shown()))
        }
        _ => Err(format!("{what} is {}, past the limit of {limit}", shown())),
    }
}

/// Leaves room to add any East-West offset.
const MAX_PAIR_NUMBER: u64 = u64::MAX / 4;

fn pair(number: u64, side: Side, two_winners: bool) -> Pair {
    Pair { field: two_winners.then_some(side), number }
}
