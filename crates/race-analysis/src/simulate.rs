use std::num::{NonZeroU64, NonZeroUsize};

use race_core::Series;

use crate::Summary;
use crate::threads::share_out;

/// A million games, which put a share of the wins within 0.1 percentage points.
pub const DEFAULT_GAMES: NonZeroU64 = NonZeroU64::new(1_000_000).unwrap();

/// Plays the first `games` games of `series`.
///
/// The result does not depend on `threads`, which is one for each core if `None`. After each batch,
/// `progress` hears how many more games have been played.
///
/// ```
/// # use race_analysis::race_core::{Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let summary = race_analysis::simulate(series, 100_000.try_into()?, None, |_| {});
/// assert_eq!(summary.wins(), [18707, 19530, 20056, 20551, 21156]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simulate(
    series: Series,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    progress: impl Fn(u64) + Sync,
) -> Summary {
    let parts = share_out(games.get(), series.batch_len(), threads, |batches| {
        let mut summary = Summary::empty(series);
        for games in batches {
            series.outcomes(games.clone()).for_each(|outcome| summary.add(outcome));
            progress(games.end - games.start);
        }
        summary
    });
    parts.into_iter().fold(Summary::empty(series), Summary::merge)
}
