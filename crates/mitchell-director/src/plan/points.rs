//! Penalty points for what a director would dislike.

use super::candidate::Candidate;
use super::wishes::Wishes;
use crate::analysis::balance::Balance;
use crate::analysis::findings::FLOOR_PERCENT;
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::setup::explain::circuits;

/// A plan with this many points more than the best is not worth offering.
pub(super) const FAR_WORSE: u64 = 350;
/// Up to this many tables a club would rather have one winner, and above it two.
const SMALL_ROOM: u32 = 8;

/// The points that are known before a movement is written out.
pub(super) fn in_outline(candidate: &Candidate, wishes: &Wishes) -> u64 {
    let &Candidate { family, tables, size, rover, .. } = candidate;
    let few_opponents = 1200 / candidate.opponents();
    let sit_outs = if wishes.pairs % 2 == 1 { 12 * size * size } else { 0 };
    let pace = match size {
        1 => 600,
        2 => 40,
        _ => 25 * size.saturating_sub(4),
    };
    let kind = match (wishes.winners(), candidate.winners, tables <= SMALL_ROOM) {
        (None, Winners::Two, true) => 40,
        (None, Winners::One, false) => 150,
        _ => 0,
    };
    let intricacy = (family.rules().intricacy)(tables) + if rover { 110 } else { 0 };
    unseen_boards(candidate) + few_opponents + sit_outs + pace + kind + intricacy
}

/// Missing a set or two matters little, but missing many makes the ranking a lottery.
fn unseen_boards(&Candidate { rounds, outline, .. }: &Candidate) -> u64 {
    let (sets, unseen) = (outline.sets, outline.sets - rounds);
    let under_the_floor = if 100 * rounds < FLOOR_PERCENT * sets { 300 } else { 0 };
    500 * unseen / sets + 3000 * unseen * unseen / (sets * sets) + under_the_floor
}

/// The further points of a movement that is written out.
pub(super) fn in_the_room(candidate: &Candidate, schedule: &Schedule) -> u64 {
    let &Candidate { rounds, size, .. } = candidate;
    let (mut sharing, mut is_starved) = (0, false);
    for others in schedule.plays().map(|row| schedule.sharing(row).count() as u64) {
        sharing += u64::from(others > 0);
        is_starved |= others >= size;
    }
    // A room waits for its slowest table, so past the first few more sharing changes little.
    let sharing = sharing.min(6 * rounds) + sharing.saturating_sub(6 * rounds) / 8;
    let waiting = 240 * sharing / (rounds * size * size) + if is_starved { 600 } else { 0 };
    waiting + 10 * (schedule.skips().len() + circuits(schedule).len() - 1) as u64
}

/// The further points of a single ranking.
pub(super) fn unfairness(balance: Balance) -> u64 {
    (100.0 - balance.qf) as u64
}
