//! The small fix: branch and bound over the sets that later tables play.
//!
//! Only a table that loses boards, that causes such a loss, or that is one of too many on a set is
//! worth changing, so the search branches on those alone.

use std::cmp::Reverse;

use super::future::{Choice, Future, Slot};

/// How many tables the search may judge, which takes about half a second.
const EFFORT: u64 = 150_000_000;

/// The fix that loses the fewest boards, and then changes the least.
pub(super) struct Best {
    lost: u32,
    /// Which of the futures it is in.
    pub(super) future: usize,
    pub(super) changes: Vec<(usize, Choice)>,
    effort: u64,
}

impl Best {
    /// Of equal fixes, the one in the earliest of `futures` stands.
    pub(super) fn find(futures: &mut [Future], max_changes: u32) -> Self {
        let mut best = Self { lost: futures[0].lost, future: 0, changes: Vec::new(), effort: 0 };
        let mut searches: Vec<_> = futures.iter_mut().enumerate().map(Search::new).collect();
        // Allowing one more change at a time finds the fix with the fewest.
        for allowed in 0..=max_changes {
            searches.iter_mut().for_each(|search| search.improve(&mut best, allowed));
        }
        best
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.effort > EFFORT && self.lost > 0
    }
}

struct Search<'s, 'a> {
    index: usize,
    future: &'s mut Future<'a>,
    /// By slot, the fewest boards that it loses to the finished rounds if it changes.
    floors: Vec<u32>,
    /// By slot: whether it cannot change, has changed, or has been tried on this branch.
    settled: Vec<bool>,
    changes: Vec<(usize, Choice)>,
}

/// A slot worth changing.
#[derive(Clone, Copy)]
struct Suspect {
    slot: usize,
    /// The most boards that its change could save.
    saving: u32,
}

/// What else a slot could be given.
fn choices(future: &Future, slot: usize) -> impl Iterator<Item = Choice> {
    let whole = future.alternatives(slot).map(|set| Choice { set, kept: 0 });
    whole.filter(move |&choice| choice != future.slots[slot].choice)
}

impl<'s, 'a> Search<'s, 'a> {
    fn new((index, future): (usize, &'s mut Future<'a>)) -> Self {
        let floors = future.slots.iter().enumerate().map(|(at, slot)| {
            let seen =
                choices(future, at).map(|choice| future.past.seen_by(slot.due.pairs, choice.set));
            seen.map(u64::count_ones).min()
        });
        let (floors, settled) = floors.map(|floor| (floor.unwrap_or(0), floor.is_none())).unzip();
        Self { index, future, floors, settled, changes: Vec::new() }
    }

    /// The slots worth changing, with the largest saving first.
    ///
    /// Each lost board is blamed on its own table and on every earlier one that may have shown it to
    /// the pairs. No change saves a board that it is not blamed for, so the savings bound the search.
    fn suspects(&mut self) -> Vec<Suspect> {
        let Future { slots, sets, effort, .. } = &mut *self.future;
        let mut blames: Vec<(usize, u32)> = Vec::new();
        for set in sets.iter().filter(|set| set.lost > 0) {
            let losers = set.slots.iter().enumerate().filter(|&(_, &slot)| slots[slot].lost != 0);
            for (place, &loser) in losers {
                let Slot { due, lost, .. } = slots[loser];
                let causes = set.slots[..place].iter().copied().filter(|&slot| {
                    slots[slot].due.pairs.iter().any(|pair| due.pairs.contains(pair))
                });
                let blamed =
                    causes.map(|slot| (slot, lost & !slots[slot].lost)).chain([(loser, lost)]);
                let blamed = blamed.filter(|&(slot, boards)| boards != 0 && !self.settled[slot]);
                blames.extend(blamed.map(|(slot, boards)| (slot, boards.count_ones())));
                *effort += place as u64 + 10;
            }
        }
        for set in sets.iter().filter(|set| set.crowded.is_some()) {
            let crowd = set.slots.iter().filter(|&&slot| Some(slots[slot].round) == set.crowded);
            blames.extend(crowd.filter(|&&slot| !self.settled[slot]).map(|&slot| (slot, 0)));
        }
        blames.sort_unstable();
        let suspect = |same: &[(usize, u32)]| {
            let (slot, blamed) = (same[0].0, same.iter().map(|(_, boards)| boards).sum::<u32>());
            Suspect { slot, saving: blamed.saturating_sub(self.floors[slot]) }
        };
        let mut suspects: Vec<_> = blames.chunk_by(|a, b| a.0 == b.0).map(suspect).collect();
        suspects.sort_by_key(|&Suspect { slot, saving }| (Reverse(saving), slots[slot].lost == 0));
        suspects
    }

    /// Improves on `best`, if `allowed` more changes can.
    fn improve(&mut self, best: &mut Best, allowed: u32) {
        if self.future.crowded_sets == 0 && self.future.lost < best.lost {
            (best.lost, best.future, best.changes) =
                (self.future.lost, self.index, self.changes.clone());
        }
        best.effort += std::mem::take(&mut self.future.effort);
        if allowed == 0 || best.lost == 0 || best.effort > EFFORT {
            return;
        }

        let suspects = self.suspects();
        let savings = |suspects: &[Suspect], changes| {
            suspects.iter().take(changes as usize).map(|suspect| suspect.saving).sum::<u32>()
        };
        let mut tried = 0;
        for &Suspect { slot, .. } in &suspects {
            if self.future.lost >= best.lost + savings(&suspects[tried..], allowed) {
                break;
            }
            let later_savings = savings(&suspects[tried + 1..], allowed - 1);
            tried += 1;
            self.settled[slot] = true;
            let Slot { due, choice: own, .. } = self.future.slots[slot];
            let choices: Vec<_> = choices(self.future, slot).collect();
            self.future.take_out(slot);
            for choice in choices {
                let certain = self.future.past.seen_by(due.pairs, choice.set).count_ones();
                if self.future.lost + certain < best.lost + later_savings {
                    self.future.put_in(slot, choice);
                    self.changes.push((slot, choice));
                    self.improve(best, allowed - 1);
                    self.changes.pop();
                    self.future.take_out(slot);
                }
            }
            self.future.put_in(slot, own);
        }
        suspects[..tried].iter().for_each(|suspect| self.settled[suspect.slot] = false);
    }
}
