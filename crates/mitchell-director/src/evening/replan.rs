//! The full re-plan, in which any slot may take any set.
//!
//! Annealing decides which steps a colouring takes: first to lose the fewest boards, and then to change
//! the least. Each 16 of weight halves the chance of a step.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::colouring::{Colouring, Cost};
use super::future::{Choice, Future};

/// The stages of each phase, and the most steps in one. That takes under a second in all.
const STAGES: usize = 256;
const MAX_STEPS: usize = 120_000;

/// The annealing, and the best colouring that it has passed through.
struct Walk<'s, 'a> {
    at: Colouring<'s, 'a>,
    best: (Cost, Vec<Option<u32>>),
    random: Xoshiro256PlusPlus,
    /// The boards in the largest set.
    size: i32,
    steps_per_stage: usize,
}

impl Walk<'_, '_> {
    /// Walks with these weights for a lost set and for a change. Says whether it passed through a
    /// colouring that loses as little as the best.
    fn stage(&mut self, lost_set: i32, change: i32) -> bool {
        let mut matched = false;
        for _ in 0..self.steps_per_stage {
            if self.at.is_settled(change > 0) {
                return true;
            }
            self.at.step((lost_set / self.size, change), &mut self.random);
            matched |= self.at.total.0 <= self.best.0.0;
            if self.at.total < self.best.0 {
                self.best.0 = self.at.total;
                self.best.1.clone_from(&self.at.given);
            }
        }
        matched
    }

    /// Heats and cools, with no regard to changes.
    fn save_boards(&mut self) {
        for lost_set in (114..146).cycle().take(STAGES) {
            self.stage(lost_set, 0);
        }
    }

    /// Grows more wary of changes for as long as that loses no boards, and bolder again when it does.
    fn spare_changes(&mut self) {
        let mut change = 40;
        for _ in 0..STAGES {
            let matched = self.stage(124 + change / 2, change);
            change = if matched { change + 2 } else { change - 1 }.clamp(1, 100);
        }
    }
}

/// The best plan found, which is no worse than the present one. An estimate loses the same boards or
/// more, and takes no care to change little.
pub(super) fn replan<'a>(future: &Future<'a>, is_estimate: bool) -> Future<'a> {
    let at = Colouring::new(future);
    let mut walk = Walk {
        best: (at.total, at.given.clone()),
        at,
        random: Xoshiro256PlusPlus::seed_from_u64(0),
        size: future.sets.iter().map(|set| set.all.count_ones() as i32).max().unwrap_or(1),
        steps_per_stage: (2 * future.slots.len().pow(2)).min(MAX_STEPS),
    };
    walk.save_boards();
    if !is_estimate {
        walk.spare_changes();
    }

    let mut replanned = future.clone();
    for (slot, given) in walk.best.1.into_iter().enumerate() {
        let own = future.slots[slot].due.set;
        let idle = Choice { set: own, kept: future.sets[own].all };
        let choice = given.map_or(idle, |set| Choice { set: set as usize, kept: 0 });
        if choice != future.slots[slot].choice {
            replanned.change(slot, choice);
        }
    }
    if replanned.lost < future.lost { replanned } else { future.clone() }
}
