//! Finds a rover's route: a table for each round after the first.
//!
//! The tables must differ, and so must their boards; the opponents should. This is the queens puzzle
//! on a torus, and like that puzzle it yields to moving one clashing round at a time.

use mitchell_core::{Pair, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Row, Schedule};

/// How many seats the search may weigh.
const EFFORT: usize = 80_000_000;

/// What the rover uses up in one seat: a table, a set and an opponent, numbered as one list.
type Uses = [usize; 3];

impl Schedule {
    /// For a generated schedule with no phantom.
    pub(crate) fn add_rover(&mut self) -> Option<()> {
        let (tables, sets) = (self.tables() as usize, self.sets());
        let uses = |(table, row): (usize, &Row)| {
            let set = sets.binary_search(&row.boards?).ok()?;
            Some([
                table,
                tables + set,
                tables + sets.len() + self.pairs.binary_search(&row.east_west?).ok()?,
            ])
        };
        let rounds =
            self.each_round().skip(1).map(|rows| rows.iter().enumerate().map(uses).collect());
        let seats: Vec<Vec<Uses>> = rounds.collect::<Option<_>>()?;
        let route = search(&seats, tables, tables + sets.len() + self.pairs.len())?;

        let field = self.pairs[0].field.map(|_| Side::NorthSouth);
        let rover = Pair { field, number: tables as u64 + 1 };
        for (round, table) in (1..).zip(route) {
            self.grid[round * tables + table].north_south = Some(rover);
        }
        self.pairs.insert(tables, rover);
        self.rover = Some(rover);
        Some(())
    }
}

/// The route with the fewest rematches that was found.
fn search(seats: &[Vec<Uses>], tables: usize, items: usize) -> Option<Vec<usize>> {
    let tally = |route: &[usize]| {
        let mut used = vec![0_u32; items];
        seats
            .iter()
            .zip(route)
            .flat_map(|(seats, &table)| seats[table])
            .for_each(|item| used[item] += 1);
        used
    };
    // Even strides are the easiest to follow, so they are tried first.
    let strides = (1..=tables)
        .map(|stride| (0..seats.len()).map(|round| round * stride % tables).collect::<Vec<_>>());
    let mut route = strides.max_by_key(|route| {
        (
            tally(route).iter().filter(|&&used| used > 0).count(),
            std::cmp::Reverse(route.get(1).copied()),
        )
    })?;
    let mut used = tally(&route);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut best: Option<(usize, Vec<usize>)> = None;
    for _ in 0..(EFFORT / (tables + 3 * seats.len())).min(500 * tables.pow(3)) {
        let clashes = |round: usize, kind: usize| used[seats[round][route[round]][kind]] > 1;
        let clashing: Vec<usize> =
            (0..seats.len()).filter(|&round| (0..3).any(|kind| clashes(round, kind))).collect();
        if !clashing.iter().any(|&round| clashes(round, 0) || clashes(round, 1)) {
            let rematches = used.iter().map(|&used| used.saturating_sub(1) as usize).sum();
            if best.as_ref().is_none_or(|(fewest, _)| rematches < *fewest) {
                best = Some((rematches, route.clone()));
            }
            if rematches == 0 {
                break;
            }
        }

        let round = clashing[random.next_u32() as usize % clashing.len()];
        seats[round][route[round]].into_iter().for_each(|item| used[item] -= 1);
        let mut cost = |table: usize| {
            let [seat, set, opponent] = seats[round][table].map(|item| used[item]);
            // The noise is rarely large, and then gets the search out of a dead end.
            let noise = random.next_u32().leading_zeros();
            i64::from(8 * (seat + set) + 6 * opponent) - i64::from(noise)
        };
        route[round] = (0..tables).min_by_key(|&table| cost(table))?;
        seats[round][route[round]].into_iter().for_each(|item| used[item] += 1);
    }
    best.map(|(_, route)| route)
}
