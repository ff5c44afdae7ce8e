//! A plan's good and bad points, as sentences.

use mitchell_core::Family;

use super::candidate::Candidate;
use crate::check::{FLOOR_PERCENT, rematches};
use crate::prose::{capitalised, counted, list, named};
use crate::{Balance, Schedule};

pub(super) fn trade_offs(
    candidate: &Candidate,
    schedule: &Schedule,
    copies: u32,

    balance: Option<Balance>,
) -> Vec<String> {
    let &Candidate { movement, sets_in_play, shares, .. } = candidate;
    let (rounds, size) = (movement.rounds(), u64::from(movement.boards_per_round()));
    let (played, in_play) = (rounds * size, sets_in_play * size);
    let opponents = counted(rounds, "opponent");
    let coverage = match 100 * played / in_play {
        100 => format!("all {in_play} boards"),
        share @ FLOOR_PERCENT.. => format!("{played} of the {in_play} boards ({share}%)"),
        share => format!(
            "{played} of the {in_play} boards ({share}%, under the usual floor of {FLOOR_PERCENT}%)"
        ),
    };
    let sit_out = format!("so each round one pair sits out {}", counted(size, "board"));
    let phantom = candidate.setup.settings.phantom;
    let who = if phantom.is_some() || schedule.rover.is_some() {
        "Sit-outs aside, pairs"
    } else {
        "Pairs"
    };
    let rematches = rematches(schedule.plays());
    let quirk = match movement.family() {
        Family::DoubleWeave => {
            Some("Half the pairs move up and half move down, so the table cards matter.".into())
        }
        Family::Web => Some(format!(
            "The boards go round in {} circuits, each with its own copy.",
            schedule.circuits.len()
        )),
        Family::Hesitation => {
            Some(format!("Moving pairs play both ways at table {}.", u64::from(movement.tables())))
        }
        _ => None,
    };
    let sharing = match shares {
        0 => "No tables share boards.".to_owned(),
        _ if shares % rounds == 0 => {
            format!("In every round, {} tables share boards.", shares / rounds)
        }
        _ => format!("Tables share boards {} in all.", counted(shares.div_ceil(2), "time")),
    };
    let has_spare = shares > 0 && copies as usize > schedule.circuits.len();
    let switches = schedule
        .switches()
        .map_or("No arrow switch".to_owned(), |switches| format!("Arrow switch {switches}"));

    let sentences = [
        Some(format!("{who} play {coverage}, against {opponents}.")),
        phantom.map(|seat| format!("Half table: nobody sits at {seat}, {sit_out}.")),
        schedule.rover.map(|pair| format!("{} roves, {sit_out}.", capitalised(named(pair)))),
        (!rematches.is_empty()).then(|| format!("Rematch: {}.", list(rematches))),
        quirk,
        movement.skip_after().map(|round| format!("East-West skip a table after round {round}.")),
        Some(sharing),
        has_spare.then(|| "Where the cards say to share, a spare copy can serve one table.".into()),
        balance.map(|Balance { qf, .. }| format!("{switches}: balance (Qf) {qf:.0} out of 100.")),
    ];
    sentences.into_iter().flatten().collect()
}
