//! Exact cover, by backtracking.

use std::iter::successors;

use rand::seq::SliceRandom;

use super::anneal::Random;

/// Picks `options` that have no bit in common and have every `required` bit between them. It gives up
/// after trying `patience` options.
pub(super) fn exact_cover<T: Copy>(
    mut options: Vec<(u128, T)>,
    required: u128,
    patience: usize,
    random: &mut Random,
) -> Option<Vec<T>> {
    options.shuffle(random);
    let mut search = Search { options, picked: Vec::new(), patience };
    search.covers(0, required).then_some(search.picked)
}

/// The bits of `mask`, lowest first.
pub(super) fn bits(mask: u128) -> impl Iterator<Item = usize> {
    let rests = successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

struct Search<T> {
    /// A stack of lists: all the options, then those that each pick leaves open.
    options: Vec<(u128, T)>,
    picked: Vec<T>,
    patience: usize,
}

impl<T: Copy> Search<T> {
    fn covers(&mut self, first: usize, required: u128) -> bool {
        if required == 0 {
            return true;
        }
        let open = first..self.options.len();
        let bit = scarcest(&self.options[open.clone()], required);
        for index in open.clone() {
            let (mask, pick) = self.options[index];
            if mask & bit == 0 || self.patience == 0 {
                continue;
            }
            self.patience -= 1;
            for other in open.clone() {
                if self.options[other].0 & mask == 0 {
                    self.options.push(self.options[other]);
                }
            }
            self.picked.push(pick);
            if self.covers(open.end, required & !mask) {
                return true;
            }
            self.picked.pop();
            self.options.truncate(open.end);
        }
        false
    }
}

/// A `required` bit that fewest options have, counting as far as four.
fn scarcest<T>(options: &[(u128, T)], required: u128) -> u128 {
    let mut more_than = [0; 4];
    for &(mask, _) in options {
        let [none, one, two, three] = more_than;
        more_than = [none | mask, one | none & mask, two | one & mask, three | two & mask];
    }
    let scarce = more_than.iter().map(|common| required & !common).find(|&scarce| scarce != 0);
    1 << scarce.unwrap_or(required).trailing_zeros()
}
