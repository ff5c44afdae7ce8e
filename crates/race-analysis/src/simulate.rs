use std::num::{NonZeroU64, NonZeroUsize};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, available_parallelism};

use race_core::Series;

use crate::Summary;

/// Plays the first `games` games of `series`.
///
/// The result does not depend on `threads`, which is one for each core if `None`. After each batch,
/// `progress` hears how many more games have been played.
pub fn simulate(
    series: Series,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    progress: impl Fn(u64) + Sync,
) -> Summary {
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
    thread::scope(|scope| {
        // If the system refuses a thread, the others play its games.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..batches.min(threads as u64)).map_while(spawn).collect();
        let theirs = helpers.into_iter().map(|helper| helper.join());
        theirs
            .fold(work(), |all, more| all.merge(more.unwrap_or_else(|panic| resume_unwind(panic))))
    })
}
