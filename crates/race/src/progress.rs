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
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.expect("the template is valid"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), shown: Once::new() }
    }

    pub fn add(&self, done: u64) {
        if !self.shown.is_completed() && self.bar.elapsed() > Duration::from_millis(300) {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(done);
    }

    pub fn reach(&self, done: u64) {
        self.add(done.saturating_sub(self.bar.position()));
    }
}
