use core::ops::RangeInclusive;

use crate::kernel::MAX_BATCH;
use crate::{Collision, Place, Rules, Seat};

/// Players, target and rules, known to be playable. The default is five players to 64.
///
/// ```
/// # use race_core::{Rules, Settings};
/// assert_eq!(Settings::new(5, 64, Rules::DoublesToRestart), Ok(Settings::default()));
/// let error = Settings::new(5, 11, Rules::Original).unwrap_err();
/// assert_eq!(error.to_string(), "the target must be from 12 to 10000, not 11");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Settings {
    players: u8,
    target: u16,
    rules: Rules,
}

/// A setting outside its range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// Not in [`Settings::PLAYERS`].
    #[error("a race has 1 to {MAX_PLAYERS} players, not {0}")]
    Players(usize),
    /// Not in [`Settings::TARGETS`].
    #[error("the target must be from {MIN_TARGET} to {MAX_TARGET}, not {0}")]
    Target(u16),
    /// No player has this seat.
    #[error("there is no seat {seat}: the seats are 1 to {players}")]
    Seat {
        /// The seat asked for.
        seat: usize,
        /// How many there are.
        players: usize,
    },
}

pub(crate) const MAX_PLAYERS: usize = 64;
const MIN_TARGET: u16 = 12;
const MAX_TARGET: u16 = 10_000;

impl Settings {
    /// How many may play.
    pub const PLAYERS: RangeInclusive<usize> = 1..=MAX_PLAYERS;
    /// The targets allowed. Below 12, halving could leave a player at or past the target.
    pub const TARGETS: RangeInclusive<u16> = MIN_TARGET..=MAX_TARGET;

    /// Checks the settings.
    ///
    /// # Errors
    ///
    /// If `players` is not in [`PLAYERS`](Self::PLAYERS), or `target` not in
    /// [`TARGETS`](Self::TARGETS).
    pub const fn new(players: usize, target: u16, rules: Rules) -> Result<Self, SettingsError> {
        match (players, target) {
            (1..=MAX_PLAYERS, MIN_TARGET..=MAX_TARGET) => {
                Ok(Self { players: players as u8, target, rules })
            }
            (1..=MAX_PLAYERS, _) => Err(SettingsError::Target(target)),
            _ => Err(SettingsError::Players(players)),
        }
    }

    /// The same race under other rules.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// How many play.
    #[inline]
    pub const fn players(self) -> usize {
        self.players as usize
    }

    /// The points that win.
    #[inline]
    pub const fn target(self) -> u16 {
        self.target
    }

    /// The rules.
    #[inline]
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The seat of this number, from 1.
    ///
    /// ```
    /// let settings = race_core::Settings::default();
    /// assert_eq!(settings.seat(5).ok(), settings.seats().last());
    /// assert!(settings.seat(6).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If nobody sits there.
    pub const fn seat(self, number: usize) -> Result<Seat, SettingsError> {
        match Seat::new(number) {
            Some(seat) if number <= self.players() => Ok(seat),
            _ => Err(SettingsError::Seat { seat: number, players: self.players() }),
        }
    }

    /// The players' seats, in order.
    #[inline]
    pub fn seats(self) -> impl ExactSizeIterator<Item = Seat> + DoubleEndedIterator + Clone {
        (0..self.players).map(Seat)
    }

    /// The places in throwing order.
    pub fn places(self) -> impl ExactSizeIterator<Item = Place> + DoubleEndedIterator + Clone {
        (0..self.players).map(Place)
    }

    /// Who has `place` in throwing order when `first` throws first.
    #[inline]
    pub const fn seat_at(self, place: Place, first: Seat) -> Seat {
        Seat((first.0 + place.0) % self.players)
    }

    /// See [`Series::batch_len`](crate::Series::batch_len).
    pub(crate) fn batch_len(self) -> u64 {
        let size = u64::from(self.players) * u64::from(self.target);
        ((1 << 28) / size / 1024 * 1024).clamp(1024, MAX_BATCH as u64)
    }

    /// Whether a player can ever be grounded.
    #[inline]
    pub(crate) fn grounds(self) -> bool {
        self.rules.collision() == Collision::Ground && self.players > 1
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { players: 5, target: 64, rules: Rules::default() }
    }
}
