//! Rewrites the rounds that are over as they really went.

use std::collections::BTreeMap;

use mitchell_core::{LookupError, Pair, Round, Side, Table};

use super::mishap::{Incident, Mishap, RepairError};
use crate::family::Family;
use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::Relay;
use crate::schedule::draft::Draft;
use crate::schedule::row::Row;

/// The schedule with the mishap's rounds over, and its mistakes in them.
pub(super) fn record(schedule: &Schedule, mishap: &Mishap) -> Result<Schedule, RepairError> {
    let mut draft = schedule.to_draft();
    draft.conduct.progress.rounds_over = mishap.after.0;
    record_skips(schedule, mishap, &mut draft)?;
    record_relay(schedule, mishap, &mut draft)?;

    let index = |round, table| {
        let index = schedule.index(round, table)?;
        finished(round, mishap.after).map(|_| index)
    };
    for incident in &mishap.incidents {
        if let Incident::Seated(round, table, pair) = *incident {
            let (at, pair) = (index(round, table)?, schedule.identify(pair)?);
            if !schedule.conduct().is_in_the_room(pair, round) {
                return Err(RepairError::NotThere(pair, round));
            }
            let tables = draft.tables;
            seat(&mut draft.grid[at - at % tables..][..tables], at % tables, pair);
        }
    }

    let mut played = BTreeMap::new();
    for incident in &mishap.incidents {
        let Incident::Played(round, table, ref boards) = *incident else { continue };
        let row = &mut draft.grid[index(round, table)?];
        for &board in boards {
            schedule.check_board(board)?;
            if !schedule.sets().iter().any(|set| set.contains(board)) {
                return Err(RepairError::NotInPlay(board));
            }
        }
        let boards: BoardSet = boards.iter().copied().collect();
        if row.both().is_none() {
            return Err(RepairError::SitOut(round, table));
        } else if played.insert((round, table), boards.clone()).is_some_and(|other| other != boards)
        {
            return Err(RepairError::PlayedTwice(round, table));
        }
        (row.boards, row.omit) = (boards, BoardSet::new());
    }
    Ok(draft.finish()?)
}

fn finished(round: Round, after: Round) -> Result<Round, RepairError> {
    match round {
        Round(0) => Err(LookupError::Round(round, after).into()),
        _ if round > after => Err(RepairError::NotOver(round, after)),
        _ => Ok(round),
    }
}

fn record_skips(
    schedule: &Schedule,
    mishap: &Mishap,
    draft: &mut Draft,
) -> Result<(), RepairError> {
    let reported = mishap.reports(|incident| match incident {
        Incident::SkippedAfter(round) => Some(*round),
        _ => None,
    });
    match reported[..] {
        [] => return Ok(()),
        _ if schedule.conduct().skips.is_none() => return Err(RepairError::NoProcession),
        [None, _, ..] => return Err(RepairError::Contradiction("whether East-West skipped")),
        _ => {}
    }
    let made = reported.into_iter().flatten().map(|round| finished(round, mishap.after));
    let mut made = made.collect::<Result<Vec<_>, _>>()?;

    let closed = Round(schedule.rounds_over());
    let known = schedule.conduct().progress.reported_skips.as_deref().unwrap_or_default();
    let (earlier, since): (Vec<Round>, Vec<Round>) =
        schedule.skips().iter().partition(|&skip| *skip < closed || known.contains(skip));
    let corrects_all = made.first().map_or(since.is_empty(), |&first| first < closed);
    let stands = |skip: &Round| !corrects_all && (known.contains(skip) || !since.is_empty());
    made.extend(earlier.into_iter().filter(stands));
    draft.set_skips(made);
    draft.conduct.progress.reported_skips = draft.conduct.skips.clone();
    Ok(())
}

/// Where the relay really stood, if that is reported.
pub(super) fn reported_relay(mishap: &Mishap) -> Result<Option<Option<Table>>, RepairError> {
    mishap.report("the relay", |incident| match incident {
        Incident::Relay(table) => Some(*table),
        _ => None,
    })
}

fn record_relay(
    schedule: &Schedule,
    mishap: &Mishap,
    draft: &mut Draft,
) -> Result<(), RepairError> {
    let (reported, tables) = (reported_relay(mishap)?, u64::from(schedule.tables()));
    let conduct = schedule.conduct();
    let laid_out = conduct.progress.laid_out_after;
    if mishap.as_skip_mitchell
        && (reported != Some(None) || laid_out > 0 || mishap.after.0 > tables / 2)
    {
        return Err(RepairError::NoSkipMitchell);
    }
    let Some(real) = reported else { return Ok(()) };
    let due = match conduct.relays[..] {
        [Relay { after, sets: 1 }]
            if conduct.skips.is_some() && conduct.sets.len() as u64 == tables =>
        {
            after
        }
        _ => return Err(RepairError::NoRelay),
    };
    real.map(|table| schedule.index(Round(1), table)).transpose()?;
    if mishap.after.0 == laid_out {
        return Err(RepairError::JustLaidOut);
    }

    // Each table above the relay has the next set. What has been amended before is known better.
    let last = if mishap.as_skip_mitchell { schedule.rounds() } else { mishap.after.0 };
    for (row, card) in draft.grid.iter_mut().zip(schedule.first_cards()) {
        if (laid_out + 1..=last).contains(&row.round.0)
            && row.boards == card.boards
            && let Ok(set) = conduct.sets.binary_search(&row.boards)
        {
            let above =
                |relay: Option<Table>| usize::from(relay.is_some_and(|after| row.table > after));
            let set =
                (set + conduct.sets.len() + above(real) - above(Some(due))) % conduct.sets.len();
            if row.boards != conduct.sets[set] {
                (row.boards, row.omit) = (conduct.sets[set].clone(), BoardSet::new());
            }
        }
    }
    draft.conduct.progress.laid_out_after = mishap.after.0;
    if mishap.as_skip_mitchell {
        draft.conduct.relays.clear();
        draft.set_skips(
            [draft.conduct.skips.as_deref().unwrap_or_default(), &[Round(tables / 2)]].concat(),
        );
        if draft.name == Family::ShareRelay.title(schedule.tables()) {
            draft.name = Family::Mitchell.title(schedule.tables());
        }
    }
    Ok(())
}

/// Moves `pair` to the table at index `to`, and whoever was due there to the pair's own seat.
fn seat(round: &mut [Row], to: usize, pair: Pair) {
    let own = round.iter().enumerate().find_map(|(at, row)| Some((at, row.side_of(pair)?)));
    let (switched, side) = own
        .map_or((false, pair.field.unwrap_or(Side::NorthSouth)), |(at, side)| {
            (round[at].switched, side)
        });
    // A moving pair takes a moving pair's place, whichever way the arrows point.
    let side = if switched == round[to].switched { side } else { side.opposite() };
    let displaced = round[to].seat(side);
    round[to].put(side, Some(pair));
    if let Some((at, side)) = own {
        round[at].put(side, displaced);
    }
}
