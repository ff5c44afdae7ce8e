//! Chooses single tables to switch, by tabu search.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::field::Match;
use crate::scores::Scores;

/// How many scores the search may read.
const EFFORT: usize = 4_000_000_000;

/// The matches that should switch.
pub(super) fn search(mut scores: Scores, matches: &[Match]) -> impl Iterator<Item = &Match> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut switched = vec![false; matches.len()];
    let mut best = (scores.squares, switched.clone());
    // A match that has just switched may not switch back before this step, unless that beats the best.
    let mut free_at = vec![0; matches.len()];

    let steps = (EFFORT / (matches.len().max(1) * (scores.width + 16)))
        .min(matches.len().saturating_pow(3));
    for step in 0..steps {
        let costs = matches.iter().map(|at| scores.cost(at)).enumerate();
        let allowed =
            costs.filter(|&(index, cost)| free_at[index] <= step || scores.squares + cost < best.0);
        let Some((index, _)) = allowed.min_by_key(|&(_, cost)| cost) else { continue };
        scores.switch(&matches[index]);
        switched[index] ^= true;
        free_at[index] = step + 5 + random.next_u32() as usize % 15;
        if scores.squares < best.0 {
            best = (scores.squares, switched.clone());
        }
    }
    matches.iter().zip(best.1).filter_map(|(at, switched)| switched.then_some(at))
}
