//! Chooses whole rounds to switch. A choice has one bit for each round that may switch.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::analysis::field::Match;
use crate::analysis::scores::Scores;

/// With round 1, that makes 15.
const EXHAUSTIVE: usize = 14;
/// How many rounds the search of a longer movement may switch and switch back.
const EFFORT: usize = 30_000;
/// How many points of Qf make it worth switching most of the rounds.
const MUCH_BETTER: i64 = 5;

/// Lower is better: the fairest, then the fewest rounds, then the latest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    squares: i64,
    switched: u32,
    choice: Reverse<u128>,
}

impl Rank {
    fn of(choice: u128, scores: &Scores) -> Self {
        Self { squares: scores.squares, switched: choice.count_ones(), choice: Reverse(choice) }
    }
}

struct Search<'a> {
    rounds: &'a [Vec<Match>],
    scores: Scores,
    choice: u128,
    best: Rank,
    /// The best of the choices with `few` rounds at most.
    modest: Rank,
    few: u32,
    effort: usize,
}

pub(super) fn search(scores: Scores, rounds: &[Vec<Match>], few: u32) -> u128 {
    let none = Rank::of(0, &scores);
    let mut search = Search { rounds, best: none, modest: none, few, scores, choice: 0, effort: 0 };
    if rounds.len() <= EXHAUSTIVE {
        // A Gray code reaches every choice, one round at a time.
        (1..1_u32 << rounds.len()).for_each(|step| search.toggle(step.trailing_zeros() as usize));
    } else {
        search.descend_repeatedly();
    }
    let Search { best, modest, scores, .. } = search;
    let qf = |rank: Rank| 100 * scores.least_squares() / rank.squares.max(1);
    (if qf(best) - qf(modest) > MUCH_BETTER { best } else { modest }).choice.0
}

impl Search<'_> {
    fn toggle(&mut self, round: usize) {
        self.scores.switch_all(&self.rounds[round]);
        self.choice ^= 1 << round;
        let rank = Rank::of(self.choice, &self.scores);
        self.best = self.best.min(rank);
        if rank.switched <= self.few {
            self.modest = self.modest.min(rank);
        }
        self.effort += 1;
    }

    fn go_to(&mut self, choice: u128) {
        while self.choice != choice {
            self.toggle((self.choice ^ choice).trailing_zeros() as usize);
        }
    }

    /// Drops a round or two at random, then adds the best rounds for as long as that helps.
    fn descend_repeatedly(&mut self) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let count = self.rounds.len();
        while self.effort < EFFORT {
            let chosen: Vec<usize> =
                (0..count).filter(|round| self.choice >> round & 1 == 1).collect();
            let mut pick = |from: usize| random.next_u32() as usize % from;
            let dropped = chosen.get(pick(chosen.len().max(1))).map_or(0, |round| 1 << round);
            self.go_to(self.choice & !dropped);
            if pick(4) == 0 {
                self.toggle(pick(count));
            }
            // Taking back the dropped round at once would go nowhere.
            let mut barred = dropped;
            loop {
                let (start, squares) = (self.choice, self.scores.squares);
                let mut fairest = (squares, start);
                for round in (0..count).filter(|round| barred >> round & 1 == 0) {
                    self.go_to(start ^ 1 << round);
                    fairest = fairest.min((self.scores.squares, self.choice));
                }
                self.go_to(fairest.1);
                barred = 0;
                // Back at as many rounds as before, it only sometimes pays to look for one more.
                let is_refilled = self.choice.count_ones() as usize >= chosen.len().max(1);
                if fairest.0 == squares || is_refilled && pick(4) > 0 {
                    break;
                }
            }
        }
        // Most movements look the same from every round, so the best may also work later.
        let best = self.best.choice.0;
        self.go_to(best << (count as u32 - (u128::BITS - best.leading_zeros())));
    }
}
