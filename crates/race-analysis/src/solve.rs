//! Exact results, from the game's Markov chain.

mod anderson;
mod chain;
mod key;
mod values;

use std::fmt;

use race_core::{Settings, State};

use self::chain::Chain;
use self::key::{Key, Numbers};
use self::values::{Value, Values};

/// The exact results of a race: the chances within 1e-9, and the mean within 1e-9 of its size.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked"))]
pub struct Solution {
    /// The chance of winning, by throwing order.
    pub win_probability: Vec<f64>,
    /// The mean number of throws to come.
    pub mean_throws: f64,
}

/// The race has too many states to solve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "{} players to {} have too many states to solve: the limits are 1 player to 10000, 2 to 1000 and 3 to 100",
    .0.players(), .0.target()
)]
pub struct TooLarge(pub Settings);

/// Solves a race from its start. `progress` hears the share of the work done, from 0 to 1.
///
/// ```
/// # use race_analysis::race_core::{Rules, Settings};
/// let solution = race_analysis::solve(Settings::new(2, 64, Rules::Original)?, |_| {})?;
/// assert_eq!(format!("{:.6}", solution.mean_throws), "49.962569");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Unless there is one player, or two with a target of at most 1000, or three with at most 100.
pub fn solve(settings: Settings, progress: impl FnMut(f64)) -> Result<Solution, TooLarge> {
    Ok(Solver::new(settings, progress)?.solution(&State::new(settings)))
}

/// A race solved once, for any of its positions.
///
/// A position that play can reach is a look-up. Any other is first solved as far as those.
///
/// ```
/// # use race_analysis::Solver;
/// # use race_analysis::race_core::{Racer, Rules, Seat, Settings, State};
/// let settings = Settings::new(2, 64, Rules::default())?;
/// let solver = Solver::new(settings, |_| {})?;
/// let state = State::from_racers(settings, [57, 30].map(Racer::at), Seat::FIRST)?;
/// assert_eq!(format!("{:.6?}", solver.chances(&state).unwrap()), "[0.585042, 0.414958]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    settings: Settings,
    numbers: Numbers,
    values: Values,
}

impl Solver {
    /// Solves the race. `progress` hears the share of the work done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// As for [`solve`].
    pub fn new(settings: Settings, mut progress: impl FnMut(f64)) -> Result<Self, TooLarge> {
        if !matches!((settings.players(), settings.target()), (1, _) | (2, ..=1000) | (3, ..=100)) {
            return Err(TooLarge(settings));
        }
        Ok(Self::explore(settings, Key::of(&State::new(settings)), &|_| None, &mut progress))
    }

    /// The race that was solved.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The results from `state` on, with throwing order counted from its thrower. `None` if it is a
    /// position of another race.
    pub fn at(&self, state: &State) -> Option<Solution> {
        (state.settings() == self.settings).then(|| self.solution(state))
    }

    /// Each player's chance at `state`, by seat. `None` if it is a position of another race.
    pub fn chances(&self, state: &State) -> Option<Vec<f64>> {
        let mut chances = self.at(state)?.win_probability;
        chances.rotate_right(state.thrower().index());
        Some(chances)
    }

    fn solution(&self, state: &State) -> Solution {
        let (players, due) = (self.settings.players(), state.after_skips());
        let value =
            if due.winner().is_some() { Value::won(players) } else { self.value(Key::of(&due)) };
        let mut win_probability = value.chances(players);
        win_probability.rotate_left(key::place(state.thrower(), &due));
        Solution { win_probability, mean_throws: value.throws }
    }

    fn value(&self, key: Key) -> Value {
        self.get(key).unwrap_or_else(|| {
            let nearby = Self::explore(self.settings, key, &|key| self.get(key), &mut |_| {});
            nearby.get(key).expect("a chain holds its start")
        })
    }

    fn get(&self, key: Key) -> Option<Value> {
        Some(self.values.get(self.numbers.get(key)?))
    }

    fn explore(
        settings: Settings,
        start: Key,
        known: &dyn Fn(Key) -> Option<Value>,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let chain = Chain::new(settings, start, known);
        Self { settings, values: Values::settle(&chain, progress), numbers: chain.numbers }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution", expecting = "the solution of a race")]
struct Unchecked {
    win_probability: Vec<f64>,
    mean_throws: f64,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Solution {
    type Error = &'static str;

    fn try_from(
        Unchecked { win_probability, mean_throws }: Unchecked,
    ) -> Result<Self, Self::Error> {
        let is_whole = (win_probability.iter().sum::<f64>() - 1.0).abs() < 1e-8;
        if !is_whole || !win_probability.iter().all(|chance| (0.0..=1.0).contains(chance)) {
            Err("the chances must each be from 0 to 1, and add up to 1")
        } else if !(0.0..f64::INFINITY).contains(&mean_throws) {
            Err("the mean must be a number of throws")
        } else {
            Ok(Self { win_probability, mean_throws })
        }
    }
}
