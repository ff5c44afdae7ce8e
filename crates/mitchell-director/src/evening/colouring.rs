//! Sets for the slots to come, such that no pair has one twice: a list colouring of the graph whose
//! edges are their meetings.
//!
//! A step gives a set to one slot and takes it from the others of the same pairs, so a run of steps
//! swaps two sets along an alternating path.

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::future::Future;

const NOBODY: u32 = u32::MAX;

/// The boards lost, and then the slots changed.
pub(super) type Cost = (i32, i32);

/// Slots, in no order, that can be added, removed and drawn at once.
struct Bag {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl Bag {
    fn set(&mut self, slot: usize, is_member: bool) {
        let place = self.places[slot];
        if is_member && place == NOBODY {
            self.places[slot] = self.members.len() as u32;
            self.members.push(slot as u32);
        } else if !is_member && place != NOBODY {
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
            self.places[slot] = NOBODY;
        }
    }
}

pub(super) struct Colouring<'s, 'a> {
    future: &'s Future<'a>,
    /// By slot, the sets of which its pairs have not seen everything.
    lists: Vec<Vec<u32>>,
    /// By slot, its set, if it plays.
    pub(super) given: Vec<Option<u32>>,
    costs: Vec<Cost>,
    /// By pair and set, the slot where it plays that set.
    holders: Vec<u32>,
    /// By round and set, how many more tables the copies serve.
    room: Vec<u8>,
    losing: Bag,
    changed: Bag,
    pub(super) total: Cost,
}

fn pick<T: Copy>(from: &[T], random: u32) -> T {
    from[((u64::from(random) * from.len() as u64) >> 32) as usize]
}

impl<'s, 'a> Colouring<'s, 'a> {
    pub(super) fn new(future: &'s Future<'a>) -> Self {
        let (slots, sets) = (future.slots.len(), &future.sets);
        let list = |slot: usize| {
            let has_fresh = |&set: &usize| {
                future.past.seen_by(future.slots[slot].due.pairs, set) != sets[set].all
            };
            future.alternatives(slot).filter(has_fresh).map(|set| set as u32).collect()
        };
        let rounds = 0..future.past.evening.rounds() as usize;
        let bag = || Bag { members: Vec::new(), places: vec![NOBODY; slots] };
        let mut colouring = Self {
            future,
            lists: (0..slots).map(list).collect(),
            given: vec![None; slots],
            costs: vec![(0, 0); slots],
            holders: vec![NOBODY; future.past.evening.pairs().len() * sets.len()],
            room: rounds.flat_map(|round| sets.iter().map(move |set| set.room[round])).collect(),
            losing: bag(),
            changed: bag(),
            total: (0, 0),
        };
        for (index, slot) in future.slots.iter().enumerate() {
            let set = slot.choice.set as u32;
            let plays = slot.lost != sets[slot.choice.set].all
                && colouring.rivals(index, set) == [NOBODY; 2];
            colouring.give(index, plays.then_some(set));
        }
        colouring
    }

    /// Whether no step could save a board or, if changes count, spare one of those.
    #[inline]
    pub(super) fn is_settled(&self, changes_count: bool) -> bool {
        self.losing.members.is_empty() && (!changes_count || self.changed.members.is_empty())
    }

    #[inline]
    fn cost(&self, slot: usize, set: Option<u32>) -> Cost {
        let due = self.future.slots[slot].due;
        match set.map(|set| set as usize) {
            Some(set) => (
                self.future.past.seen_by(due.pairs, set).count_ones() as i32,
                (set != due.set).into(),
            ),
            None => (self.future.sets[due.set].all.count_ones() as i32, 0),
        }
    }

    #[inline]
    fn cell(&self, row: usize, set: u32) -> usize {
        row * self.future.sets.len() + set as usize
    }

    /// The slots where either pair of this one plays a set.
    #[inline]
    fn rivals(&self, slot: usize, set: u32) -> [u32; 2] {
        let [a, b] =
            self.future.slots[slot].due.pairs.map(|pair| self.holders[self.cell(pair, set)]);
        [a, if a == b { NOBODY } else { b }]
    }

    fn give(&mut self, index: usize, set: Option<u32>) {
        let slot = &self.future.slots[index];
        for (set, holder) in [(self.given[index], NOBODY), (set, index as u32)] {
            let Some(set) = set else { continue };
            slot.due
                .pairs
                .map(|pair| self.cell(pair, set))
                .into_iter()
                .for_each(|at| self.holders[at] = holder);
            let at = self.cell(slot.round, set);
            self.room[at] = if holder == NOBODY { self.room[at] + 1 } else { self.room[at] - 1 };
        }
        let (old, new) = (self.costs[index], self.cost(index, set));
        self.total = (self.total.0 + new.0 - old.0, self.total.1 + new.1 - old.1);
        (self.given[index], self.costs[index]) = (set, new);
        self.losing.set(index, new.0 > 0 && !self.lists[index].is_empty());
        self.changed.set(index, new.1 > 0);
    }

    /// One of the slots that fill the copies of a set in this slot's round, if they are full.
    fn crowder(&self, slot: usize, set: u32, random: u32) -> u32 {
        let slots = &self.future.slots;
        let round = slots[slot].round;
        if self.room[self.cell(round, set)] > 0 {
            return NOBODY;
        }
        let same_round = slots.partition_point(|at| at.round < round)
            ..slots.partition_point(|at| at.round <= round);
        let mut users = same_round.filter(|&other| self.given[other] == Some(set));
        let user = if random & 1 == 0 { users.next() } else { users.next_back() };
        user.map_or(NOBODY, |user| user as u32)
    }

    /// Tries one step. It is taken if luck covers the rise in cost, by these weights.
    #[inline]
    pub(super) fn step(&mut self, weights: Cost, random: &mut Xoshiro256PlusPlus) {
        let [first, second] = [random.next_u64(), random.next_u64()];
        let from_changed =
            self.losing.members.is_empty() || first & 7 == 0 && !self.changed.members.is_empty();
        let bag = if from_changed { &self.changed } else { &self.losing };
        let slot = pick(&bag.members, (first >> 32) as u32) as usize;
        let list = &self.lists[slot];
        // A slot's own set comes last in its list.
        let set = pick(
            list,
            if from_changed && weights.1 > 0 && first & 8 == 0 {
                u32::MAX
            } else {
                (second >> 32) as u32
            },
        );
        if self.given[slot] == Some(set) {
            return;
        }

        let weigh = |slot: usize, set| {
            let (old, new) = (self.costs[slot], self.cost(slot, set));
            weights.0 * (new.0 - old.0) + weights.1 * (new.1 - old.1)
        };
        let evict = |other: u32| if other == NOBODY { 0 } else { weigh(other as usize, None) };
        // Sixteen times −log₂ of a uniform number, near enough.
        let luck = 16 * (second as u32).leading_zeros() as i32 + (first >> 8 & 15) as i32;
        let [a, b] = self.rivals(slot, set);
        let rise = weigh(slot, Some(set)) + evict(a) + evict(b);
        if rise > luck {
            return;
        }
        let crowder =
            Some(self.crowder(slot, set, (first >> 16) as u32)).filter(|at| ![a, b].contains(at));
        let crowder = crowder.unwrap_or(NOBODY);
        if rise + evict(crowder) <= luck {
            let evicted = [a, b, crowder].into_iter().filter(|&other| other != NOBODY);
            evicted.for_each(|other| self.give(other as usize, None));
            self.give(slot, Some(set));
        }
    }
}
