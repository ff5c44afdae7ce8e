use crate::block::{BLOCK, Block, TRAITS};
use crate::reversal::reverses;
use crate::{Call, Direction, Game, Player, Turn, Violation};

/// A game in progress: it knows whose turn it is, and names each mistake.
///
/// It can [start anywhere](Self::starting_at), and players may [join](Self::join) and
/// [leave](Self::leave) between turns.
///
/// ```
/// # use martti_core::{Call, Game, Player, Referee, ViolationKind};
/// let mut referee = Referee::new(Game::new(3)?, None);
/// assert!(referee.hear(Player(1), Call::Number(1)).is_ok());
/// let violation = referee.hear(Player(2), Call::Shout).unwrap_err();
/// assert_eq!(violation.kind(), ViolationKind::NeedlessShout);
/// assert_eq!(violation.loser(), Some(Player(2)));
/// # Ok::<(), martti_core::NoPlayers>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "stored::Referee", try_from = "stored::Referee"))]
pub struct Referee {
    game: Game,
    length: Option<u64>,
    /// The number before the one that is due.
    accepted: u64,
    /// The block of the number that is due.
    block: Block,
    player: Player,
    direction: Direction,
    /// Whether `player` is due by appointment, and not as the neighbour of whoever spoke last.
    opening: bool,
}

/// Why a [`Referee`] refuses a start, or a change to the ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RefereeError {
    /// The ring has no such place.
    #[error("there is no player {player}: the players are 1 to {players}")]
    NoSuchPlayer {
        /// The player asked for.
        player: Player,
        /// The highest number that would do.
        players: u64,
    },
    /// The game has no such turn.
    #[error("there is no turn {turn}: the turns are 1 to {last}")]
    NoSuchTurn {
        /// The turn asked for.
        turn: u64,
        /// The game's last turn.
        last: u64,
    },
    /// The only player wanted to leave.
    #[error("the last player cannot leave")]
    LastPlayer,
    /// The ring already has `u64::MAX` players.
    #[error("the ring is full")]
    RingFull,
}

impl Referee {
    /// A referee of `game` from turn 1. If `length` is given, the game ends with exactly that turn.
    pub const fn new(game: Game, length: Option<u64>) -> Self {
        Self {
            game,
            length,
            accepted: 0,
            block: Block::containing(1),
            player: Player(1),
            direction: Direction::Clockwise,
            opening: true,
        }
    }

    /// The same game, with `player` due to call `turn`. Play is going in `direction`, which that
    /// turn may yet reverse.
    ///
    /// ```
    /// # use martti_core::{Call, Direction, Game, Player, Referee};
    /// let referee = Referee::new(Game::new(4)?, None);
    /// let mut referee = referee.starting_at(20, Player(1), Direction::Anticlockwise)?;
    /// referee.hear(Player(1), Call::Number(20))?;
    /// assert_eq!(referee.due().unwrap().to_string(), r#"P: 4 "Martti Suosalo""#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game has no such turn or player.
    pub const fn starting_at(
        self,
        turn: u64,
        player: Player,
        direction: Direction,
    ) -> Result<Self, RefereeError> {
        if turn == 0 || turn > self.last() {
            return Err(RefereeError::NoSuchTurn { turn, last: self.last() });
        }
        if let Err(error) = seated(player, self.game) {
            return Err(error);
        }
        let block = Block::containing(turn);
        Ok(Self { accepted: turn - 1, block, player, direction, opening: true, ..self })
    }

    /// The ring as it is now.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The turn that ends the game, if one was agreed.
    pub const fn length(&self) -> Option<u64> {
        self.length
    }

    /// The way that play is going.
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// How far the count has come: the number before the one that is due.
    pub const fn accepted(&self) -> u64 {
        self.accepted
    }

    /// The turn that should be heard next, unless the game is over.
    ///
    /// ```
    /// # use martti_core::{Game, Referee};
    /// let mut referee = Referee::new(Game::new(5)?, Some(20));
    /// while let Some(turn) = referee.due() {
    ///     referee.hear(turn.player, turn.call)?;
    /// }
    /// assert_eq!(referee.accepted(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn due(&self) -> Option<Turn> {
        if self.accepted == self.last() {
            return None;
        }
        let number = self.accepted + 1;
        let shouts = self.block.shouts(TRAITS[(number % BLOCK) as usize]);
        Some(Turn::new(number, self.player, shouts, reverses(number), self.direction))
    }

    /// Accepts the turn that is due, and returns it.
    ///
    /// # Errors
    ///
    /// If anything else is heard. The same turn is then still due.
    #[inline]
    pub fn hear(&mut self, player: Player, call: Call) -> Result<Turn, Violation> {
        let due = Violation::judge(player, call, self.due(), self.last())?;
        self.accepted = due.number;
        if due.number % BLOCK == BLOCK - 1 {
            self.block = Block::containing(due.number + 1);
        }
        self.player = self.game.neighbour(player, due.direction);
        (self.direction, self.opening) = (due.direction, false);
        Ok(due)
    }

    /// Seats a newcomer as `player`. Whoever had that number or a higher one moves up by one, as in
    /// `Vec::insert`. The turn still passes to the neighbour of whoever spoke last, so it may be
    /// the newcomer's. If that speaker has left, whoever was due stays due.
    ///
    /// ```
    /// # use martti_core::{Call, Game, Player, Referee};
    /// let mut referee = Referee::new(Game::new(2)?, None);
    /// referee.hear(Player(1), Call::Number(1))?;
    /// referee.hear(Player(2), Call::Number(2))?;
    /// referee.join(Player(3))?;
    /// assert_eq!(referee.due().unwrap().player, Player(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the larger ring has no such player, or the ring is full.
    pub fn join(&mut self, player: Player) -> Result<(), RefereeError> {
        let larger = Game::new(self.game.players().wrapping_add(1));
        let larger = larger.map_err(|_| RefereeError::RingFull)?;
        seated(player, larger)?;
        let renumbered = |old: Player| Player(old.0 + u64::from(old >= player));
        self.player = if self.opening {
            renumbered(self.player)
        } else {
            let previous = self.game.neighbour(self.player, self.direction.reversed());
            larger.neighbour(renumbered(previous), self.direction)
        };
        self.game = larger;
        Ok(())
    }

    /// Takes `player` out of the ring. Higher numbers move down by one, as in `Vec::remove`. If the
    /// turn was theirs, it passes to the next player.
    ///
    /// ```
    /// # use martti_core::{Call, Game, Player, Referee};
    /// let mut referee = Referee::new(Game::new(3)?, None);
    /// referee.hear(Player(1), Call::Number(1))?;
    /// referee.leave(Player(1))?;
    /// // The player who was number 2 is still due.
    /// assert_eq!(referee.due().unwrap().player, Player(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such player, or nobody else.
    pub fn leave(&mut self, player: Player) -> Result<(), RefereeError> {
        seated(player, self.game)?;
        let smaller = Game::new(self.game.players() - 1).map_err(|_| RefereeError::LastPlayer)?;
        self.opening |= self.game.neighbour(self.player, self.direction.reversed()) == player;
        if self.player == player {
            self.player = self.game.neighbour(player, self.direction);
        }
        self.player.0 -= u64::from(self.player > player);
        self.game = smaller;
        Ok(())
    }

    /// Judges a game that stops here.
    ///
    /// # Errors
    ///
    /// If it has not reached its agreed length.
    pub fn finish(&self) -> Result<(), Violation> {
        match self.due().zip(self.length) {
            Some((due, length)) => Err(Violation::TooShort { due, length }),
            None => Ok(()),
        }
    }

    const fn last(&self) -> u64 {
        match self.length {
            Some(length) => length,
            None => u64::MAX,
        }
    }
}

const fn seated(player: Player, game: Game) -> Result<(), RefereeError> {
    if player.0 == 0 || player.0 > game.players() {
        return Err(RefereeError::NoSuchPlayer { player, players: game.players() });
    }
    Ok(())
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Block, Direction, Game, Player, RefereeError, seated};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Referee {
        game: Game,
        length: Option<u64>,
        accepted: u64,
        player: Player,
        direction: Direction,
        opening: bool,
    }

    impl From<super::Referee> for Referee {
        fn from(referee: super::Referee) -> Self {
            let super::Referee { game, length, accepted, player, direction, opening, .. } = referee;
            Self { game, length, accepted, player, direction, opening }
        }
    }

    impl TryFrom<Referee> for super::Referee {
        type Error = RefereeError;

        fn try_from(stored: Referee) -> Result<Self, RefereeError> {
            let Referee { game, length, accepted, player, direction, opening } = stored;
            seated(player, game)?;
            if let Some(last) = length.filter(|&last| accepted > last) {
                return Err(RefereeError::NoSuchTurn { turn: accepted, last });
            }
            let block = Block::containing(accepted.saturating_add(1));
            Ok(Self { game, length, accepted, block, player, direction, opening })
        }
    }
}
