//! The choices that a pack offers.

use std::fmt;
use std::str::FromStr;

use crate::words::list;

/// A size of paper.
///
/// ```
/// # use mitchell_director::Paper;
/// assert_eq!("Letter".parse(), Ok(Paper::Letter));
/// assert_eq!(Paper::default().to_string(), "a4");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
}

/// A part of a [`Pack`](crate::Pack).
///
/// ```
/// # use mitchell_director::Part;
/// assert_eq!("travellers".parse(), Ok(Part::Travellers));
/// assert_eq!(Part::ALL[0].to_string(), "director");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// A drawing of the room, what to announce, and the grid.
    Director,
    /// A page for each table, with where everything goes next.
    Tables,
    /// A card for each pair, with room for its scores.
    Pairs,
    /// A score sheet for each copy of each board.
    Travellers,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// Its name, such as `a4`, which is also its name in CSS.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// The millimetres between the top and bottom margins, less one for rounding.
    pub(super) const fn height(self) -> f32 {
        match self {
            Self::A4 => 272.0,
            Self::Letter => 254.0,
        }
    }
}

impl Part {
    /// Every part, in the order of the pack.
    pub const ALL: &[Self] = &[Self::Director, Self::Tables, Self::Pairs, Self::Travellers];

    /// Its name, such as `tables`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Director => "director",
            Self::Tables => "tables",
            Self::Pairs => "pairs",
            Self::Travellers => "travellers",
        }
    }
}

/// The error of text that names no [`Paper`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the sizes of paper are {}", list(Paper::ALL))]
#[non_exhaustive]
pub struct ParsePaperError;

/// The error of text that names no [`Part`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the parts are {}", list(Part::ALL))]
#[non_exhaustive]
pub struct ParsePartError;

macro_rules! by_name {
    ($choice:ident, $error:ident) => {
        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $choice {
            type Err = $error;

            fn from_str(text: &str) -> Result<Self, $error> {
                let mut all = Self::ALL.iter().copied();
                all.find(|choice| choice.name().eq_ignore_ascii_case(text.trim())).ok_or($error)
            }
        }
    };
}

by_name!(Paper, ParsePaperError);
by_name!(Part, ParsePartError);
