use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::available_parallelism;

use race_core::Series;

use crate::Summary;

/// The system would not start the threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the threads: {0}")]
pub struct ThreadError(rayon::ThreadPoolBuildError);

/// Plays the first `games` games of `series`.
///
/// The result does not depend on `threads`, which is one for each core if `None`. After each batch,
/// `progress` hears how many more games have been played.
pub fn simulate(
    series: Series,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    progress: impl Fn(u64) + Sync,
) -> Result<Summary, ThreadError> {
    let len = series.batch_len();
    let batches = games.get().div_ceil(len);
    let next = AtomicU64::new(0);
    let work = || {
        let mut summary = Summary::empty(series);
        while let batch = next.fetch_add(1, Ordering::Relaxed)
            && batch < batches
        {
            let first = batch * len;
            let count = len.min(games.get() - first);
            series.outcomes(first..first + count).for_each(|outcome| summary.add(outcome));
            progress(count);
        }
        summary
    };

    let threads = threads.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let threads = batches.min(threads as u64) as usize;
    if threads == 1 {
        return Ok(work());
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(ThreadError)?;
    Ok(pool.broadcast(|_| work()).into_iter().fold(Summary::empty(series), Summary::merge))
}
