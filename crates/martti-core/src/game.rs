use core::num::NonZeroU64;
use core::ops::{Bound, RangeBounds};

use crate::reversal::LEGS;
use crate::{Direction, Player, Turn, Turns};

/// The flawless game of a ring of players, in which every turn is known beforehand. For a game that
/// people are playing, see [`Referee`](crate::Referee).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Game {
    players: NonZeroU64,
}

/// The error of a game for nobody.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a game needs at least 1 player")]
#[non_exhaustive]
pub struct NoPlayers;

impl Game {
    /// A game for 1 or more players.
    ///
    /// ```
    /// # use martti_core::Game;
    /// const FIVE: Game = match Game::new(5) {
    ///     Ok(game) => game,
    ///     Err(_) => unreachable!(),
    /// };
    /// assert_eq!(Game::new(FIVE.players()), Ok(FIVE));
    /// ```
    ///
    /// # Errors
    ///
    /// If `players` is 0.
    pub const fn new(players: u64) -> Result<Self, NoPlayers> {
        match NonZeroU64::new(players) {
            Some(players) => Ok(Self { players }),
            None => Err(NoPlayers),
        }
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

    /// The first turn in `range` that `player` calls, in constant time.
    ///
    /// ```
    /// # use martti_core::{Game, Player};
    /// let turn = Game::new(1_000_000)?.first_turn_of(Player(500_000), ..).unwrap();
    /// assert_eq!(turn.number, 1_712_112);
    /// # Ok::<(), martti_core::NoPlayers>(())
    /// ```
    pub fn first_turn_of(self, player: Player, range: impl RangeBounds<u64>) -> Option<Turn> {
        let seat = player.0.checked_sub(1).filter(|&seat| seat < self.players())?;
        let (before, last) = bounds(range);
        let number = LEGS.iter().filter(|leg| leg.last > before).find_map(|leg| {
            let first = leg.first.max(before + 1);
            let ahead = i128::from(seat) - i128::from(leg.seat(first, self.players()));
            let steps = (ahead * leg.direction.sign()).rem_euclid(self.players().into());
            first.checked_add(steps as u64).filter(|&number| number <= leg.last)
        });
        self.turn(number.filter(|&number| number <= last)?)
    }

    /// Who sits next to `player`, who is in the ring.
    #[inline]
    pub(crate) const fn neighbour(self, Player(player): Player, direction: Direction) -> Player {
        let (edge, across) = match direction {
            Direction::Clockwise => (self.players(), 1),
            Direction::Anticlockwise => (1, self.players()),
        };
        Player(if player == edge {
            across
        } else {
            player.wrapping_add_signed(direction.sign() as i64)
        })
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
