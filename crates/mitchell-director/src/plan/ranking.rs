//! Candidates in the order of their points.

use std::collections::BTreeMap;

use super::candidate::Candidate;
use super::points;
use super::wishes::Wishes;
use crate::schedule::Schedule;

/// The rounds times the squared tables that one choice may write out: ten evenings of 100 tables.
const EFFORT: u64 = 1_300_000;

/// Writing a candidate out can only add to its points, so that waits until it has the fewest.
pub(super) struct Ranking<'a> {
    wishes: &'a Wishes,
    /// By the points so far, and then the first order.
    queue: BTreeMap<(u64, usize), (Candidate, Option<Schedule>)>,
}

pub(super) struct Ranked {
    pub(super) candidate: Candidate,
    /// Without its rover or switches.
    pub(super) layout: Schedule,
    pub(super) points: u64,
}

impl<'a> Ranking<'a> {
    /// Of equals, the one with more boards comes first.
    pub(super) fn new(mut candidates: Vec<Candidate>, wishes: &'a Wishes) -> Self {
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.boards()));
        let queue = candidates.into_iter().enumerate().map(|(order, candidate)| {
            ((points::at_least(&candidate, wishes), order), (candidate, None))
        });
        Self { wishes, queue: queue.collect() }
    }

    /// Takes out the best, unless it has more than `limit` points. Where many huge candidates are
    /// close, it is the best of those that there was time to write out.
    pub(super) fn best_within(&mut self, limit: u64) -> Option<Ranked> {
        let mut effort = 0;
        loop {
            let mut within = self.queue.range(..=(limit, usize::MAX));
            let (&key, _) = within.find(|(_, (_, layout))| layout.is_some() || effort < EFFORT)?;
            let ((points, order), (candidate, layout)) = self.queue.remove_entry(&key)?;
            if let Some(layout) = layout {
                return Some(Ranked { candidate, layout, points });
            } else if let Some(layout) = candidate.lay_out(self.wishes) {
                effort += candidate.rounds * u64::from(candidate.tables).pow(2);
                let points = points::laid_out(&candidate, self.wishes, &layout);
                self.queue.insert((points, order), (candidate, Some(layout)));
            }
        }
    }

    pub(super) fn rule_out(&mut self, is_unwanted: impl Fn(&Candidate) -> bool) {
        self.queue.retain(|_, (candidate, _)| !is_unwanted(candidate));
    }
}
