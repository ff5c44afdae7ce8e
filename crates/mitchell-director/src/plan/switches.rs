//! The arrow switches of a plan, which has no time for a long search.

use mitchell_core::{Numbering, Round};

use super::candidate::Candidate;
use crate::analysis::balance::{Balance, balance};
use crate::edit::switch::Switching;
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::setup::Setup;

/// The choices of rounds times the squared tables that take about a twentieth of a second.
const QUICK: u64 = 12_000_000;

fn is_quick_to_search(&Candidate { tables, rounds, outline, .. }: &Candidate) -> bool {
    let choices = 1 << (rounds - 1).min(15);
    outline.hosts_switch_alone || choices * u64::from(tables).pow(2) <= QUICK
}

/// The usual switches; or, in a large movement, the customary last eighth of the rounds.
pub(super) fn for_plan(candidate: &Candidate) -> Switching {
    if candidate.winners == Winners::Two || is_quick_to_search(candidate) {
        return Switching::Usual;
    }
    let rounds = candidate.rounds;
    Switching::Rounds((rounds - (rounds + 4) / 8 + 1..=rounds).map(Round).collect())
}

/// What a schedule with two winners becomes with one, and the usual switches.
pub(super) fn with_one_winner(
    candidate: &Candidate,
    schedule: &Schedule,
) -> Option<(Schedule, Balance)> {
    is_quick_to_search(candidate).then_some(())?;
    let numbering = Some(Numbering::OneWinner { ew_offset: None });
    let switched = Setup { numbering, ..schedule.clone().into() }.schedule().ok()?;
    let balance = balance(&switched).ok()?;
    Some((switched, balance))
}
