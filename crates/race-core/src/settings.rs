use core::fmt;
use core::ops::RangeInclusive;

/// What happens to a player who is knocked back to zero, besides losing a turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Rules {
    /// Nothing more.
    Original,
    /// They are grounded: they stay at zero until they throw doubles.
    #[default]
    DoublesToRestart,
}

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

/// A player's place at the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

pub(crate) const MAX_PLAYERS: usize = 64;
const MIN_TARGET: u16 = 12;
const MAX_TARGET: u16 = 10_000;

impl Settings {
    /// How many may play.
    pub const PLAYERS: RangeInclusive<usize> = 1..=MAX_PLAYERS;
    /// The targets allowed. Below 12, halving could leave a player at or past the target.
    pub const TARGETS: RangeInclusive<u16> = MIN_TARGET..=MAX_TARGET;

    /// Checks the settings.
    pub fn new(players: usize, target: u16, rules: Rules) -> Result<Self, SettingsError> {
        if !Self::PLAYERS.contains(&players) {
            Err(SettingsError::Players(players))
        } else if !Self::TARGETS.contains(&target) {
            Err(SettingsError::Target(target))
        } else {
            Ok(Self { players: players as u8, target, rules })
        }
    }

    /// The same race under other rules.
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// How many play.
    #[inline]
    pub const fn players(self) -> usize {
        self.players as usize
    }

    /// The points that win, if reached exactly.
    #[inline]
    pub const fn target(self) -> u16 {
        self.target
    }

    /// The rules.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// Whether a player can ever be grounded.
    #[inline]
    pub(crate) fn grounds(self) -> bool {
        self.rules == Rules::DoublesToRestart && self.players > 1
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { players: 5, target: 64, rules: Rules::default() }
    }
}

impl Seat {
    /// Its number, from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// Its index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Its number.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Its number.
#[cfg(feature = "serde")]
impl serde::Serialize for Seat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Original => "original",
            Self::DoublesToRestart => "doubles-to-restart",
        })
    }
}
