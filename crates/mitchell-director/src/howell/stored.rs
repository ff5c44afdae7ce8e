//! The Howells that the search found, a line for each.

use std::fmt;

use super::cover::bits;
use super::shape::Shape;
use super::{Howell, Start};

const FOUND: &str = include_str!("found.txt");

/// One line: `TABLESxROUNDS`, then each table's first round as `NSvEW:SET`, followed by `/ROUND` for each
/// round in which it is switched.
impl fmt::Display for Howell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.tables(), self.rounds())?;
        for Start { north_south, east_west, set, switches } in &self.starts {
            write!(f, " {}v{}:{}", north_south + 1, east_west + 1, set + 1)?;
            bits((*switches).into()).try_for_each(|round| write!(f, "/{}", round + 1))?;
        }
        Ok(())
    }
}

pub(super) fn read(shape: Shape) -> Option<Howell> {
    let name = format!("{}x{} ", shape.tables, shape.rounds);
    let line = FOUND.lines().find_map(|line| line.strip_prefix(&name))?;
    Some(Howell { shape, starts: line.split(' ').map(start).collect::<Option<_>>()? })
}

fn start(text: &str) -> Option<Start> {
    let mut indices = text.split(['v', ':', '/']).map(|n| n.parse::<usize>().ok()?.checked_sub(1));
    Some(Start {
        north_south: indices.next()??,
        east_west: indices.next()??,
        set: indices.next()??,
        switches: indices.map(|round| Some(1 << round?)).sum::<Option<u64>>()?,
    })
}
