//! Exact results, from the game's Markov chain.

mod anderson;
mod chain;

use std::array::from_fn;

use race_core::Settings;

use self::anderson::Anderson;
use self::chain::{Chain, Link, MAX_PLAYERS};

/// The error allowed: absolute for the chances, relative for the mean.
const TOLERANCE: f64 = 2e-10;

/// What a state is worth: each player's chance, from the thrower on, then the throws to come.
type Value = [f64; MAX_PLAYERS + 1];
const THROWS: usize = MAX_PLAYERS;

/// The exact results of a race: the chances within 1e-9, and the mean within 1e-9 of its size.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    /// The chance of winning, by throwing order.
    pub win_probability: Vec<f64>,
    /// The mean length of a game.
    pub mean_throws: f64,
}

/// The race has too many states to solve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error(
    "{} players to {} have too many states to solve: the limits are 1 player to 10000, 2 to 1000 and 3 to 100",
    .0.players(), .0.target()
)]
pub struct TooLarge(pub Settings);

/// Solves a race of one player to any target, two to at most 1000, or three to at most 100.
///
/// `progress` hears the share of the work done, from 0 to 1.
///
/// ```
/// # use race_analysis::race_core::{Rules, Settings};
/// let solution = race_analysis::solve(Settings::new(2, 64, Rules::Original)?, |_| {})?;
/// assert_eq!(format!("{:.6}", solution.mean_throws), "49.962569");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(settings: Settings, mut progress: impl FnMut(f64)) -> Result<Solution, TooLarge> {
    if !matches!((settings.players(), settings.target()), (1, _) | (2, ..=1000) | (3, ..=100)) {
        return Err(TooLarge(settings));
    }
    let chain = Chain::new(settings);
    let mut values = vec![Value::default(); chain.links.len()];
    values[Link::WIN.state()][0] = 1.0;

    // A sweep depends only on the old values of the states that it reads before it writes them.
    let feedback = chain.feedback();
    let gather =
        |values: &[Value]| feedback.iter().flat_map(|&state| values[state]).collect::<Vec<_>>();
    let mut anderson = Anderson::default();
    let mut guess = gather(&values);
    loop {
        sweep(&chain, settings.players(), &mut values);
        let swept = gather(&values);
        let change: Vec<f64> = swept.iter().zip(&guess).map(|(new, old)| new - old).collect();

        // No state's equation is now off by more than the largest change, and a game meets one
        // equation for each throw. So the error is at most that change times the true mean.
        let start = values[chain.start];
        let largest = |parts: std::ops::Range<usize>| {
            let changes = change.chunks(THROWS + 1).flat_map(|value| &value[parts.clone()]);
            changes.fold(0.0, |largest: f64, change| largest.max(change.abs()))
        };
        let mean_error = largest(THROWS..THROWS + 1);
        let error = mean_error.max(largest(0..THROWS) * start[THROWS] / (1.0 - TOLERANCE));
        if error <= TOLERANCE {
            let chances = start[..settings.players()].iter().map(|chance| chance.clamp(0.0, 1.0));
            return Ok(Solution { win_probability: chances.collect(), mean_throws: start[THROWS] });
        }
        progress(error.log(TOLERANCE).max(0.0));

        guess = anderson.next(swept, change);
        for (&state, value) in feedback.iter().zip(guess.as_chunks().0) {
            values[state] = *value;
        }
    }
}

/// One Gauss-Seidel pass.
fn sweep(chain: &Chain, players: usize, values: &mut [Value]) {
    // Where each player stands in the next state, by how many seats the dice moved on.
    let places: [[usize; MAX_PLAYERS]; 4] =
        from_fn(|passes| from_fn(|place| (place + players - passes % players) % players));
    for (state, links) in chain.links.iter().enumerate().skip(1) {
        let mut value = Value::default();
        value[THROWS] = 1.0;
        for (link, chance) in links.iter().zip(chain.chances) {
            let next = &values[link.state()];
            for (sum, place) in value.iter_mut().zip(places[link.passes()]) {
                // The remainder changes nothing, but spares a bounds check.
                *sum += chance * next[place % 4];
            }
            value[THROWS] += chance * next[THROWS];
        }
        values[state] = value;
    }
}
