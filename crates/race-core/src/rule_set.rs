//! The house rules that a race is played under, and their names.

use core::fmt;
use core::str::FromStr;

use crate::pad::pad;

/// A choice for each house rule.
///
/// Two sets have names, `doubles-to-restart` (the default) and `original`. The others display as a
/// list. A list parses in any order, and what it leaves out is as in the default.
///
/// ```
/// # use race_core::{Collision, Overshoot, Rules};
/// let rules: Rules = "overshoot=bounce".parse()?;
/// assert_eq!(rules, Rules::default().with_overshoot(Overshoot::Bounce));
/// assert_eq!(rules.to_string(), "overshoot=bounce,collision=ground,doubles=extra");
/// assert_eq!("collision=knock".parse::<Rules>()?.to_string(), "original");
/// # Ok::<(), race_core::ParseRulesError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    overshoot: Overshoot,
    collision: Collision,
    doubles: Doubles,
}

/// What happens to a player who passes the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overshoot {
    /// Their points are halved, rounding down, and they lose a turn.
    Halve,
    /// They count the excess back from the target.
    Bounce,
    /// They win.
    Win,
}

/// What happens to a player on whom another lands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Collision {
    /// As [`Knock`](Self::Knock), and they stay at zero until they throw doubles.
    Ground,
    /// They go back to zero and lose a turn, and the other gains one.
    Knock,
    /// Nothing: players may share points.
    None,
}

/// What doubles earn. They free a grounded player either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubles {
    /// An extra turn.
    Extra,
    /// Nothing.
    None,
}

/// Why text names no [`Rules`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// It is neither a name nor a list of known rules.
    #[error(
        "expected original, doubles-to-restart, or a list of overshoot=halve|bounce|win, \
         collision=ground|knock|none and doubles=extra|none"
    )]
    Unknown,
    /// `overshoot` has no such choice.
    #[error("overshoot is halve, bounce or win")]
    Overshoot,
    /// `collision` has no such choice.
    #[error("collision is ground, knock or none")]
    Collision,
    /// `doubles` has no such choice.
    #[error("doubles is extra or none")]
    Doubles,
    /// The list has this rule twice.
    #[error("{0} is given twice")]
    Repeated(&'static str),
}

// The choices are in the order of their variants.
const OVERSHOOTS: [(&str, Overshoot); 3] =
    [("halve", Overshoot::Halve), ("bounce", Overshoot::Bounce), ("win", Overshoot::Win)];
const COLLISIONS: [(&str, Collision); 3] =
    [("ground", Collision::Ground), ("knock", Collision::Knock), ("none", Collision::None)];
const DOUBLES: [(&str, Doubles); 2] = [("extra", Doubles::Extra), ("none", Doubles::None)];
const NAMED: [(&str, Rules); 2] =
    [("doubles-to-restart", Rules::DoublesToRestart), ("original", Rules::Original)];

#[expect(non_upper_case_globals, reason = "they are chosen and matched like variants")]
impl Rules {
    /// Overshooting halves, a collision grounds, and doubles earn a turn.
    pub const DoublesToRestart: Self =
        Self::new(Overshoot::Halve, Collision::Ground, Doubles::Extra);
    /// The same, but nobody is grounded.
    pub const Original: Self = Self::DoublesToRestart.with_collision(Collision::Knock);
}

impl Rules {
    /// The rule set with these choices.
    pub const fn new(overshoot: Overshoot, collision: Collision, doubles: Doubles) -> Self {
        Self { overshoot, collision, doubles }
    }

    /// Every rule set, from the default on.
    ///
    /// ```
    /// # use race_core::{Collision, Rules};
    /// assert_eq!(Rules::all().count(), 18);
    /// assert_eq!(Rules::all().filter(|rules| rules.collision() == Collision::None).count(), 6);
    /// ```
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        OVERSHOOTS.into_iter().flat_map(|(_, overshoot)| {
            COLLISIONS.into_iter().flat_map(move |(_, collision)| {
                DOUBLES.map(|(_, doubles)| Self::new(overshoot, collision, doubles))
            })
        })
    }

    /// The same rules but for passing the target.
    #[must_use]
    pub const fn with_overshoot(self, overshoot: Overshoot) -> Self {
        Self { overshoot, ..self }
    }

    /// The same rules but for landing on a player.
    #[must_use]
    pub const fn with_collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// The same rules but for doubles.
    #[must_use]
    pub const fn with_doubles(self, doubles: Doubles) -> Self {
        Self { doubles, ..self }
    }

    /// The rule for passing the target.
    #[inline]
    pub const fn overshoot(self) -> Overshoot {
        self.overshoot
    }

    /// The rule for landing on a player.
    #[inline]
    pub const fn collision(self) -> Collision {
        self.collision
    }

    /// The rule for doubles.
    #[inline]
    pub const fn doubles(self) -> Doubles {
        self.doubles
    }

    /// The set's name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        NAMED.into_iter().find_map(|(name, rules)| (rules == self).then_some(name))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DoublesToRestart
    }
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, ParseRulesError> {
        use ParseRulesError as Error;

        if let Some(rules) = choose(&NAMED, text) {
            return Ok(rules);
        }
        let (mut overshoot, mut collision, mut doubles) = (None, None, None);
        for item in text.split(',') {
            let (rule, choice) = item.split_once('=').ok_or(Error::Unknown)?;
            let repeated = if is_spelt("overshoot", rule) {
                let choice = choose(&OVERSHOOTS, choice).ok_or(Error::Overshoot)?;
                overshoot.replace(choice).and(Some("overshoot"))
            } else if is_spelt("collision", rule) {
                let choice = choose(&COLLISIONS, choice).ok_or(Error::Collision)?;
                collision.replace(choice).and(Some("collision"))
            } else if is_spelt("doubles", rule) {
                let choice = choose(&DOUBLES, choice).ok_or(Error::Doubles)?;
                doubles.replace(choice).and(Some("doubles"))
            } else {
                return Err(Error::Unknown);
            };
            if let Some(rule) = repeated {
                return Err(Error::Repeated(rule));
            }
        }
        let usual = Self::default();
        Ok(Self {
            overshoot: overshoot.unwrap_or(usual.overshoot),
            collision: collision.unwrap_or(usual.collision),
            doubles: doubles.unwrap_or(usual.doubles),
        })
    }
}

fn is_spelt(name: &str, text: &str) -> bool {
    text.trim().eq_ignore_ascii_case(name)
}

fn choose<T: Copy>(choices: &[(&str, T)], text: &str) -> Option<T> {
    choices.iter().find_map(|&(name, choice)| is_spelt(name, text).then_some(choice))
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { overshoot, collision, doubles } = self;
        match self.name() {
            Some(name) => f.pad(name),
            None => pad(
                f,
                format_args!("overshoot={overshoot},collision={collision},doubles={doubles}"),
            ),
        }
    }
}

impl fmt::Display for Overshoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(OVERSHOOTS[*self as usize].0)
    }
}

impl fmt::Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(COLLISIONS[*self as usize].0)
    }
}

impl fmt::Display for Doubles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(DOUBLES[*self as usize].0)
    }
}
