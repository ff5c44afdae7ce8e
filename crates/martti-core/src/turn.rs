use core::fmt;

use crate::pad::pad;

/// A place in the ring, counted clockwise from 1.
///
/// ```
/// # use martti_core::Player;
/// let names = ["Aino", "Bo"];
/// assert_eq!(Player(2).index().map(|index| names[index]), Some("Bo"));
/// assert_eq!(Player::from_index(0), Player(1));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::stored::Player"))]
pub struct Player(pub u64);

/// What a player says. It parses from what people type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Call {
    /// A number.
    Number(u64),
    /// "Martti Suosalo".
    Shout,
}

/// The way that play goes round the ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction {
    /// Players 1, 2, 3, …
    Clockwise,
    /// Players 3, 2, 1, …
    Anticlockwise,
}

/// One turn, as it should be played. It displays as its line of the transcript.
///
/// ```
/// # use martti_core::{Call, Game, Player};
/// let turn = Game::new(5).unwrap().turn(77).unwrap();
/// assert_eq!((turn.player, turn.call, turn.reverses), (Player(1), Call::Shout, true));
/// assert_eq!(turn.to_string(), r#"P: 1 "Martti Suosalo""#);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The count, from 1.
    pub number: u64,
    /// Who speaks.
    pub player: Player,
    /// What they say.
    pub call: Call,
    /// Whether play turns round after this call.
    pub reverses: bool,
    /// The direction of play after this call.
    pub direction: Direction,
}

/// The rules that turn a number into a shout, and which of them apply.
///
/// ```
/// let reasons = martti_core::Reasons::of(70);
/// assert_eq!(reasons.to_string(), "is divisible by 7, has a digit 7 and has digit sum 7");
/// assert!(!martti_core::Reasons::of(88).any());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reasons {
    /// The number is divisible by 7.
    pub multiple: bool,
    /// One of its digits is 7.
    pub digit: bool,
    /// Its digits, summed once, make 7.
    pub digit_sum: bool,
}

pub(crate) const SHOUT: &str = "Martti Suosalo";

/// The sum of the digits of `number`, and whether one of them is 7.
#[inline]
pub(crate) const fn digit_facts(mut number: u64) -> (u64, bool) {
    let (mut sum, mut has_seven) = (0, false);
    while number > 0 {
        sum += number % 10;
        has_seven |= number % 10 == 7;
        number /= 10;
    }
    (sum, has_seven)
}

impl Player {
    /// The player at `index` in a list of the ring.
    pub const fn from_index(index: usize) -> Self {
        Self((index as u64).saturating_add(1))
    }

    /// Where this player is in a list of the ring, if a list could hold them.
    pub fn index(self) -> Option<usize> {
        self.0.checked_sub(1)?.try_into().ok()
    }
}

impl Direction {
    /// The other way.
    #[inline]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }

    #[inline]
    pub(crate) const fn sign(self) -> i128 {
        match self {
            Self::Clockwise => 1,
            Self::Anticlockwise => -1,
        }
    }
}

impl Turn {
    /// The turn that play reaches while going in `direction`.
    #[inline]
    pub(crate) const fn new(
        number: u64,
        player: Player,
        shouts: bool,
        reverses: bool,
        direction: Direction,
    ) -> Self {
        let call = if shouts { Call::Shout } else { Call::Number(number) };
        let direction = if reverses { direction.reversed() } else { direction };
        Self { number, player, call, reverses, direction }
    }
}

impl Reasons {
    /// The rules that apply to `number`.
    pub const fn of(number: u64) -> Self {
        let (sum, digit) = digit_facts(number);
        Self { multiple: number.is_multiple_of(7), digit, digit_sum: sum == 7 }
    }

    /// Whether the number is shouted.
    pub const fn any(self) -> bool {
        self.multiple || self.digit || self.digit_sum
    }
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = [
            (self.multiple, "is divisible by 7"),
            (self.digit, "has a digit 7"),
            (self.digit_sum, "has digit sum 7"),
        ];
        let mut rules = rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule));
        match [rules.next(), rules.next(), rules.next()] {
            [Some(a), Some(b), Some(c)] => pad(f, format_args!("{a}, {b} and {c}")),
            [Some(a), Some(b), None] => pad(f, format_args!("{a} and {b}")),
            [Some(a), ..] => f.pad(a),
            _ => f.pad("is not divisible by 7, has no digit 7 and does not have digit sum 7"),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Shout => f.pad(SHOUT),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clockwise => "clockwise",
            Self::Anticlockwise => "anticlockwise",
        })
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("P: {} \"{}\"", self.player, self.call))
    }
}
