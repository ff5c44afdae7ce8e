use core::num::NonZeroU64;
use core::ops::{Bound, RangeBounds};

use crate::{Turn, Turns};

/// A ring of players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game {
    players: NonZeroU64,
}

/// The error of a game for nobody.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a game needs at least 1 player")]
pub struct NoPlayers;

impl Game {
    /// A game for 1 or more players.
    pub fn new(players: u64) -> Result<Self, NoPlayers> {
        NonZeroU64::new(players).map(Self::from).ok_or(NoPlayers)
    }

    /// How many players there are.
    #[inline]
    pub const fn players(self) -> u64 {
        self.players.get()
    }

    /// The turns whose numbers lie in `range`, starting at once however far that is. Turns count
    /// from 1, so `..` is the whole game.
    ///
    /// ```
    /// let game = martti_core::Game::new(5).unwrap();
    /// let players: Vec<u64> = game.turns(9..=13).map(|turn| turn.player.0).collect();
    /// assert_eq!(players, [4, 5, 1, 5, 4]);
    /// ```
    #[inline]
    pub fn turns(self, range: impl RangeBounds<u64>) -> Turns {
        let (played, last) = bounds(range);
        Turns::new(self, played, last)
    }

    /// Any one turn, in constant time. There is no turn 0.
    ///
    /// ```
    /// let game = martti_core::Game::new(5).unwrap();
    /// assert_eq!(game.turn(u64::MAX).unwrap().player.0, 2);
    /// ```
    pub fn turn(self, number: u64) -> Option<Turn> {
        self.turns(number..=number).next()
    }
}

impl From<NonZeroU64> for Game {
    fn from(players: NonZeroU64) -> Self {
        Self { players }
    }
}

/// The turn before `range` and the last in it. They are equal if it is empty.
pub(crate) fn bounds(range: impl RangeBounds<u64>) -> (u64, u64) {
    let before = match range.start_bound() {
        Bound::Included(first) => first.saturating_sub(1),
        Bound::Excluded(&before) => before,
        Bound::Unbounded => 0,
    };
    let last = match range.end_bound() {
        Bound::Included(&last) => last,
        Bound::Excluded(after) => after.saturating_sub(1),
        Bound::Unbounded => u64::MAX,
    };
    (before.min(last), last)
}
