use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, available_parallelism};

/// Shares out `0..total` in pieces of `piece`, and returns what each thread's `work` made of those
/// that it took. `threads` is one for each core if `None`; the caller's is one of them.
pub(crate) fn share_out<T: Send>(
    total: u64,
    piece: u64,
    threads: Option<NonZeroUsize>,
    work: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> T + Sync,
) -> Vec<T> {
    let (pieces, next) = (total.div_ceil(piece), AtomicU64::new(0));
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        (index < pieces).then(|| index * piece..total.min((index * piece).saturating_add(piece)))
    };
    let work = || work(&mut std::iter::from_fn(take));
    if pieces <= 1 {
        return vec![work()];
    }

    let threads = threads.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its pieces.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..pieces.min(threads as u64)).map_while(spawn).collect();
        let theirs = helpers.into_iter().map(|helper| helper.join());
        let theirs = theirs.map(|made| made.unwrap_or_else(|panic| resume_unwind(panic)));
        [work()].into_iter().chain(theirs).collect()
    })
}
