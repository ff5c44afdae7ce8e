//! Which sets each stationary pair plays East-West.

use super::anneal::{Random, accepts, cooling};
use super::shape::{MOST_PAIRS, Shape};
use super::starter::Starter;

/// A choice of switches for a starter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Arrows {
    /// For each stationary pair, a bit for each set that it plays East-West.
    pub switches: Vec<u64>,
    /// The sum of the squares of the scores of every two pairs. The scores' total is the same for all
    /// Howells of a shape, so the least sum has the highest Qf.
    pub squares: i64,
}

/// A value for each pair. Its fixed length lets the sums be done in vectors.
type Row = [i16; MOST_PAIRS];

/// Arrows, with what it takes to price one more switch.
struct Scores {
    shape: Shape,
    arrows: Arrows,
    /// By set and pair: 1 for North-South, −1 for East-West.
    directions: [Row; MOST_PAIRS],
    /// By pair and pair.
    scores: [Row; MOST_PAIRS],
}

/// A stationary pair and its visitor, on one set.
#[derive(Clone, Copy)]
struct Visit {
    host: usize,
    visitor: usize,
    set: usize,
}

impl Arrows {
    /// The best that annealing passes, looking at each switch `sweeps` times.
    pub fn anneal(shape: Shape, starter: &Starter, sweeps: usize, random: &mut Random) -> Self {
        let visits: Vec<_> = visits(shape, starter).collect();
        let mut scores = Scores::unswitched(shape, starter);
        let mut best = scores.arrows.clone();
        // A switch moves more scores in a larger field, so the temperatures grow with it.
        let tables = shape.tables as i64;
        for temperature in cooling(6 * tables / 5, 2 * tables / 5, sweeps) {
            for &visit in &visits {
                let rise = scores.price(visit);
                if accepts(rise, temperature, random) {
                    scores.switch(visit, rise);
                    if scores.arrows.squares < best.squares {
                        best.squares = scores.arrows.squares;
                        best.switches.copy_from_slice(&scores.arrows.switches);
                    }
                }
            }
        }
        best
    }
}

fn visits(shape: Shape, starter: &Starter) -> impl Iterator<Item = Visit> {
    starter.visitors.iter().zip(shape.movers..).flat_map(move |(first, host)| {
        (0..shape.rounds).map(move |set| Visit { host, visitor: (first + set) % shape.movers, set })
    })
}

fn dot(a: &Row, b: &Row) -> i16 {
    // No sum comes near the limit, but checking for overflow would keep the tests out of vectors.
    a.iter().zip(b).fold(0, |sum: i16, (a, b)| sum.wrapping_add(a.wrapping_mul(*b)))
}

impl Scores {
    fn unswitched(shape: Shape, starter: &Starter) -> Self {
        let moving = (0..shape.rounds).flat_map(|set| {
            starter.tables.iter().map(move |pairs| (pairs.map(|p| (p + set) % shape.movers), set))
        });
        let stationary = visits(shape, starter).map(|at| ([at.host, at.visitor], at.set));
        let [mut directions, mut by_pair, mut scores] = [[[0; MOST_PAIRS]; MOST_PAIRS]; 3];
        for ([a, b], set) in moving.chain(stationary) {
            (directions[set][a], directions[set][b]) = (1, -1);
            (by_pair[a][set], by_pair[b][set]) = (1, -1);
            scores[a.max(b)][a.min(b)] += shape.tables as i16;
        }
        let mut squares = 0;
        for (a, b) in (0..2 * shape.tables).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let score = scores[a][b] + dot(&by_pair[a], &by_pair[b]);
            (scores[a][b], scores[b][a]) = (score, score);
            squares += i64::from(score).pow(2);
        }
        let arrows = Arrows { switches: vec![0; shape.stationary()], squares };
        Self { shape, arrows, directions, scores }
    }

    /// What a switch adds to the sum of squares. Against each other pair, both pairs' scores move by 2,
    /// and (s ± 2)² − s² is 4 ± 4s. Their score against each other, which `pull` includes, stays.
    #[inline]
    fn price(&self, Visit { host, visitor, set }: Visit) -> i64 {
        let (of_host, of_visitor) = (&self.scores[host], &self.scores[visitor]);
        let lead = std::array::from_fn(|other| of_host[other].wrapping_sub(of_visitor[other]));
        let pull = self.directions[set][host] * dot(&lead, &self.directions[set]);
        16 * (self.shape.tables as i64 - 1) - 4 * i64::from(pull + 2 * of_host[visitor])
    }

    fn switch(&mut self, Visit { host, visitor, set }: Visit, price: i64) {
        self.arrows.squares += price;
        self.arrows.switches[host - self.shape.movers] ^= 1 << set;
        let directions = &mut self.directions[set];
        let was = std::mem::take(&mut directions[host]);
        directions[visitor] = 0;
        for (pair, change) in [(host, -2 * was), (visitor, 2 * was)] {
            for (score, other) in self.scores[pair].iter_mut().zip(*directions) {
                *score = score.wrapping_add(other.wrapping_mul(change));
            }
            for other in 0..2 * self.shape.tables {
                self.scores[other][pair] = self.scores[pair][other];
            }
        }
        (directions[host], directions[visitor]) = (-was, was);
    }
}
