use std::num::{NonZeroU64, NonZeroUsize};

use race_core::{Rules, Series};

use crate::{Estimate, Summary, simulate};

/// One race under two rule sets. Differences are `changed` minus `original`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Comparison {
    /// The games before the change of rules.
    pub original: Summary,
    /// The games after it.
    pub changed: Summary,
}

/// What the doubles rule does: the [`Comparison`] of [`Rules::Original`] with
/// [`Rules::DoublesToRestart`], whichever rules `series` has.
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
    let original = series.with_rules(Rules::Original);
    Comparison::of(original, Rules::DoublesToRestart, games, threads, progress)
}

/// Runs [`simulate`] under each of `rule_sets`, and puts them in order of [`Summary::gap`], fairest
/// first.
///
/// ```
/// # use race_analysis::race_core::{Overshoot, Rules, Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let ranking = race_analysis::rank(series, Rules::all(), 10_000.try_into()?, None, |_| {});
/// let least_fair = ranking[17].series().settings().rules();
/// assert_eq!(least_fair.overshoot(), Overshoot::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rank(
    series: Series,
    rule_sets: impl IntoIterator<Item = Rules>,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    progress: impl Fn(u64) + Sync,
) -> Vec<Summary> {
    let under = |rules| simulate(series.with_rules(rules), games, threads, &progress);
    let mut summaries: Vec<_> = rule_sets.into_iter().map(under).collect();
    summaries.sort_by(|a, b| a.gap().value.total_cmp(&b.gap().value));
    summaries
}

impl Comparison {
    /// Runs [`simulate`] on `original`, and again under the `changed` rules.
    ///
    /// ```
    /// # use race_analysis::Comparison;
    /// # use race_analysis::race_core::{Series, Settings};
    /// let (series, bounce) = (Series::new(Settings::default(), 1), "overshoot=bounce".parse()?);
    /// let comparison = Comparison::of(series, bounce, 10_000.try_into()?, None, |_| {});
    /// assert!(comparison.mean_throws_difference().high < 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(
        original: Series,
        changed: Rules,
        games: NonZeroU64,
        threads: Option<NonZeroUsize>,
        progress: impl Fn(u64) + Sync,
    ) -> Self {
        let [original, changed] = [original, original.with_rules(changed)]
            .map(|series| simulate(series, games, threads, &progress));
        Self { original, changed }
    }

    /// How much longer a game becomes.
    pub fn mean_throws_difference(&self) -> Estimate {
        self.changed.mean_throws().minus(self.original.mean_throws())
    }

    /// How each share of the wins changes, by throwing order.
    pub fn win_share_differences(&self) -> impl ExactSizeIterator<Item = Estimate> {
        self.changed.win_shares().zip(self.original.win_shares()).map(|(new, old)| new.minus(old))
    }
}
