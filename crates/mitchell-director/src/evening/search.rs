//! Branch and bound over the sets that later tables play.
//!
//! Tables play in order, and lose the boards that either pair has seen by then. Only a table that
//! loses boards, that causes such a loss, or that is one of too many on a set is worth changing, so
//! the search branches on those alone. Sets do not affect each other: a change judges just two anew.

use std::cmp::Reverse;

use mitchell_core::Board;

use super::history::History;
use super::{Change, Loss};
use crate::{Play, Row};

/// How many tables the search may judge, which takes about a second.
const EFFORT: u64 = 150_000_000;

/// The rounds to come, for one choice of skip.
pub(super) struct Future<'a> {
    history: &'a History<'a>,
    pub(super) rows: Vec<Row>,
    copies: u64,
    slots: Vec<Slot>,
    sets: Vec<Set>,
    lost: u32,
    crowded_sets: u32,
    /// Each pair's boards of the set being judged.
    seen: Vec<u64>,
    /// The slots changed so far, and their new sets.
    changes: Vec<(usize, usize)>,
    effort: u64,
}

/// A table that plays in a later round.
#[derive(Clone, Copy)]
struct Slot {
    row: usize,
    round: u64,
    pairs: [usize; 2],
    set: usize,
    /// A bit for each board.
    lost: u64,
    /// The fewest boards that it loses to the finished rounds with any other set, if there is one.
    floor: Option<u32>,
    /// Already changed, or already tried on this branch.
    settled: bool,
}

#[derive(Clone, Default)]
struct Set {
    /// In playing order.
    slots: Vec<usize>,
    all: u64,
    lost: u32,
    /// A round in which the copies do not go round.
    crowded: Option<u64>,
}

/// A slot worth changing.
#[derive(Clone, Copy)]
struct Suspect {
    slot: usize,
    /// The most boards that its change could save.
    saving: u32,
}

/// The best fix so far.
pub(super) struct Best {
    lost: u32,
    pub(super) future: usize,
    pub(super) changes: Vec<(usize, usize)>,
    effort: u64,
}

impl Best {
    pub(super) fn new(onward: &Future) -> Self {
        Self { lost: onward.lost, future: 0, changes: Vec::new(), effort: 0 }
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.effort > EFFORT && self.lost > 0
    }
}

impl<'a> Future<'a> {
    pub(super) fn new(history: &'a History, rows: &[Row], copies: u64) -> Self {
        let mut sets: Vec<_> = history
            .sets
            .iter()
            .map(|boards| Set { all: (1 << boards.count()) - 1, ..Set::default() })
            .collect();
        let mut slots = Vec::new();
        for (row, play) in
            rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.play()?)))
        {
            let Ok(set) = history.sets.binary_search(&play.boards) else { continue };
            let pairs = play.pairs.map(|pair| history.schedule.pair_index(pair));
            let others =
                (0..sets.len()).filter(|&other| other != set && sets[other].all == sets[set].all);
            let floor = others
                .map(|other| {
                    (history.seen[other][pairs[0]] | history.seen[other][pairs[1]]).count_ones()
                })
                .min();
            sets[set].slots.push(slots.len());
            slots.push(Slot {
                row,
                round: play.round.0,
                pairs,
                set,
                lost: 0,
                floor,
                settled: floor.is_none(),
            });
        }
        let seen = vec![0; history.schedule.pairs.len()];
        let mut future = Self {
            history,
            rows: rows.to_vec(),
            copies,
            slots,
            sets,
            lost: 0,
            crowded_sets: 0,
            seen,
            changes: Vec::new(),
            effort: 0,
        };
        (0..future.sets.len()).for_each(|set| future.judge(set));
        future
    }

    /// Plays a set through the remaining rounds.
    fn judge(&mut self, index: usize) {
        let set = &mut self.sets[index];
        self.lost -= set.lost;
        self.crowded_sets -= u32::from(set.crowded.is_some());
        (set.lost, set.crowded) = (0, None);
        self.seen.copy_from_slice(&self.history.seen[index]);
        let (mut round, mut tables) = (0, 0);
        for &slot in &set.slots {
            let slot = &mut self.slots[slot];
            slot.lost = self.seen[slot.pairs[0]] | self.seen[slot.pairs[1]];
            if slot.lost != 0 {
                set.lost += slot.lost.count_ones();
            }
            if slot.lost != set.all {
                slot.pairs.iter().for_each(|&pair| self.seen[pair] |= set.all & !slot.lost);
                (round, tables) = (slot.round, if slot.round == round { tables + 1 } else { 1 });
                if tables > 2 * self.copies {
                    set.crowded = Some(round);
                }
            }
        }
        self.lost += set.lost;
        self.crowded_sets += u32::from(set.crowded.is_some());
        self.effort += set.slots.len() as u64 + 10;
    }

    fn take_out(&mut self, slot: usize) {
        let set = self.slots[slot].set;
        self.sets[set].slots.retain(|&other| other != slot);
        self.judge(set);
    }

    fn put_in(&mut self, slot: usize, set: usize) {
        let slots = &mut self.sets[set].slots;
        slots.insert(slots.partition_point(|&other| other < slot), slot);
        self.slots[slot].set = set;
        self.judge(set);
    }

    /// The slots worth changing, with the largest saving first.
    ///
    /// Each lost board is blamed on its own table and on every earlier one that may have shown it to
    /// the pairs. No change saves a board that it is not blamed for, so the savings bound the search.
    fn suspects(&mut self) -> Vec<Suspect> {
        let mut blames: Vec<(usize, u32)> = Vec::new();
        for set in self.sets.iter().filter(|set| set.lost > 0) {
            for (place, &loser) in
                set.slots.iter().enumerate().filter(|&(_, &slot)| self.slots[slot].lost != 0)
            {
                let Slot { pairs, lost, .. } = self.slots[loser];
                let causes = set.slots[..place].iter().filter(|&&slot| {
                    self.slots[slot].pairs.iter().any(|pair| pairs.contains(pair))
                });
                let blamed = causes
                    .map(|&slot| (slot, lost & !self.slots[slot].lost))
                    .chain([(loser, lost)]);
                for (slot, boards) in
                    blamed.filter(|&(slot, boards)| boards != 0 && !self.slots[slot].settled)
                {
                    blames.push((slot, boards.count_ones()));
                }
                self.effort += place as u64 + 10;
            }
        }
        for set in self.sets.iter().filter(|set| set.crowded.is_some()) {
            let crowd = set.slots.iter().filter(|&&slot| {
                Some(self.slots[slot].round) == set.crowded && !self.slots[slot].settled
            });
            blames.extend(crowd.map(|&slot| (slot, 0)));
        }
        blames.sort_unstable();
        let suspect = |same: &[(usize, u32)]| {
            let (slot, blamed) = (same[0].0, same.iter().map(|(_, boards)| boards).sum::<u32>());
            Suspect { slot, saving: blamed.saturating_sub(self.slots[slot].floor.unwrap_or(0)) }
        };
        let mut suspects: Vec<_> = blames.chunk_by(|a, b| a.0 == b.0).map(suspect).collect();
        suspects
            .sort_by_key(|&Suspect { slot, saving }| (Reverse(saving), self.slots[slot].lost == 0));
        suspects
    }

    /// Improves on `best`, if `allowed` more changes can. This future is number `index`.
    pub(super) fn search(&mut self, index: usize, allowed: u32, best: &mut Best) {
        if self.crowded_sets == 0 && self.lost < best.lost {
            *best = Best { lost: self.lost, future: index, changes: self.changes.clone(), ..*best };
        }
        best.effort += std::mem::take(&mut self.effort);
        if allowed == 0 || best.lost == 0 || best.effort > EFFORT {
            return;
        }

        let suspects = self.suspects();
        let savings = |suspects: &[Suspect], changes| {
            suspects.iter().take(changes as usize).map(|suspect| suspect.saving).sum::<u32>()
        };
        let mut tried = 0;
        for &Suspect { slot, .. } in &suspects {
            if self.lost >= best.lost + savings(&suspects[tried..], allowed) {
                break;
            }
            let later_savings = savings(&suspects[tried + 1..], allowed - 1);
            tried += 1;
            self.slots[slot].settled = true;
            let Slot { set: own, pairs: [a, b], .. } = self.slots[slot];
            self.take_out(slot);
            for set in (own + 1..self.sets.len()).chain(0..own) {
                let certain = (self.history.seen[set][a] | self.history.seen[set][b]).count_ones();
                if self.sets[set].all == self.sets[own].all
                    && self.lost + certain < best.lost + later_savings
                {
                    self.put_in(slot, set);
                    self.changes.push((slot, set));
                    self.search(index, allowed - 1, best);
                    self.changes.pop();
                    self.take_out(slot);
                }
            }
            self.put_in(slot, own);
        }
        suspects[..tried].iter().for_each(|suspect| self.slots[suspect.slot].settled = false);
    }

    /// Makes the changes, and describes them.
    pub(super) fn apply(&mut self, changes: &[(usize, usize)]) -> Vec<Change> {
        for &(slot, set) in changes {
            self.take_out(slot);
            self.put_in(slot, set);
        }
        let described = changes.iter().filter_map(|&(slot, set)| {
            let Play { round, table, pairs, boards: instead_of } = self.play(slot)?;
            let others = self.sets[set].slots.iter().filter(|&&other| {
                other != slot
                    && self.slots[other].round == round.0
                    && self.slots[other].lost != self.sets[set].all
            });
            let mut share_with: Vec<_> =
                others.filter_map(|&other| Some(self.play(other)?.table)).collect();
            if (share_with.len() as u64) < self.copies {
                share_with.clear();
            }
            Some(Change::Boards {
                round,
                table,
                pairs,
                boards: self.history.sets[set],
                instead_of,
                share_with,
            })
        });
        let described = described.collect();
        changes.iter().for_each(|&(slot, set)| {
            self.rows[self.slots[slot].row].boards = Some(self.history.sets[set])
        });
        described
    }

    pub(super) fn losses(&self) -> Vec<Loss> {
        let mut seen = self.history.seen.clone();
        let losses = self.slots.iter().enumerate().filter_map(|(index, slot)| {
            let (play, seen) = (self.play(index)?, &mut seen[slot.set]);
            let seen_by = play
                .pairs
                .into_iter()
                .zip(slot.pairs)
                .filter(|&(_, number)| seen[number] != 0)
                .map(|(pair, _)| pair)
                .collect();
            slot.pairs.iter().for_each(|&pair| seen[pair] |= self.sets[slot.set].all & !slot.lost);
            let boards: Vec<Board> = play
                .boards
                .iter()
                .zip(0..)
                .filter(|(_, bit)| slot.lost >> bit & 1 == 1)
                .map(|(board, _)| board)
                .collect();
            (!boards.is_empty()).then_some(Loss {
                round: play.round,
                table: play.table,
                boards,
                seen_by,
            })
        });
        losses.collect()
    }

    fn play(&self, slot: usize) -> Option<Play> {
        self.rows[self.slots[slot].row].play()
    }
}
