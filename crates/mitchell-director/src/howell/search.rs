//! The search: many starters get a quick look, the best get a long one, and the winner is laid out with
//! as few relays as can be found.

use rand::SeedableRng;

use super::Howell;
use super::anneal::Random;
use super::arrows::Arrows;
use super::layout::{Allowance, lay_out};
use super::shape::Shape;
use super::starter::Starter;

/// A Howell, and what it was made from.
struct Candidate {
    starter: Starter,
    arrows: Arrows,
    howell: Howell,
}

impl Candidate {
    /// Lower is better.
    fn rank(&self) -> (usize, i64) {
        (self.howell.shares(), self.arrows.squares)
    }
}

struct Search {
    shape: Shape,
    random: Random,
    /// The best so far, in order.
    leaders: Vec<Candidate>,
}

const LEADERS: usize = 16;
const STARTERS_PER_EFFORT: usize = 25;
const QUICK_SWEEPS: usize = 25;
const LONG_LOOKS: usize = 4;
const LONG_SWEEPS_PER_EFFORT: usize = 20;
/// How often to try to lay out a starter before allowing it another share.
const LAYOUTS: usize = 4;

pub(super) fn search(shape: Shape, effort: usize) -> Option<Howell> {
    let random = Random::seed_from_u64((100 * shape.tables + shape.rounds) as u64);
    let mut search = Search { shape, random, leaders: Vec::new() };
    for _ in 0..effort.saturating_mul(STARTERS_PER_EFFORT) {
        if let Some(starter) = Starter::propose(shape, &mut search.random) {
            search.consider(starter, QUICK_SWEEPS);
        }
    }
    for _ in 0..LONG_LOOKS {
        let starters: Vec<_> = search.leaders.iter().map(|leader| leader.starter.clone()).collect();
        for starter in starters {
            search.consider(starter, effort.saturating_mul(LONG_SWEEPS_PER_EFFORT));
        }
    }
    search.tidiest(effort)
}

impl Search {
    /// Finds switches for `starter`, and keeps it if that makes a leader which can be laid out.
    fn consider(&mut self, starter: Starter, sweeps: usize) {
        let shape = self.shape;
        let arrows = Arrows::anneal(shape, &starter, sweeps, &mut self.random);
        let own_place = self.leaders.iter().position(|leader| leader.starter == starter);
        let place = own_place.unwrap_or(LEADERS - 1);
        let to_beat = self.leaders.get(place).map(Candidate::rank);
        let howell = (shape.fewest_shares()..shape.tables)
            .take_while(|&shares| to_beat.is_none_or(|rank| (shares, arrows.squares) < rank))
            .flat_map(|shares| [Allowance { shares, span: shape.rounds }; LAYOUTS])
            .find_map(|allowance| lay_out(shape, &starter, &arrows, allowance, &mut self.random));
        if let Some(howell) = howell {
            if to_beat.is_some() {
                self.leaders.remove(place);
            }
            self.leaders.push(Candidate { starter, arrows, howell });
            self.leaders.sort_by_key(Candidate::rank);
        }
    }

    /// Lays out the joint leaders again, in ever longer spans of sets until one is long enough.
    fn tidiest(mut self, tries: usize) -> Option<Howell> {
        let best = self.leaders.first()?.rank();
        self.leaders.retain(|leader| leader.rank() == best);
        let (shape, (shares, _)) = (self.shape, best);
        let tidy = (shape.tables - shares..=shape.rounds).find_map(|span| {
            let layouts = self.leaders.iter().cycle().take(tries).filter_map(|leader| {
                let allowance = Allowance { shares, span };
                lay_out(shape, &leader.starter, &leader.arrows, allowance, &mut self.random)
            });
            layouts.min_by_key(Howell::bother)
        });
        self.leaders.into_iter().map(|leader| leader.howell).chain(tidy).min_by_key(Howell::bother)
    }
}
