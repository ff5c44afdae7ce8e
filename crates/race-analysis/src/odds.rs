use std::num::{NonZeroU64, NonZeroUsize};

use race_core::{Series, Settings, State};

use crate::threads::share_out;
use crate::{DEFAULT_GAMES, Estimate, Solver};

/// Each player's chance of winning from a position, by seat.
#[derive(Debug, Clone, PartialEq)]
pub enum Odds {
    /// Within 1e-9.
    Exact(Vec<f64>),
    /// The shares of games played on from the position.
    Simulated(Vec<Estimate>),
}

impl Odds {
    /// The chances, without their intervals.
    pub fn chances(&self) -> Vec<f64> {
        match self {
            Self::Exact(chances) => chances.clone(),
            Self::Simulated(shares) => shares.iter().map(|share| share.value).collect(),
        }
    }
}

/// Gives the [`Odds`] of any position: exactly where a [`Solver`] reaches, and otherwise by playing.
///
/// ```
/// # use race_analysis::{Odds, Oddsmaker};
/// # use race_analysis::race_core::{Racer, Settings, State};
/// let settings = Settings::default();
/// let state = State::from_racers(settings, [57, 0, 33, 48, 12].map(Racer::at), settings.seat(4)?)?;
/// let oddsmaker = Oddsmaker::new(settings, 1, |_| {}).with_games(10_000.try_into()?);
/// let Odds::Simulated(shares) = oddsmaker.odds(&state, |_| {}) else { unreachable!() };
/// assert!(shares[0].low > shares[4].high);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Oddsmaker {
    solver: Option<Solver>,
    seed: u64,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
}

impl Oddsmaker {
    /// Solves the race if that can be done, while `progress` hears the share done, from 0 to 1.
    /// Otherwise each question will take [`DEFAULT_GAMES`] games of `seed`, on every core.
    pub fn new(settings: Settings, seed: u64, progress: impl FnMut(f64)) -> Self {
        let solver = Solver::new(settings, progress).ok();
        Self { solver, seed, games: DEFAULT_GAMES, threads: None }
    }

    /// Plays this many games for each question.
    #[must_use]
    pub fn with_games(self, games: NonZeroU64) -> Self {
        Self { games, ..self }
    }

    /// Plays on this many threads, or one for each core. The odds are the same.
    #[must_use]
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Whether the race was solved, so that no games will be played.
    pub fn is_exact(&self) -> bool {
        self.solver.is_some()
    }

    /// The odds at `state`. A position of another race than the one solved is simulated.
    ///
    /// After each batch, `progress` hears how many more games have been played.
    pub fn odds(&self, state: &State, progress: impl Fn(u64) + Sync) -> Odds {
        let settings = state.settings();
        if let Some(winner) = state.winner() {
            return Odds::Exact(settings.seats().map(|seat| f64::from(seat == winner)).collect());
        } else if let Some(chances) = self.solver.as_ref().and_then(|it| it.chances(state)) {
            return Odds::Exact(chances);
        }

        let (games, batch) = (self.games.get(), Series::new(settings, self.seed).batch_len());
        let parts = share_out(games, batch, self.threads, |batches| {
            let mut wins = vec![0; settings.players()];
            for games in batches {
                let outcomes = state.outcomes(self.seed, games.clone());
                outcomes.for_each(|outcome| wins[outcome.winner.after_first()] += 1);
                progress(games.end - games.start);
            }
            wins
        });
        let wins = |place: usize| parts.iter().map(|wins| wins[place]).sum();
        let mut shares: Vec<_> =
            (0..settings.players()).map(|place| Estimate::share(wins(place), games)).collect();
        shares.rotate_right(state.thrower().index());
        Odds::Simulated(shares)
    }
}
