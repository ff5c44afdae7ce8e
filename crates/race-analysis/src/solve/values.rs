//! Iterates a chain's equations until the values are within a proven bound.
//!
//! After a pass, no position's equation is off by more than the largest change, and a game meets one
//! equation for each throw. So a value's error is at most that change times the throws to come.

use std::sync::OnceLock;
use std::thread;

use super::anderson::Anderson;
use super::chain::{Chain, PIECE};

/// The error allowed: absolute for the chances, relative for the mean. The third chance may have
/// twice this, and a position that play cannot reach twice that.
const TOLERANCE: f64 = 2e-10;

/// What a position is worth.
#[derive(Clone, Copy)]
pub(super) struct Value {
    ring: Ring,
    /// The throws to come.
    pub(super) throws: f64,
}

/// The chances from the thrower on, round the table and on again, so that any player's chance and
/// the next player's lie side by side. Those two give the rest.
type Ring = [f64; 4];

#[inline]
fn ring([first, second]: [f64; 2], players: usize) -> Ring {
    [first, second, if players == 3 { 1.0 - first - second } else { first }, first]
}

impl Value {
    /// That of a game which the thrower has won.
    pub(super) fn won(players: usize) -> Self {
        Self { ring: ring([1.0, f64::from(players == 1)], players), throws: 0.0 }
    }

    /// The chances, from the thrower on.
    pub(super) fn chances(self, players: usize) -> Vec<f64> {
        self.ring[..players].iter().map(|chance| chance.clamp(0.0, 1.0)).collect()
    }
}

/// The value of each position of a chain.
#[derive(Clone)]
pub(super) struct Values {
    rings: Vec<Ring>,
    throws: Vec<f64>,
}

impl Values {
    /// The lengths and the chances have equations of their own, so each can have a core.
    pub(super) fn settle(chain: &Chain, progress: &mut dyn FnMut(f64)) -> Self {
        let (feedback, settled) = (chain.feedback(), OnceLock::new());
        let throws = || settled.get_or_init(|| settle_throws(chain, &feedback));
        let rings = thread::scope(|scope| {
            if chain.len() > PIECE {
                // If the system refuses a thread, this one does the work when it needs the result.
                let _ = thread::Builder::new().spawn_scoped(scope, throws);
            }
            let longest = || throws().iter().copied().fold(1.0, f64::max);
            settle_chances(chain, &feedback, longest, progress)
        });
        Self { rings, throws: throws()[..chain.len()].to_vec() }
    }

    pub(super) fn get(&self, number: usize) -> Value {
        Value { ring: self.rings[number], throws: self.throws[number] }
    }
}

fn settle_throws(chain: &Chain, feedback: &[usize]) -> Vec<f64> {
    // Masking an index changes nothing, but spares the bounds checks. The padding is never touched.
    let mask = chain.len().next_power_of_two() - 1;
    let mut throws = vec![0.0; mask + 1];
    throws.iter_mut().zip(&chain.known).for_each(|(throws, known)| *throws = known.throws);
    let mut anderson = Anderson::new(vec![0.0; feedback.len()]);
    loop {
        chain.for_each(|number, links| {
            let (mut sum, all) = (1.0, &throws[..=mask]);
            for (&link, chance) in links.iter().zip(chain.chances) {
                sum += chance * all[(link as usize / 4) & mask];
            }
            throws[number] = sum;
        });
        if anderson.improve(feedback.iter().map(|&number| throws[number]).collect()) <= TOLERANCE {
            return throws;
        }
        feedback.iter().zip(anderson.guess()).for_each(|(&number, &guess)| throws[number] = guess);
    }
}

/// `longest` gives the most throws that any position has to come.
fn settle_chances(
    chain: &Chain,
    feedback: &[usize],
    longest: impl Fn() -> f64,
    progress: &mut dyn FnMut(f64),
) -> Vec<Ring> {
    let (players, even) = (chain.players, 1.0 / chain.players as f64);
    let mask = 4 * chain.len().next_power_of_two() - 1;
    let mut rings = vec![[0.0; 4]; mask / 4 + 2];
    rings[..chain.len()].fill([even; 4]);
    rings.iter_mut().zip(&chain.known).for_each(|(ring, known)| *ring = known.ring);
    let mut anderson = Anderson::new(vec![even; 2 * feedback.len()]);
    loop {
        chain.for_each(|number, links| {
            let flat = rings.as_flattened();
            let (mut pair, firsts, seconds) = ([0.0; 2], &flat[..=mask], &flat[1..][..=mask]);
            for (&link, chance) in links.iter().zip(chain.chances) {
                pair[0] += chance * firsts[link as usize & mask];
                pair[1] += chance * seconds[link as usize & mask];
            }
            rings[number] = ring(pair, players);
        });
        let pairs = feedback.iter().map(|&number| [rings[number][0], rings[number][1]]);
        let change = anderson.improve(Vec::from_iter(pairs).into_flattened());
        if change <= TOLERANCE && change * longest() <= TOLERANCE {
            return rings;
        }
        progress(change.log(TOLERANCE / 100.0).clamp(0.0, 1.0));
        for (&number, &pair) in feedback.iter().zip(anderson.guess().as_chunks().0) {
            rings[number] = ring(pair, players);
        }
    }
}
