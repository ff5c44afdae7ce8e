use core::fmt;

use crate::text::pad;
use crate::{Boards, Pair, Round, Table};

/// One table in one round. Where the phantom would sit a side is empty, and the other sits out.
///
/// ```
/// # use mitchell_core::{Round, Settings, Table};
/// let movement = Settings { phantom: Some("NS5".parse()?), ..Settings::new(5) }.build()?;
/// let (ns, ew) = movement.at(Round(2), Table(1))?.pairs().unwrap();
/// assert_eq!(format!("{ns} v {ew}"), "NS1 v EW5");
/// assert_eq!(movement.at(Round(2), Table(5))?.to_string(), "round 2, table 5: EW4 sits out");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let Self { round, table, boards, .. } = self;
        let mut line =
            |what: fmt::Arguments<'_>| pad(f, format_args!("round {round}, table {table}: {what}"));
        match (self.north_south, self.east_west) {
            (Some(ns), Some(ew)) => line(format_args!("{ns} v {ew}, boards {boards}")),
            (Some(alone), None) | (None, Some(alone)) => line(format_args!("{alone} sits out")),
            (None, None) => line(format_args!("empty")),
        }
    }
}
