//! Chooses movements for an evening.

pub(crate) mod alternatives;
mod candidate;
mod points;
mod ranking;
mod switches;
mod trade_offs;
pub(crate) mod wishes;

use serde::{Deserialize, Serialize};

use self::candidate::Candidate;
use self::ranking::{Ranked, Ranking};
use self::trade_offs::{fairness, trade_offs};
use self::wishes::{PlanError, Wishes};
use crate::analysis::balance::{Balance, balance};
use crate::analysis::ledger::rematches;
use crate::family::Family;
use crate::schedule::Schedule;
use crate::setup::Setup;

const MOST_PLANS: usize = 3;

/// A movement for the evening.
///
/// ```
/// # use mitchell_director::{Family, Wishes, plan};
/// let best = &plan(&Wishes::new(28))?[0];
/// assert_eq!((best.family, best.schedule.rounds(), best.minutes), (Family::Mitchell, 13, 195));
/// assert_eq!(best.setup.schedule()?, best.schedule);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// How pairs and boards move.
    pub family: Family,
    /// What builds it.
    pub setup: Setup,
    /// What that builds.
    pub schedule: Schedule,
    /// The playing time, at six and a half minutes a board and two a round.
    pub minutes: u64,
    /// Its balance, if there is one winner.
    pub balance: Option<Balance>,
    /// Its good and bad points, as sentences.
    pub trade_offs: Vec<String>,
    /// If it has two winners and either kind would do, a sentence on the switches and balance that
    /// it would have with one. There is none where the movement is too large to find them quickly.
    pub if_one_winner: Option<String>,
    /// Its penalty points, balance aside.
    points: u64,
}

/// Up to three different ways to play, best first.
///
/// ```
/// # use mitchell_director::{Family, Wishes, plan};
/// let plans = plan(&Wishes { boards: 26..=26, ..Wishes::new(14) })?;
/// assert_eq!((plans[0].family, plans[0].schedule.rounds()), (Family::Howell, 13));
/// # Ok::<(), mitchell_director::PlanError>(())
/// ```
///
/// # Errors
///
/// If a wish is out of bounds, or no movement meets them all.
pub fn plan(wishes: &Wishes) -> Result<Vec<Plan>, PlanError> {
    wishes.check()?;
    let (usual, single_boards) = candidate::all(wishes).into_iter().partition(|it| it.size > 1);
    let mut choices = [usual, single_boards].into_iter().map(|among| choose(among, wishes));
    choices.find(|plans| !plans.is_empty()).ok_or_else(|| wishes.refusal())
}

/// The best candidates that differ enough to be a choice, in order.
fn choose(candidates: Vec<Candidate>, wishes: &Wishes) -> Vec<Plan> {
    let mut ranking = Ranking::new(candidates, wishes);
    let (mut plans, mut chosen) = (Vec::<Plan>::new(), Vec::new());
    while plans.len() < MOST_PLANS
        && let limit = plans.first().map_or(u64::MAX, |best| best.points + points::FAR_WORSE)
        && let Some(Ranked { candidate, points, .. }) = ranking.best_within(limit)
    {
        if !candidate.is_a_third(&chosen) {
            let Some(plan) = finish(&candidate, points, wishes) else {
                ranking
                    .rule_out(|it| it.is_version_of(&candidate) && it.rounds == candidate.rounds);
                continue;
            };
            plans.push(plan);
            chosen.push(candidate);
        }
        ranking.rule_out(|it| it.is_version_of(&candidate));
    }
    plans.sort_by_key(|plan| plan.points + plan.balance.map_or(0, points::unfairness));
    plans
}

/// Makes the slow searches. There is no plan if a rover would meet a pair twice.
fn finish(candidate: &Candidate, points: u64, wishes: &Wishes) -> Option<Plan> {
    let (setup, schedule) = candidate.build(wishes, switches::for_plan(candidate))?;
    if setup.rover && !rematches(schedule.plays()).is_empty() {
        return None;
    }
    let balance = schedule.has_one_winner().then(|| balance(&schedule).ok()).flatten();
    let is_open = wishes.winners().is_none() && !schedule.has_one_winner();
    let if_one_winner = is_open.then(|| switches::with_one_winner(candidate, &schedule)).flatten();
    Some(Plan {
        family: candidate.family,
        minutes: (13 * candidate.boards()).div_ceil(2) + 2 * candidate.rounds,
        balance,
        trade_offs: trade_offs(candidate, &setup, &schedule, wishes, balance),
        if_one_winner: if_one_winner.map(|(switched, balance)| fairness(&switched, balance)),
        points,
        setup,
        schedule,
    })
}
