//! An evening under way: its incidents, their fix, and the evening as amended.

mod colouring;
mod describe;
mod fix;
mod future;
mod history;
pub(crate) mod mishap;
pub(crate) mod outcome;
mod replan;
mod report;
mod roster;
mod search;

use mitchell_core::{Pair, Round, Table};

use self::mishap::{Changes, Incident, MAX_CHANGES, Mishap, RepairError};
use self::outcome::{Arrival, Repair, WayOut};
use crate::analysis::balance::balance;
use crate::analysis::field::sound;
use crate::edit::length::stopped;
use crate::edit::switch::{Switching, switched, whole_rounds};
use crate::schedule::Schedule;

/// Records what went wrong, and finds the fix that loses the fewest boards and then changes the least.
///
/// A fix may give later table-rounds other sets. In a plain Mitchell, or where a scheduled skip went
/// wrong, it may call one skip in place of any still due, if no pair but a rover then has a new rematch.
/// It never orders a replay, and puts no more than two tables on a copy of the boards unless the movement does.
///
/// ```
/// # use mitchell_director::{Incident, Mishap, Schedule, repair};
/// # use mitchell_director::mitchell_core::{Movement, Round};
/// let schedule = Schedule::try_from(Movement::mitchell(8)?)?;
/// let forgotten = Mishap::new(Round(4), vec![Incident::SkippedAfter(None)]);
/// let fix = repair(&schedule, &forgotten)?;
/// assert_eq!((fix.casualties.len(), fix.lost_boards()), (24, 0));
///
/// let later = repair(&fix.evening, &Mishap::new(Round(5), vec![Incident::Late]))?;
/// assert_eq!(later.late[0].pair.to_string(), "NS9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the incidents cannot have happened, or the schedule lacks rounds or cannot be played.
pub fn repair(schedule: &Schedule, mishap: &Mishap) -> Result<Repair, RepairError> {
    validate(schedule, mishap)?;
    let mut repair = amend(schedule, mishap, true)?;
    if repair.lost_boards() > 0 {
        repair.ways_out = ways_out(schedule, mishap, &repair);
    }
    Ok(repair)
}

fn validate(schedule: &Schedule, mishap: &Mishap) -> Result<(), RepairError> {
    let missing: Vec<_> = schedule.missing_rounds().collect();
    schedule.index(mishap.after.max(Round(1)), Table(1))?;
    if !missing.is_empty() {
        return Err(RepairError::MissingRounds(missing));
    } else if mishap.after.0 < schedule.rounds_over() {
        return Err(RepairError::AlreadyOver(Round(schedule.rounds_over())));
    } else if let Changes::UpTo(count) = mishap.max_changes
        && count > MAX_CHANGES
    {
        return Err(RepairError::Changes(count));
    }
    // A file of an evening that is not in JSON does not say which of its replays are history.
    Ok(sound(&history::record(schedule, &Mishap::new(mishap.after, Vec::new()))?)?)
}

fn amend(cards: &Schedule, mishap: &Mishap, estimates: bool) -> Result<Repair, RepairError> {
    let mut evening = history::record(cards, mishap)?;
    let stop_after = last_round(cards, mishap)?;
    if let Some(last) = stop_after {
        evening = stopped(&evening, last.0)?;
    }
    let left = roster::leave(&mut evening, mishap)?;
    let comers = mishap.incidents.iter().filter(|&incident| *incident == Incident::Late).count();
    let mut late = Vec::new();
    while late.len() < comers
        && let Some(pair) = roster::take_empty_seat(&mut evening)?
    {
        late.push(pair);
    }

    let fix = fix::find(cards, &evening, mishap.max_changes, estimates);
    let (due, onward) = (evening.skips().to_vec(), fix.onward.finish()?);
    evening = fix.fixed.finish()?;
    // A rover's route is found last, among the boards as the fix leaves them.
    while late.len() < comers {
        late.push(roster::add_rover(&mut evening)?);
    }
    let unswitched = evening.clone();
    if stop_after.is_some() && evening.has_one_winner() {
        evening = rebalanced(evening)?;
    }
    evening = with_replaced_rows(cards, &evening)?;

    let arrival = |&pair: &Pair| Arrival {
        pair,
        roves: evening.rovers().contains(&pair),
        route: evening.rows().filter(|row| row.side_of(pair).is_some()).cloned().collect(),
    };
    let reports_skip = mishap.incidents.iter().any(|at| matches!(at, Incident::SkippedAfter(_)));
    // To record that the skip was missed is no reason to forbid it.
    let is_only_missed = mishap.max_changes == Changes::None && due.is_empty();
    let is_void = |skip: &Round| {
        !is_only_missed
            && (mishap.after.0..evening.rounds()).contains(&skip.0)
            && !due.contains(skip)
            && !evening.skips().contains(skip)
    };
    let lays_out = history::reported_relay(mishap)?.is_some() && !mishap.as_skip_mitchell;
    let laid_out = if mishap.max_changes == Changes::All { &evening } else { &onward };
    Ok(Repair {
        replays: describe::replays(&evening),
        casualties: describe::losses(&onward),
        changes: describe::changes(
            if mishap.as_skip_mitchell { cards.skips() } else { &due },
            &fix.reseated.grid,
            &evening,
        ),
        losses: describe::losses(&evening),
        rematches: describe::rematches(&evening),
        is_optimal: fix.is_optimal,
        skips_made: evening
            .conduct()
            .progress
            .reported_skips
            .clone()
            .filter(|_| reports_skip)
            .unwrap_or_default(),
        void_skip: cards.skips().iter().copied().find(is_void),
        stop_after,
        arrows: describe::arrows(&unswitched, &evening),
        sit_outs: if left.len() + late.len() > 0 {
            describe::sit_outs(&evening)
        } else {
            Vec::new()
        },
        left,
        late: late.iter().map(arrival).collect(),
        layout: if lays_out { describe::layout(laid_out) } else { Vec::new() },
        usual_loses: fix.usual_loses,
        replan_loses: fix.replan_loses,
        ways_out: Vec::new(),
        evening,
    })
}

/// The round to stop after, if that is new.
fn last_round(cards: &Schedule, mishap: &Mishap) -> Result<Option<Round>, RepairError> {
    let asked = mishap.report("the last round", |incident| match incident {
        Incident::StopAfter(round) => Some(*round),
        _ => None,
    })?;
    let of_skip_mitchell = Round(u64::from(cards.tables()) - 1);
    let needed = (mishap.as_skip_mitchell && of_skip_mitchell.0 < cards.rounds())
        .then_some(of_skip_mitchell);
    Ok(asked.into_iter().chain(needed).min())
}

/// The evening with its switches to come chosen again, in the same manner, if that is fairer.
fn rebalanced(evening: Schedule) -> Result<Schedule, RepairError> {
    let is_simple = evening.conduct().hosts_switch_alone || whole_rounds(&evening).is_some();
    let again = switched(&evening, if is_simple { &Switching::Simple } else { &Switching::Best })?;
    Ok(if balance(&again)?.sd < balance(&evening)?.sd { again } else { evening })
}

/// The evening, remembering what the cards had wherever it differs from them.
fn with_replaced_rows(cards: &Schedule, evening: &Schedule) -> Result<Schedule, RepairError> {
    let rows = cards.grid().iter().zip(evening.grid());
    let replaced =
        rows.filter_map(|(old, new)| cards.replaced(old).or((old != new).then_some(old)));
    let mut draft = evening.to_draft();
    draft.conduct.progress.replaced = replaced.cloned().collect();
    Ok(draft.finish()?)
}

fn ways_out(cards: &Schedule, mishap: &Mishap, repair: &Repair) -> Vec<WayOut> {
    let lossless =
        |mishap: &Mishap| amend(cards, mishap, false).ok().filter(|way| way.lost_boards() == 0);
    let last = repair.evening.rounds();
    let cost = |way: &Repair| {
        let dropped = repair
            .evening
            .rows()
            .filter(|row| row.round.0 > way.evening.rounds() && row.both().is_some());
        dropped.map(|row| row.boards.count()).sum()
    };

    let mut sooner = mishap.clone();
    sooner.incidents.retain(|incident| !matches!(incident, Incident::StopAfter(_)));
    sooner.incidents.push(Incident::StopAfter(Round(last - 1)));
    let is_small = matches!(mishap.max_changes, Changes::UpTo(1..));
    let stop_early = lossless(&Mishap { max_changes: Changes::None, ..sooner.clone() })
        // With changes too it is no plain way, so it must save boards.
        .or_else(|| {
            is_small.then(|| lossless(&sooner))?.filter(|way| cost(way) < repair.lost_boards())
        })
        .map(|way| WayOut::StopEarly {
            after: Round(last - 1),
            changes: way.changes.len() as u64,
            cost: cost(&way),
        });

    let skipping = Mishap { as_skip_mitchell: true, max_changes: Changes::None, ..mishap.clone() };
    let skip_mitchell = lossless(&skipping).map(|way| WayOut::SkipMitchell {
        skip_after: Round(u64::from(cards.tables()) / 2),
        after: Round(way.evening.rounds()),
        cost: cost(&way),
    });
    skip_mitchell.into_iter().chain(stop_early).collect()
}
