use core::iter::FusedIterator;

use crate::state::Runner;
use crate::{DiceSource, Event, Seat, Settings, State, Throw};

/// A game that draws its own dice, as an iterator of its events.
///
/// For dice that people throw, use a [`LiveGame`](crate::LiveGame).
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
    runner: Runner,
    dice: D,
    throws: u64,
    due: Due,
}

/// How a game stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    Arrival(Seat, Throw),
    Collision(Seat, Throw),
    Nothing(Ending),
}

impl<D: DiceSource> Game<D> {
    /// A game in which seat 1 throws first.
    pub const fn new(settings: Settings, dice: D) -> Self {
        Self::from_state(State::new(settings), dice)
    }

    /// A game that goes on from `state`. Its throws are numbered from 1.
    ///
    /// ```
    /// # use race_core::{Dice, Game, Racer, Rules, Script, Seat, Settings, State};
    /// let settings = Settings::new(2, 64, Rules::default())?;
    /// let state = State::from_racers(settings, [57, 30].map(Racer::at), Seat::FIRST)?;
    /// let game = Game::from_state(state, Script(Dice::new(3, 4).into_iter()));
    /// assert_eq!(game.last().unwrap().to_string(), "Ned wins");
    /// # Ok::<(), race_core::StateError>(())
    /// ```
    pub const fn from_state(state: State, dice: D) -> Self {
        Self::resume(state, 0, dice)
    }

    pub(crate) const fn resume(state: State, throws: u64, dice: D) -> Self {
        let due = match state.winner() {
            Some(seat) => Due::Nothing(Ending::Won(seat)),
            None => Due::Step,
        };
        Self { runner: Runner::new(state), dice, throws, due }
    }

    /// The state after the latest throw or skip.
    ///
    /// ```
    /// # use race_core::{Series, Settings};
    /// let mut game = Series::new(Settings::default(), 1).game(0);
    /// game.by_ref().for_each(drop);
    /// assert_eq!(game.state().racers().map(|racer| racer.points).max(), Some(64));
    /// ```
    pub const fn state(&self) -> &State {
        self.runner.state()
    }

    /// The number of the latest throw, or 0 before the first.
    pub const fn throws(&self) -> u64 {
        self.throws
    }

    /// How the game stopped, once its events are over.
    pub const fn ending(&self) -> Option<Ending> {
        if let Due::Nothing(ending) = self.due { Some(ending) } else { None }
    }
}

impl Due {
    #[inline(always)]
    fn is_step(self) -> bool {
        matches!(self, Self::Step)
    }

    /// The next event that the latest throw has caused.
    #[inline(always)]
    fn next(&mut self, state: &State) -> Option<Event> {
        if let Due::Arrival(seat, throw) = *self {
            let arrival = Event::arrival(seat, throw, state);
            *self = match arrival {
                Some(Event::Win { seat }) => Due::Nothing(Ending::Won(seat)),
                _ => Due::Collision(seat, throw),
            };
            if arrival.is_some() {
                return arrival;
            }
        }
        let Due::Collision(seat, throw) = *self else { return None };
        *self = Due::Step;
        Event::collision(seat, throw, state)
    }
}

/// Plays a skip or a throw, unless the dice have run out, and hands its event to `report`, along
/// with what is then due.
///
/// Each kind of step calls `report` itself, so that an inlined caller need not tell them apart again.
#[inline(always)]
fn step<T>(
    runner: &mut Runner,
    source: &mut impl DiceSource,
    throws: &mut u64,
    report: impl FnOnce(Option<Event>, Due) -> T,
) -> T {
    let seat = runner.seat();
    if runner.skip() {
        source.skip();
        return report(Some(Event::Skip { seat }), Due::Step);
    }
    let Some(dice) = source.throw() else { return report(None, Due::Nothing(Ending::OutOfDice)) };
    *throws = throws.wrapping_add(1);
    if let Some(throw) = runner.quiet_throw(dice) {
        return report(Some(Event::Throw { seat, number: *throws, throw }), Due::Step);
    }
    let throw = runner.throw(dice);
    report(Some(Event::Throw { seat, number: *throws, throw }), Due::Arrival(seat, throw))
}

impl<D: DiceSource> Iterator for Game<D> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        if !self.due.is_step() {
            let event = self.due.next(self.runner.state());
            if event.is_some() || self.ending().is_some() {
                return event;
            }
        }
        step(
            &mut self.runner,
            &mut self.dice,
            &mut self.throws,
            #[inline(always)]
            |event, due| {
                if !due.is_step() {
                    self.due = due;
                }
                event
            },
        )
    }

    #[inline]
    fn fold<B, F: FnMut(B, Event) -> B>(mut self, mut all: B, mut f: F) -> B {
        // As locals, these can stay in registers.
        let Self { ref mut runner, mut dice, mut throws, mut due } = self;
        loop {
            // A throw causes two events at most.
            for _ in 0..2 {
                all = due.next(runner.state()).into_iter().fold(all, &mut f);
            }
            if !due.is_step() {
                return all;
            }
            while due.is_step() {
                (all, due) = step(
                    runner,
                    &mut dice,
                    &mut throws,
                    #[inline(always)]
                    |event, due| (event.into_iter().fold(all, &mut f), due),
                );
            }
        }
    }
}

impl<D: DiceSource> FusedIterator for Game<D> {}
