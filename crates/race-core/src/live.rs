use core::iter::{self, FusedIterator, Once};

use crate::{Dice, DiceSource, Event, Game, Script, Seat, Settings, State};

/// A game that waits for each throw. It is a plain value, to be copied for an undo, or stored.
///
/// Whoever must give up the dice does so at once, so the [`thrower`](Self::thrower) always throws.
///
/// ```
/// # use race_core::{LiveGame, Settings};
/// let mut game = LiveGame::new(Settings::default());
/// game.throw("3 4".parse()?)?;
/// let events: Vec<_> = game.throw("6 1".parse()?)?.map(|event| event.to_string()).collect();
/// assert_eq!(events[0], "   2/Zed/7/7");
/// assert!(events[1].starts_with("Zed gets extra turn - collision"));
/// assert_eq!(game.thrower().unwrap().number(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LiveGame {
    state: State,
    throws: u64,
}

/// The events of one throw of a [`LiveGame`]: the throw, what it causes, and the skips that follow.
#[derive(Debug, Clone)]
pub struct Events(Game<Script<Once<Dice>>>);

/// The error of a throw after the end of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the game is over: seat {winner} has won")]
#[non_exhaustive]
pub struct AlreadyWon {
    /// Who has won.
    pub winner: Seat,
}

impl LiveGame {
    /// A game in which seat 1 throws first.
    pub const fn new(settings: Settings) -> Self {
        Self { state: State::new(settings), throws: 0 }
    }

    /// A game that goes on from `state`, after `throws` throws and any skips that are due.
    ///
    /// ```
    /// # use race_core::{LiveGame, Racer, Rules, Seat, Settings, State};
    /// let settings = Settings::new(2, 64, Rules::default())?;
    /// let state = State::from_racers(settings, [57, 30].map(Racer::at), Seat::FIRST)?;
    /// let mut events = LiveGame::resume(state, 20).throw("3 4".parse()?)?;
    /// assert_eq!(events.next().unwrap().to_string(), "  21/Ned/7/64");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(state: State, throws: u64) -> Self {
        Self { state: state.after_skips(), throws }
    }

    /// Plays `dice` for the thrower. The game moves on whether or not the events are read.
    ///
    /// # Errors
    ///
    /// If the game has been won. It stays as it is.
    pub fn throw(&mut self, dice: Dice) -> Result<Events, AlreadyWon> {
        if let Some(winner) = self.state.winner() {
            return Err(AlreadyWon { winner });
        }
        let events = Events(self.play_on(Script(iter::once(dice))));
        *self = Self::resume(self.state.step(dice).0, self.throws.wrapping_add(1));
        Ok(events)
    }

    /// The rest of the game, as `dice` would play it.
    ///
    /// ```
    /// # use race_core::{Event, LiveGame, Settings};
    /// use race_core::rand::{SeedableRng, rngs::SmallRng};
    ///
    /// let mut game = LiveGame::new(Settings::default());
    /// game.throw("3 4".parse()?)?;
    /// let next = game.play_on(SmallRng::seed_from_u64(7)).next();
    /// assert!(matches!(next, Some(Event::Throw { number: 2, .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn play_on<D: DiceSource>(&self, dice: D) -> Game<D> {
        Game::resume(self.state, self.throws, dice)
    }

    /// Who throws next, unless the game has been won.
    pub const fn thrower(&self) -> Option<Seat> {
        if self.state.winner().is_some() { None } else { Some(self.state.thrower()) }
    }

    /// How the players stand.
    pub const fn state(&self) -> &State {
        &self.state
    }

    /// How many throws have been played.
    pub const fn throws(&self) -> u64 {
        self.throws
    }
}

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.0.next()
    }
}

impl FusedIterator for Events {}
