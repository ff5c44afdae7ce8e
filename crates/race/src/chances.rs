//! The odds of positions, for `odds` and for `play`.

use race_analysis::{Odds, Oddsmaker};
use race_core::{Settings, State};
use serde_json::{Value, json};

use crate::options::Sample;
use crate::progress::Progress;

/// An [`Oddsmaker`] that shows its progress.
pub struct Chances {
    oddsmaker: Oddsmaker,
    games: u64,
}

impl Chances {
    pub fn new(settings: Settings, sample: &Sample, seed: u64) -> Self {
        let oddsmaker = Oddsmaker::new(settings, seed, Progress::of_shares());
        let oddsmaker = oddsmaker.with_games(sample.games).with_threads(sample.threads());
        Self { oddsmaker, games: sample.games.get() }
    }

    pub fn are_simulated(&self) -> bool {
        !self.oddsmaker.is_exact()
    }

    pub fn at(&self, state: &State) -> Odds {
        self.oddsmaker.odds(state, Progress::of_games(self.games))
    }
}

/// Adds the keys of `odds` to those of `object`.
pub fn with_odds(mut object: Value, odds: &Odds) -> Value {
    object["method"] = json!(if let Odds::Exact(_) = odds { "exact" } else { "simulated" });
    object["win_probability"] = json!(odds.chances());
    if let Odds::Simulated(shares) = odds {
        object["low"] = shares.iter().map(|share| share.low).collect();
        object["high"] = shares.iter().map(|share| share.high).collect();
    }
    object
}
