//! From a starter to a first round: which set each table starts with, and how the room is numbered.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::anneal::Random;
use super::arrows::Arrows;
use super::cover::exact_cover;
use super::shape::{MOST_PAIRS, MOST_TABLES, Shape};
use super::starter::Starter;
use super::{Howell, Start};

/// The steps that one try may take.
const PATIENCE: usize = 3000;

/// What a first round may cost in the room.
#[derive(Debug, Clone, Copy)]
pub(super) struct Allowance {
    /// The tables that may take a set which another has.
    pub shares: usize,
    /// The sets in play must lie among this many consecutive ones. The fewer, the fewer relays.
    pub span: usize,
}

/// One try at giving each table a set so that every mover has one seat, and no stationary pair starts
/// East-West.
pub(super) fn lay_out(
    shape: Shape,
    starter: &Starter,
    arrows: &Arrows,
    Allowance { shares, span }: Allowance,
    random: &mut Random,
) -> Option<Howell> {
    let Shape { tables, rounds, movers } = shape;
    let moving = starter.tables.iter().map(|&pairs| (pairs, 0));
    let stationary = (movers..).zip(&starter.visitors).map(|(host, &visitor)| [host, visitor]);
    let mut on_set_0: Vec<_> =
        moving.chain(stationary.zip(arrows.switches.iter().copied())).collect();
    // The first tables are the ones that may share.
    on_set_0.shuffle(random);

    let first_set = random.random_range(0..rounds);
    let mut options = Vec::new();
    for (table, (pairs, by_set)) in on_set_0.into_iter().enumerate() {
        for set in (first_set..first_set + span).map(|set| set % rounds) {
            let pairs = pairs.map(|pair| if pair < movers { (pair + set) % movers } else { pair });
            let switches = (by_set >> set | by_set << (rounds - set)) & ((1 << rounds) - 1);
            // A bit for each pair, then each table, then each set.
            let takes = 1 << pairs[0]
                | 1 << pairs[1]
                | 1 << (MOST_PAIRS + table)
                | u128::from(table >= shares) << (MOST_PAIRS + MOST_TABLES + set);
            if switches & 1 == 0 {
                let [north_south, east_west] = pairs;
                options.push((takes, Start { north_south, east_west, set, switches }));
            }
        }
    }
    let required = ((1 << (2 * tables)) - 1) | ((1 << tables) - 1) << MOST_PAIRS;
    exact_cover(options, required, PATIENCE, random).map(|starts| numbered(shape, starts))
}

/// Table 1 gets a stationary pair: one that shares if any does, or else the one with most sets resting
/// before it. That pair is the highest, and starts with set 1 against pair 1.
fn numbered(shape: Shape, mut starts: Vec<Start>) -> Howell {
    let Shape { tables, rounds, movers } = shape;
    let claim = |start: &Start| {
        let others = starts.iter().filter(|&other| other != start);
        let gap = others.map(|other| (start.set + rounds - other.set) % rounds).min();
        (start.north_south >= movers, gap == Some(0), gap, start.east_west)
    };
    let first = starts.iter().copied().max_by_key(claim).expect("there are tables");
    let renumber = |mover| (mover + movers - first.east_west) % movers;
    for start in &mut starts {
        start.set = (start.set + rounds - first.set) % rounds;
        start.east_west = renumber(start.east_west);
    }
    starts.sort_by_key(|start| (start.set, start.east_west));
    let mut host = 2 * tables;
    for start in &mut starts {
        if start.north_south < movers {
            start.north_south = renumber(start.north_south);
        } else {
            host -= 1;
            start.north_south = host;
        }
    }
    Howell { shape, starts }
}

impl Howell {
    /// How many tables take a set that a lower table has.
    pub(super) fn shares(&self) -> usize {
        self.starts.windows(2).filter(|two| two[0].set == two[1].set).count()
    }

    /// Lower is easier to run: whether a phantom at table 1 would end any sharing, then the relays, then
    /// the switches.
    pub(super) fn bother(&self) -> impl Ord + use<> {
        let sets = || self.starts.iter().map(|start| start.set);
        let next_sets = sets().skip(1).chain([self.shape.rounds]);
        let relays = sets().zip(next_sets).filter(|&(set, next)| next > set + 1).count();
        let switches: u32 = self.starts.iter().map(|start| start.switches.count_ones()).sum();
        (Reverse(self.starts[1].set == 0), relays, switches)
    }
}
