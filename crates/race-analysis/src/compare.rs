use std::num::{NonZeroU64, NonZeroUsize};

use race_core::{Rules, Series};

use crate::{Estimate, Summary, simulate};

/// One race under both rule sets. Differences are `doubles_to_restart` minus `original`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The games under [`Rules::Original`].
    pub original: Summary,
    /// The games under [`Rules::DoublesToRestart`].
    pub doubles_to_restart: Summary,
}

/// Runs [`simulate`] under each rule set, whichever rules `series` has.
///
/// ```
/// # use race_analysis::race_core::{Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let comparison = race_analysis::compare(series, 100_000.try_into()?, None, |_| {});
/// assert!(comparison.mean_throws_difference().low > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(
    series: Series,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    progress: impl Fn(u64) + Sync,
) -> Comparison {
    let under = |rules| {
        let series = Series::new(series.settings().with_rules(rules), series.seed());
        simulate(series, games, threads, &progress)
    };
    Comparison {
        original: under(Rules::Original),
        doubles_to_restart: under(Rules::DoublesToRestart),
    }
}

impl Comparison {
    /// How much longer a game becomes.
    pub fn mean_throws_difference(&self) -> Estimate {
        self.doubles_to_restart.mean_throws().minus(self.original.mean_throws())
    }

    /// How each share of the wins changes, by throwing order.
    pub fn win_share_differences(&self) -> impl ExactSizeIterator<Item = Estimate> {
        self.doubles_to_restart
            .win_shares()
            .zip(self.original.win_shares())
            .map(|(new, old)| new.minus(old))
    }
}
