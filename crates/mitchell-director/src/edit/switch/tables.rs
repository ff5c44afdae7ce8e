//! Chooses single tables to switch, by tabu search.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::analysis::field::Match;
use crate::analysis::scores::Scores;

/// The places in the grid of the `rows` that should switch, found by reading `effort` scores.
pub(super) fn search(
    mut scores: Scores,
    rows: &[&[Match]],
    effort: usize,
) -> impl Iterator<Item = usize> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut switched = vec![false; rows.len()];
    let mut best = (scores.squares, switched.clone());
    // A row that has just switched may not switch back before this step, unless that beats the best.
    let mut free_at = vec![0; rows.len()];

    // A row of several sets can only be judged by switching it and switching it back.
    let work: usize = rows.iter().map(|row| if row.len() == 1 { 1 } else { 32 * row.len() }).sum();
    let steps = (effort / (work.max(1) * (scores.width + 16))).min(rows.len().saturating_pow(3));
    let perfect = scores.least_squares();
    for step in 0..steps {
        let squares = scores.squares;
        let costs = rows.iter().map(|row| scores.cost_of_row(row)).enumerate();
        let allowed =
            costs.filter(|&(index, cost)| free_at[index] <= step || squares + cost < best.0);
        let Some((index, _)) = allowed.min_by_key(|&(_, cost)| cost) else { continue };
        scores.switch_all(rows[index]);
        switched[index] ^= true;
        free_at[index] = step + 5 + random.next_u32() as usize % 15;
        if scores.squares < best.0 {
            best = (scores.squares, switched.clone());
        }
        if best.0 == perfect {
            break;
        }
    }
    rows.iter().zip(best.1).filter_map(|(row, switched)| switched.then_some(row[0].row))
}
