//! Penalty points for what a director would dislike.

use super::candidate::Candidate;
use super::wishes::Wishes;
use crate::analysis::balance::Balance;
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::setup::explain::circuits;

/// A plan with this many points more than the best is not worth offering.
pub(super) const FAR_WORSE: u64 = 350;
/// Up to this many tables a club would rather have one winner, and above it two.
const SMALL_ROOM: u32 = 8;

/// The fewest points that a candidate can have, however it is laid out.
pub(super) fn at_least(candidate: &Candidate, wishes: &Wishes) -> u64 {
    let supply = candidate.outline.sets * u64::from(wishes.copies);
    // Each table that there is no set left for shares with another.
    let sharers = 2 * u64::from(wishes.pairs / 2).saturating_sub(supply);
    in_outline(candidate, wishes) + waiting(candidate, sharers * candidate.rounds)
}

/// The points of a candidate that is written out, balance aside.
pub(super) fn laid_out(candidate: &Candidate, wishes: &Wishes, layout: &Schedule) -> u64 {
    let (mut times, mut is_starved) = (0, false);
    for others in layout.plays().map(|row| layout.sharing(row).count() as u64) {
        times += u64::from(others > 0);
        // A table would have no board to start with.
        is_starved |= others >= candidate.size;
    }
    let chores = 10 * (layout.skips().len() + circuits(layout).len() - 1) as u64;
    let sharing = waiting(candidate, times) + if is_starved { 600 } else { 0 };
    in_outline(candidate, wishes) + sharing + chores
}

fn in_outline(candidate: &Candidate, wishes: &Wishes) -> u64 {
    let &Candidate { tables, size, rover, .. } = candidate;
    let few_opponents = 1200 / candidate.opponents();
    let sit_outs = if wishes.pairs % 2 == 1 { 12 * size * size } else { 0 };
    // Short rounds waste time in moving, and long ones drag.
    let pace = if size < 3 { 40 } else { 25 * size.saturating_sub(4) };
    let kind = match (wishes.winners(), candidate.winners, tables <= SMALL_ROOM) {
        (None, Winners::Two, true) => 40,
        (None, Winners::One, false) => 130,
        _ => 0,
    };
    let intricacy = candidate.intricacy() + if rover { 110 } else { 0 };
    unseen_boards(candidate) + few_opponents + sit_outs + pace + kind + intricacy
}

/// Missing a set or two matters little, but missing many makes the ranking a lottery. Under the floor
/// the harm is done, and a few more boards are not worth a harder movement.
fn unseen_boards(candidate: &Candidate) -> u64 {
    let (sets, unseen) = (candidate.outline.sets, candidate.outline.sets - candidate.rounds);
    if candidate.is_under_the_floor() {
        420 + 1000 * unseen / sets
    } else {
        500 * unseen / sets + 3000 * unseen * unseen / (sets * sets)
    }
}

/// The points of tables that share boards this many times in the evening.
fn waiting(&Candidate { rounds, size, .. }: &Candidate, times: u64) -> u64 {
    // A room waits for its slowest table, so each further table that shares changes less.
    let felt = times + 3 * times.min(6 * rounds) + 4 * times.min(2 * rounds);
    30 * felt / (rounds * size * size)
}

/// The further points of a single ranking.
pub(super) fn unfairness(balance: Balance) -> u64 {
    (100.0 - balance.qf) as u64
}
