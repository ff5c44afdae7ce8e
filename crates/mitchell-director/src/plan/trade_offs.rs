//! A plan's good and bad points, as sentences.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::wishes::Wishes;
use crate::analysis::balance::Balance;
use crate::analysis::findings::FLOOR_PERCENT;
use crate::edit::phantom::Phantom;
use crate::schedule::Schedule;
use crate::setup::{Setup, explain};
use crate::words::{self, capitalised, counted, named};

/// More tables than this are counted, not named.
const FEW_TABLES: usize = 6;

pub(super) fn trade_offs(
    candidate: &Candidate,
    setup: &Setup,
    schedule: &Schedule,
    wishes: &Wishes,
    balance: Option<Balance>,
) -> Vec<String> {
    let sit_out = format!("so each round one pair sits out {}", counted(candidate.size, "board"));
    let half_table = setup.phantom.map(|phantom| match phantom {
        Phantom::Seat(seat)
            if schedule.host(seat.table) == schedule.phantoms().first().copied() =>
        {
            format!("Half table: nobody sits at {seat}, {sit_out}.")
        }
        Phantom::Seat(seat) => format!("Half table: nobody starts at {seat}, {sit_out}."),
        _ => format!("Half table: there is no pair {phantom}, {sit_out}."),
    });
    let rover = schedule.rovers().first().map(|&pair| capitalised(named(pair)));
    let meetings = candidate.rounds / candidate.opponents();
    let skip = schedule.skips().first();
    let circuits = explain::circuits(schedule).len();

    let sentences = [
        Some(coverage(candidate, schedule, wishes)),
        (meetings == 2).then(|| "Every two pairs meet twice.".to_owned()),
        half_table,
        rover.map(|rover| format!("{rover} roves, {sit_out}.")),
        stationary(schedule, wishes),
        candidate.family.rules().remark.map(str::to_owned),
        skip.map(|round| format!("East-West skip a table after round {round}.")),
        (circuits > 1).then(|| {
            format!("The boards go round in {circuits} circuits, each with its own copy.")
        }),
        Some(sharing(schedule)),
        balance.map(|balance| fairness(schedule, balance)),
    ];
    sentences.into_iter().flatten().collect()
}

/// How many of the boards, and how many opponents, a pair meets.
pub(super) fn coverage(candidate: &Candidate, schedule: &Schedule, wishes: &Wishes) -> String {
    let (played, in_play) = (candidate.boards(), candidate.outline.sets * candidate.size);
    let boards = match 100 * played / in_play {
        100 => format!("all {in_play} boards"),
        share @ FLOOR_PERCENT.. => format!("{played} of the {in_play} boards ({share}%)"),
        share => format!(
            "{played} of the {in_play} boards ({share}%, under the usual floor of {FLOOR_PERCENT}%)"
        ),
    };
    let mut met = vec![BTreeSet::new(); schedule.pairs().len()];
    for [a, b] in schedule.plays().filter_map(|row| row.opponents()) {
        met[schedule.pair_index(a)].insert(b);
        met[schedule.pair_index(b)].insert(a);
    }
    let counts = met.iter().map(|opponents| opponents.len() as u64);
    let (fewest, most) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
    let at_least = match most - fewest {
        0 => String::new(),
        1 => format!("{fewest} or "),
        _ => format!("{fewest} to "),
    };
    let who = if wishes.pairs % 2 == 1 { "Sit-outs aside, pairs" } else { "Pairs" };
    format!("{who} play {boards}, against {at_least}{}.", counted(most, "opponent"))
}

/// Who stays seated, if that was asked or is not plain from the family.
fn stationary(schedule: &Schedule, wishes: &Wishes) -> Option<String> {
    if schedule.conduct().hosts_switch_alone {
        return explain::stationary(schedule).or(Some("Every pair moves.".to_owned()));
    }
    let tables = words::tables(schedule.stationary().map(|(_, table)| table));
    let proviso = match schedule.rovers() {
        [] => "",
        _ => ", but may have to give their seats to the rover for a round",
    };
    (wishes.stationary > 0)
        .then(|| format!("The pairs who start North-South at {tables} stay there{proviso}."))
}

pub(super) fn sharing(schedule: &Schedule) -> String {
    let counts = schedule
        .each_round()
        .map(|rows| rows.iter().filter(|row| schedule.sharing(row).next().is_some()).count());
    let counts: BTreeSet<_> = counts.collect();
    match counts.last() {
        Some(most) if *most > FEW_TABLES && counts.len() == 1 => {
            format!("In every round, {most} tables share boards.")
        }
        Some(most) if *most > FEW_TABLES => format!("Up to {most} tables share boards in a round."),
        _ => explain::sharing(schedule).unwrap_or("No tables share boards.".to_owned()),
    }
}

/// The switches of a single ranking, and how fair they make it.
pub(super) fn fairness(schedule: &Schedule, Balance { qf, .. }: Balance) -> String {
    let switches = explain::switches(schedule)
        .map_or("No arrow switch".to_owned(), |switches| format!("Arrow switch {switches}"));
    format!("{switches}: balance (Qf) {qf:.0} out of 100.")
}
