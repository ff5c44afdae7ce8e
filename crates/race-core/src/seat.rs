//! The two ways to tell players apart: where they sit, and when they throw.

use core::fmt;

use crate::pad::pad;
use crate::settings::MAX_PLAYERS;

/// Where a player sits. The dice go round in the order of the seats, and may start at any.
///
/// It displays, and is stored, as its number.
///
/// ```
/// let seat = race_core::Seat::new(2).unwrap();
/// assert_eq!(["Ann", "Bo"][seat.index()], "Bo");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

/// A place in throwing order, which is a [`Seat`] only once it is known who threw first.
///
/// It displays as `1st`, `2nd`, …, and is stored as [`after_first`](Self::after_first).
///
/// ```
/// # use race_core::{Place, Settings};
/// let settings = Settings::default();
/// let third = Place::new(2).unwrap();
/// assert_eq!(third.to_string(), "3rd");
/// assert_eq!(settings.seat_at(third, settings.seat(4)?).number(), 1);
/// # Ok::<(), race_core::SettingsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub(crate) u8);

impl Seat {
    /// Seat 1.
    pub const FIRST: Self = Self(0);

    /// The seat of this number, if it is from 1 to 64.
    pub const fn new(number: usize) -> Option<Self> {
        if matches!(number, 1..=MAX_PLAYERS) { Some(Self(number as u8 - 1)) } else { None }
    }

    /// Its number, from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// Its index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares the bounds checks.
        self.0 as usize % MAX_PLAYERS
    }
}

impl Place {
    /// The place of whoever throws first.
    pub const FIRST: Self = Self(0);

    /// The place so many after the first, if that is from 0 to 63.
    pub const fn new(after_first: usize) -> Option<Self> {
        if after_first < MAX_PLAYERS { Some(Self(after_first as u8)) } else { None }
    }

    /// How many players come before it: an index into a list by throwing order.
    #[inline]
    pub const fn after_first(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.0 + 1;
        let suffix = match (number / 10, number % 10) {
            (1, _) | (_, 0 | 4..) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
        };
        pad(f, format_args!("{number}{suffix}"))
    }
}
