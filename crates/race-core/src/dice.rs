use core::fmt;
use core::str::FromStr;

use rand::Rng;

use crate::pad::pad;

/// The faces of two dice. They display as `3 4`, and parse from that, `3,4` or `3-4`.
///
/// ```
/// let dice: race_core::Dice = "3-4".parse().unwrap();
/// assert_eq!((dice.faces(), dice.sum(), dice.is_double()), ([3, 4], 7, false));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dice([u8; 2]);

/// The error of text that is no throw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a throw is two numbers from 1 to 6, such as 3 4, 3,4 or 3-4")]
#[non_exhaustive]
pub struct ParseDiceError;

/// The first face of a byte that gives no throw.
pub(crate) const NO_THROW: u16 = 7;

/// The faces that a random byte gives. 252 bytes give each throw seven times, and four give none.
#[inline(always)]
pub(crate) const fn faces(byte: u8) -> [u8; 2] {
    [byte / 42 + 1, byte % 6 + 1]
}

/// The throw of each byte that gives one.
static THROWS: [Dice; 252] = {
    let (mut throws, mut byte) = ([Dice([1, 1]); _], 0);
    while byte < throws.len() {
        throws[byte] = Dice(faces(byte as u8));
        byte += 1;
    }
    throws
};

impl Dice {
    /// A throw, if both faces are from 1 to 6.
    #[inline]
    pub const fn new(first: u8, second: u8) -> Option<Self> {
        match (first, second) {
            (1..=6, 1..=6) => Some(Self([first, second])),
            _ => None,
        }
    }

    /// The 36 equally likely throws.
    ///
    /// ```
    /// assert_eq!(race_core::Dice::all().filter(|dice| dice.sum() == 7).count(), 6);
    /// ```
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=6).flat_map(|first| (1..=6).map(move |second| Self([first, second])))
    }

    /// The first throw that random bytes give.
    #[inline]
    pub(crate) fn from_bytes(mut byte: impl FnMut() -> u8) -> Self {
        #[cold]
        fn seldom() {}
        loop {
            if let Some(&dice) = THROWS.get(usize::from(byte())) {
                return dice;
            }
            seldom();
        }
    }

    /// The two faces.
    pub const fn faces(self) -> [u8; 2] {
        self.0
    }

    /// Their sum.
    #[inline]
    pub const fn sum(self) -> u8 {
        self.0[0] + self.0[1]
    }

    /// Whether they are equal.
    #[inline]
    pub const fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{} {}", self.0[0], self.0[1]))
    }
}

impl FromStr for Dice {
    type Err = ParseDiceError;

    fn from_str(text: &str) -> Result<Self, ParseDiceError> {
        // Spreadsheets add semicolons and quotes, and editors lengthen dashes.
        let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
        let halves =
            text.split_once(['-', '–']).or_else(|| text.trim_matches(is_gap).split_once(is_gap));
        let face = |half: &str| half.trim_matches(is_gap).parse().ok();
        halves
            .and_then(|(first, second)| Self::new(face(first)?, face(second)?))
            .ok_or(ParseDiceError)
    }
}

/// Where a [`Game`](crate::Game) gets its throws: any `rand` generator, or a [`Script`].
pub trait DiceSource {
    /// The next throw, unless the dice have run out.
    fn throw(&mut self) -> Option<Dice>;

    /// Hears that a player gave up the dice.
    fn skip(&mut self) {}
}

impl<R: Rng> DiceSource for R {
    #[inline]
    fn throw(&mut self) -> Option<Dice> {
        Some(Dice::from_bytes(|| (self.next_u32() >> 24) as u8))
    }
}

/// Recorded throws, from an iterator. A game may borrow it, and leave the rest for the next.
///
/// ```
/// # use race_core::{Dice, Ending, Game, Script, Settings};
/// let mut script = Script(Dice::new(3, 4).into_iter());
/// let mut game = Game::new(Settings::default(), &mut script);
/// assert_eq!(game.next().unwrap().to_string(), "   1/Ned/7/7");
/// assert_eq!((game.next(), game.ending()), (None, Some(Ending::OutOfDice)));
/// ```
#[derive(Debug, Clone)]
pub struct Script<I>(pub I);

impl<I: Iterator<Item = Dice>> DiceSource for Script<I> {
    fn throw(&mut self) -> Option<Dice> {
        self.0.next()
    }
}

impl<I: Iterator<Item = Dice>> DiceSource for &mut Script<I> {
    fn throw(&mut self) -> Option<Dice> {
        self.0.next()
    }
}
