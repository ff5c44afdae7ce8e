use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar on standard error, if that is a terminal. It appears only once the work is slow enough
/// to notice, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Progress {
    /// Hears how many more of `total` games have been played.
    pub fn of_games(total: u64) -> impl Fn(u64) + Sync {
        let progress = Self::new(total);
        move |done| progress.add(done)
    }

    /// Hears the share of the work done, from 0 to 1.
    pub fn of_shares() -> impl Fn(f64) {
        let progress = Self::new(100);
        move |done| progress.add(((100.0 * done) as u64).saturating_sub(progress.bar.position()))
    }

    fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.expect("the template is valid"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), shown: Once::new() }
    }

    fn add(&self, done: u64) {
        if !self.shown.is_completed() && self.bar.elapsed() > Duration::from_millis(300) {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(done);
    }
}
