use core::fmt;
use core::str::FromStr;

use crate::Table;
use crate::text::pad;

/// A direction at the table. It displays and parses as `NS` or `EW`.
///
/// ```
/// # use mitchell_core::Side;
/// assert_eq!("ns".parse().map(Side::opposite), Ok(Side::EastWest));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// North-South.
    #[cfg_attr(feature = "serde", serde(rename = "NS"))]
    NorthSouth,
    /// East-West.
    #[cfg_attr(feature = "serde", serde(rename = "EW"))]
    EastWest,
}

/// A pair of players. It displays and parses as `NS3` or `EW3` or, with one winner, as `12`.
///
/// ```
/// # use mitchell_core::{Pair, Side};
/// assert_eq!("ew3".parse(), Ok(Pair { field: Some(Side::EastWest), number: 3 }));
/// assert_eq!("12".parse(), Ok(Pair { field: None, number: 12 }));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// With two winners, each direction is a field of its own, numbered from 1.
    pub field: Option<Side>,
    /// The pair's number.
    pub number: u64,
}

/// One side of one table. It displays and parses as `NS9`.
///
/// A [`Pair`] keeps its name all evening, while seats stay put and pairs pass through them.
///
/// ```
/// # use mitchell_core::{Seat, Side, Table};
/// assert_eq!("NS9".parse(), Ok(Seat { side: Side::NorthSouth, table: Table(9) }));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seat {
    /// The direction.
    pub side: Side,
    /// The table.
    pub table: Table,
}

/// The error of text that is no [`Pair`] or [`Seat`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected a direction and a number, such as NS9 or EW3")]
#[non_exhaustive]
pub struct ParsePairError;

/// The error of text that is no [`Side`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected NS or EW")]
#[non_exhaustive]
pub struct ParseSideError;

impl Side {
    /// North-South, then East-West.
    pub const BOTH: [Self; 2] = [Self::NorthSouth, Self::EastWest];

    /// The other direction.
    pub const fn opposite(self) -> Self {
        match self {
            Self::NorthSouth => Self::EastWest,
            Self::EastWest => Self::NorthSouth,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::NorthSouth => "NS",
            Self::EastWest => "EW",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}{}", self.field.map_or("", Side::name), self.number))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}{}", self.side, self.table))
    }
}

impl FromStr for Side {
    type Err = ParseSideError;

    fn from_str(text: &str) -> Result<Self, ParseSideError> {
        let is_named = |side: &Self| side.name().eq_ignore_ascii_case(text.trim());
        Self::BOTH.into_iter().find(is_named).ok_or(ParseSideError)
    }
}

impl FromStr for Pair {
    type Err = ParsePairError;

    fn from_str(text: &str) -> Result<Self, ParsePairError> {
        let (prefix, rest) = text.trim().split_at_checked(2).unwrap_or_default();
        let field = prefix.parse().ok();
        let number = if field.is_some() { rest } else { text }.trim().parse();
        number.map(|number| Self { field, number }).map_err(|_| ParsePairError)
    }
}

impl FromStr for Seat {
    type Err = ParsePairError;

    fn from_str(text: &str) -> Result<Self, ParsePairError> {
        let Pair { field, number } = text.parse()?;
        Ok(Self { side: field.ok_or(ParsePairError)?, table: Table(number) })
    }
}
