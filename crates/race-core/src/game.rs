use core::iter::FusedIterator;

use crate::{DiceSource, Event, Position, Seat, Settings, State, Throw};

/// A game, as an iterator of its events.
///
/// ```
/// # use race_core::{Event, Game, Settings};
/// use race_core::rand::{SeedableRng, rngs::SmallRng};
///
/// let game = Game::new(Settings::default(), SmallRng::seed_from_u64(7));
/// assert!(matches!(game.last(), Some(Event::Win { .. })));
/// ```
#[derive(Debug, Clone)]
pub struct Game<D> {
    state: State,
    dice: D,
    throws: u64,
    due: Due,
}

/// How a game stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This player won.
    Won(Seat),
    /// A throw was due, and the dice had run out.
    OutOfDice,
}

/// What the iterator reports next.
#[derive(Debug, Clone, Copy)]
enum Due {
    Step,
    Halve(Seat, Throw),
    Collision(Seat, Throw, Seat),
    Win(Seat),
    Nothing(Ending),
}

impl<D: DiceSource> Game<D> {
    /// A game in which seat 1 throws first.
    pub fn new(settings: Settings, dice: D) -> Self {
        Self::from_state(State::new(settings), dice)
    }

    /// A game that goes on from `state`. Its throws are numbered from 1.
    pub fn from_state(state: State, dice: D) -> Self {
        let due = state.winner().map_or(Due::Step, |seat| Due::Nothing(Ending::Won(seat)));
        Self { state, dice, throws: 0, due }
    }

    /// The state after the latest throw or skip.
    ///
    /// ```
    /// # use race_core::{Series, Settings};
    /// let mut game = Series::new(Settings::default(), 1).game(0);
    /// game.by_ref().for_each(drop);
    /// assert_eq!(game.state().racers().map(|racer| racer.points).max(), Some(64));
    /// ```
    pub fn state(&self) -> &State {
        &self.state
    }

    /// How the game stopped, once its events are over.
    pub fn ending(&self) -> Option<Ending> {
        if let Due::Nothing(ending) = self.due { Some(ending) } else { None }
    }

    #[inline]
    fn step(&mut self) -> Option<Event> {
        let seat = self.state.thrower();
        if self.state.must_skip() {
            self.dice.skip();
            self.state.skip();
            return Some(Event::Skip { seat });
        }
        let Some(dice) = self.dice.throw() else {
            self.due = Due::Nothing(Ending::OutOfDice);
            return None;
        };
        let throw = self.state.throw(dice);
        match throw.position {
            Position::Exact => self.due = Due::Win(seat),
            Position::Over => self.due = Due::Halve(seat, throw),
            Position::Under | Position::Grounded => self.land(seat, throw),
        }
        self.throws += 1;
        Some(Event::Throw { seat, number: self.throws, throw })
    }

    #[inline]
    fn land(&mut self, seat: Seat, throw: Throw) {
        self.due = throw.victim.map_or(Due::Step, |victim| Due::Collision(seat, throw, victim));
    }
}

impl<D: DiceSource> Iterator for Game<D> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        match self.due {
            Due::Step => self.step(),
            Due::Halve(seat, throw) => {
                self.land(seat, throw);
                Some(Event::Halve { seat, throw })
            }
            Due::Collision(seat, throw, victim) => {
                self.due = Due::Step;
                Some(Event::Collision {
                    seat,
                    victim,
                    grounded: self.state.settings().grounds(),
                    throw,
                })
            }
            Due::Win(seat) => {
                self.due = Due::Nothing(Ending::Won(seat));
                Some(Event::Win { seat })
            }
            Due::Nothing(_) => None,
        }
    }
}

impl<D: DiceSource> FusedIterator for Game<D> {}
