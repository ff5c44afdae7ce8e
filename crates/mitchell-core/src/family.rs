use core::fmt;
use core::str::FromStr;

/// A way of moving pairs and boards. It displays and parses as its [name](Self::name).
///
/// ```
/// # use mitchell_core::Family;
/// assert_eq!("share-relay".parse(), Ok(Family::ShareRelay));
/// assert_eq!(format!("{:>6}", Family::Web), "   web");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Family {
    /// Pairs go up a table and boards go down. With an even number of tables, East-West skip once.
    #[default]
    Mitchell,
    /// Even tables and no skip: the first and last table share boards, and one set rests.
    ShareRelay,
    /// Tables divisible by 4, with no skip or sharing: half the pairs go up and half go down.
    DoubleWeave,
    /// Fewer board sets than tables, in two or more copies, so that everyone plays every board.
    /// Odd tables that play even rounds lay out one set more, so each pair misses a set.
    Web,
    /// Two board sets fewer than tables, in one copy: the last two tables share with others.
    Bowman,
    /// One round more than tables: moving pairs play both ways at the last table. One winner.
    Hesitation,
}

/// The error of text that is no [`Family`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub struct ParseFamilyError;

impl Family {
    /// Every family.
    pub const ALL: [Self; 6] = [
        Self::Mitchell,
        Self::ShareRelay,
        Self::DoubleWeave,
        Self::Web,
        Self::Bowman,
        Self::Hesitation,
    ];

    /// Its name, such as `share-relay`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mitchell => "mitchell",
            Self::ShareRelay => "share-relay",
            Self::DoubleWeave => "double-weave",
            Self::Web => "web",
            Self::Bowman => "bowman",
            Self::Hesitation => "hesitation",
        }
    }

    /// The fewest tables, and the number that they must be a multiple of.
    pub(crate) const fn tables_needed(self) -> (u64, u64) {
        match self {
            Self::Mitchell => (1, 1),
            Self::ShareRelay => (4, 2),
            Self::DoubleWeave => (4, 4),
            Self::Web => (4, 1),
            Self::Bowman => (5, 1),
            Self::Hesitation => (3, 1),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = ParseFamilyError;

    fn from_str(text: &str) -> Result<Self, ParseFamilyError> {
        let is_named = |family: &Self| family.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or(ParseFamilyError)
    }
}

impl fmt::Display for ParseFamilyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, middle @ .., last] = Family::ALL;
        write!(f, "expected {first}")?;
        middle.iter().try_for_each(|family| write!(f, ", {family}"))?;
        write!(f, " or {last}")
    }
}
