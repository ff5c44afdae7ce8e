//! Finds a rover's route: one seat in each round.
//!
//! The pairs displaced must differ, and so must the boards; the opponents should. This is the queens
//! puzzle on a torus, and like that puzzle it yields to moving one clashing round at a time.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use smallvec::SmallVec;

/// How many seats the search may weigh.
const EFFORT: usize = 80_000_000;

/// What the rover uses up in one seat, numbered as one list.
pub(super) struct Uses {
    /// The pair displaced, and the sets.
    pub(super) once_only: SmallVec<[usize; 2]>,
    pub(super) opponent: usize,
}

impl Uses {
    fn all(&self) -> impl Iterator<Item = usize> {
        self.once_only.iter().copied().chain([self.opponent])
    }
}

/// For each round, which of its `seats` to take, if any: the route with the fewest sit-outs and then
/// the fewest rematches that was found. Every round has a seat, and the uses are below `items`.
pub(super) fn search(seats: &[Vec<Uses>], items: usize) -> Vec<Option<usize>> {
    let widest = seats.iter().map(Vec::len).max().unwrap_or(1);
    let tally = |route: &[usize]| {
        let mut used = vec![0_u32; items];
        let taken = seats.iter().zip(route).flat_map(|(seats, &seat)| seats[seat].all());
        taken.for_each(|item| used[item] += 1);
        used
    };
    // Even strides are the easiest to follow, so they are tried first.
    let strides = (1..=widest).map(|stride| {
        let route = seats.iter().enumerate().map(|(round, seats)| round * stride % seats.len());
        route.collect::<Vec<_>>()
    });
    let variety = |route: &Vec<usize>| {
        (tally(route).iter().filter(|&&used| used > 0).count(), Reverse(route.get(1).copied()))
    };
    let mut route = strides.max_by_key(variety).unwrap_or_default();
    let mut used = tally(&route);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut best = ((usize::MAX, 0), Vec::new());
    let (mut clashing, mut kept, mut spent) = (Vec::new(), Vec::new(), vec![false; items]);
    for _ in 0..(EFFORT / (widest + 3 * seats.len())).min(500 * widest.pow(3)) {
        // The rover would sit out each round that clashes with an earlier one.
        let (mut sit_outs, mut rematches) = (0, 0);
        spent.fill(false);
        clashing.clear();
        kept.clear();
        for (round, &seat) in route.iter().enumerate() {
            let uses = &seats[round][seat];
            clashing.extend(uses.all().any(|item| used[item] > 1).then_some(round));
            let is_free = uses.once_only.iter().all(|&item| !spent[item]);
            kept.push(is_free.then_some(seat));
            if is_free {
                rematches += usize::from(spent[uses.opponent]);
                uses.all().for_each(|item| spent[item] = true);
            } else {
                sit_outs += 1;
            }
        }
        if (sit_outs, rematches) < best.0 {
            best = ((sit_outs, rematches), kept.clone());
        }
        if clashing.is_empty() {
            break;
        }

        let round = clashing[random.next_u32() as usize % clashing.len()];
        seats[round][route[round]].all().for_each(|item| used[item] -= 1);
        let cost = |&(_, uses): &(usize, &Uses)| {
            let clashes: u32 = uses.once_only.iter().map(|&item| used[item]).sum();
            // The noise is rarely large, and then gets the search out of a dead end.
            let noise = random.next_u32().leading_zeros();
            i64::from(8 * clashes + 6 * used[uses.opponent]) - i64::from(noise)
        };
        route[round] = seats[round].iter().enumerate().min_by_key(cost).map_or(0, |best| best.0);
        seats[round][route[round]].all().for_each(|item| used[item] += 1);
    }
    best.1
}
