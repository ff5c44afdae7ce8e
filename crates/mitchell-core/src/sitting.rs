use core::fmt;

use crate::{Boards, Pair, Round, Table};

/// One table in one round. Where the phantom would sit a side is empty, and the other sits out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sitting {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// Who sits North-South.
    pub north_south: Option<Pair>,
    /// Who sits East-West.
    pub east_west: Option<Pair>,
    /// The boards that reach the table, played or not.
    pub boards: Boards,
}

impl Sitting {
    /// North-South and East-West, unless it is a sit-out.
    #[inline]
    pub fn pairs(&self) -> Option<(Pair, Pair)> {
        self.north_south.zip(self.east_west)
    }
}

impl fmt::Display for Sitting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "round {}, table {}: ", self.round, self.table)?;
        match (self.north_south, self.east_west) {
            (Some(ns), Some(ew)) => write!(f, "{ns} v {ew}, boards {}", self.boards),
            (Some(alone), None) | (None, Some(alone)) => write!(f, "{alone} sits out"),
            (None, None) => f.write_str("empty"),
        }
    }
}
