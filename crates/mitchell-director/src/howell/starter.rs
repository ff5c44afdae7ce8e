//! Who sits where on one set of boards.
//!
//! On each later set the movers' numbers are one higher, so this alone decides who meets whom and who is
//! compared with whom. The rounds in which a set is played do not matter to the balance.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::anneal::{Random, accepts, cooling};
use super::cover::exact_cover;
use super::shape::{MOST_PAIRS, MOST_TABLES, Shape};

/// The movers who play set 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Starter {
    /// North-South and East-West. No two tables have their pairs the same distance apart, and none has
    /// them half the ring apart, or pairs would meet again.
    pub tables: Vec<[usize; 2]>,
    /// The opponent of each stationary pair.
    pub visitors: Vec<usize>,
}

/// The steps that finding opponents may take.
const PATIENCE: usize = 2000;

/// The direction of a seat that is always North-South.
const WHOLE: i32 = 8;

/// A starter being improved, by an estimate that costs little: each stationary table is taken to lean one
/// way by the same amount, so that all movers the same distance apart have the same score.
struct Draft {
    shape: Shape,
    /// The mover in each seat: North-South at the moving tables, East-West at them, and the visitors.
    seats: Vec<usize>,
    /// Each mover's direction, twice over so that looking round the ring needs no remainder.
    directions: [i32; 2 * MOST_PAIRS],
    /// By distance, the sum of the products of the directions that far apart.
    agreement: [i32; MOST_TABLES],
    /// Whether opponents are left open, to be chosen when the directions are settled. With many moving
    /// tables nearly any choice can be met, and the search is much freer without it.
    is_open: bool,
}

impl Starter {
    /// One that is likely to balance well, unless this attempt fails.
    pub fn propose(shape: Shape, random: &mut Random) -> Option<Self> {
        let is_full = shape.stationary() == 1;
        let is_open = is_full || random.random_range(0..shape.tables) < shape.moving_tables();
        let lean = if is_full { WHOLE } else { random.random_range(3..WHOLE) };
        if is_full && random.random_ratio(1, 4) {
            let seats = (0..100).find_map(|_| by_multiplier(shape, random))?;
            return Draft::new(shape, seats, lean, true).finish(random);
        }
        let mut seats: Vec<_> = (0..shape.movers).collect();
        seats.shuffle(random);
        let mut draft = Draft::new(shape, seats, lean, is_open);
        draft.anneal(random);
        draft.finish(random)
    }
}

/// Seats in which a mover has the direction of its multiples by some number. The perfect patterns, such as
/// the quadratic residues, are of this kind, and too rare for annealing to find in a large ring.
fn by_multiplier(shape: Shape, random: &mut Random) -> Option<Vec<usize>> {
    let multiplier = random.random_range(2..shape.movers);
    let mut north_south = vec![None; shape.movers];
    for first in 0..shape.movers {
        let (mut mover, side) = (first, Some(random.random::<bool>()));
        while north_south[mover].is_none() {
            north_south[mover] = side;
            mover = mover * multiplier % shape.movers;
        }
    }
    let (mut seats, mut others): (Vec<_>, Vec<_>) =
        (0..shape.movers).partition(|&mover| north_south[mover] == Some(true));
    others.shuffle(random);
    seats.extend(&others);
    (others.len() == shape.tables).then_some(seats)
}

impl Draft {
    fn new(shape: Shape, seats: Vec<usize>, lean: i32, is_open: bool) -> Self {
        let (directions, agreement) = ([0; _], [0; _]);
        let mut draft = Self { shape, seats, directions, agreement, is_open };
        for seat in 0..shape.movers {
            let direction = [WHOLE, -WHOLE].get(seat / shape.moving_tables()).copied();
            draft.turn(draft.seats[seat], direction.unwrap_or(-lean));
        }
        draft
    }

    fn turn(&mut self, mover: usize, direction: i32) {
        let ring = self.shape.movers;
        let change = direction - self.directions[mover];
        let around = &self.directions[mover + 1..mover + ring];
        let neighbours = around.iter().zip(around.iter().rev());
        for (sum, (ahead, behind)) in self.agreement[1..=ring / 2].iter_mut().zip(neighbours) {
            *sum += change * (ahead + behind);
        }
        (self.directions[mover], self.directions[mover + ring]) = (direction, direction);
    }

    fn swap(&mut self, seats: [usize; 2]) {
        let [a, b] = seats.map(|seat| self.seats[seat]);
        let [of_a, of_b] = [a, b].map(|mover| self.directions[mover]);
        self.turn(a, of_b);
        self.turn(b, of_a);
        self.seats.swap(seats[0], seats[1]);
    }

    /// The distances between opponents, first in the array. If open, they are those that agree least,
    /// since meeting raises a score.
    fn distances(&self) -> [usize; MOST_TABLES] {
        let tables = self.shape.moving_tables();
        let mut distances = [0; MOST_TABLES];
        if self.is_open {
            let usable = (self.shape.movers - 1) / 2;
            // The low byte keeps the distance, and breaks ties.
            let mut keys: [i32; MOST_TABLES] =
                std::array::from_fn(|k| self.agreement[k] << 8 | k as i32);
            keys[1..=usable].select_nth_unstable(tables - 1);
            distances
                .iter_mut()
                .zip(&keys[1..=tables])
                .for_each(|(k, key)| *k = (key & 255) as usize);
        } else {
            for (k, [a, b]) in distances.iter_mut().zip(self.tables()) {
                *k = self.shape.distance(a, b);
            }
        }
        distances
    }

    fn tables(&self) -> impl Iterator<Item = [usize; 2]> {
        let (north_south, others) = self.seats.split_at(self.shape.moving_tables());
        north_south.iter().zip(others).map(|(&a, &b)| [a, b])
    }

    /// The sum of the squares of one mover's scores against the other movers.
    fn cost(&self) -> i64 {
        let Shape { tables, movers, .. } = self.shape;
        let mut scores = self.agreement;
        for &k in &self.distances()[..self.shape.moving_tables()] {
            // Half the ring apart, pairs meet twice.
            scores[k] += (tables as i32 * WHOLE * WHOLE) << u32::from(2 * k == movers);
        }
        let square = |score: i32| i64::from(score).pow(2);
        let counted_twice = if movers % 2 == 0 { square(scores[movers / 2]) } else { 0 };
        2 * scores.into_iter().map(square).sum::<i64>() - counted_twice
    }

    fn anneal(&mut self, random: &mut Random) {
        let (tables, movers) = (self.shape.moving_tables(), self.shape.movers);
        // Short runs give variety, which matters because the cost is only an estimate.
        let steps = (tables * movers) << random.random_range(0..5_u32);
        let unit = i64::from(WHOLE).pow(4);
        let hot = if self.is_open { 40 } else { 60 };
        let mut cost = self.cost();
        for temperature in cooling(hot * unit, 5 * unit, steps) {
            let seats = [random.random_range(0..2 * tables), random.random_range(0..movers)];
            self.swap(seats);
            let new_cost = self.cost();
            if accepts(new_cost - cost, temperature, random) {
                cost = new_cost;
            } else {
                self.swap(seats);
            }
        }
    }

    /// Seats a North-South and an East-West mover at each of the distances, if they are usable.
    fn finish(self, random: &mut Random) -> Option<Starter> {
        let Self { shape, ref seats, .. } = self;
        let count = shape.moving_tables();
        let wanted = self.distances()[..count].iter().fold(0_u128, |wanted, k| wanted | 1 << k);
        let half_way = u128::from(shape.movers % 2 == 0) << (shape.movers / 2);
        if (wanted & !half_way).count_ones() as usize != count {
            return None;
        }
        let (north_south, east_west) = seats[..2 * count].split_at(count);
        let options = north_south
            .iter()
            .flat_map(|&a| east_west.iter().map(move |&b| (shape.distance(a, b), [a, b])))
            .filter(|&(k, _)| wanted >> k & 1 == 1)
            .map(|(k, [a, b])| (1 << k | (1 << a | 1 << b) << MOST_TABLES, [a, b]));
        let seated = seats[..2 * count].iter().fold(0, |seated, mover| seated | 1 << mover);
        let tables =
            exact_cover(options.collect(), wanted | seated << MOST_TABLES, PATIENCE, random)?;
        Some(Starter { tables, visitors: seats[2 * count..].to_vec() })
    }
}
