//! One winner or two.

use std::collections::BTreeSet;

use mitchell_core::{Numbering, Pair, SettingsError, Side};

use super::before_play;
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::schedule::draft::Draft;
use crate::schedule::row::Row;
use crate::setup_error::SetupError;

pub(crate) fn renumbered(
    schedule: &Schedule,
    numbering: Numbering,
) -> Result<Schedule, SetupError> {
    let draft = match (numbering, schedule.winners()) {
        (Numbering::TwoWinners, Winners::Two)
        | (Numbering::OneWinner { ew_offset: None }, Winners::One) => return Ok(schedule.clone()),
        (Numbering::TwoWinners, Winners::One) => two_fields(schedule)?,
        (Numbering::OneWinner { ew_offset }, _) => one_field(schedule, ew_offset.map(u64::from))?,
    };
    Ok(draft.finish()?)
}

/// The pairs keep their numbers, and the switches go.
fn two_fields(schedule: &Schedule) -> Result<Draft, SetupError> {
    let mut draft = before_play(schedule, "the winners")?;
    draft.grid.iter_mut().filter(|row| row.switched).for_each(Row::switch);
    let [north_south, east_west] = Side::BOTH.map(|side| {
        let pairs = draft.grid.iter().flat_map(|row| [row.seat(side), row.owner(side)]);
        pairs.flatten().collect::<BTreeSet<_>>()
    });
    if draft.conduct.mixed || !north_south.is_disjoint(&east_west) {
        return Err(SetupError::BothDirections);
    }
    let side = |pair| if east_west.contains(&pair) { Side::EastWest } else { Side::NorthSouth };
    rename(&mut draft, Winners::Two, |pair| Pair { field: Some(side(pair)), ..pair });
    Ok(draft)
}

/// East-West add `offset`: by default the number of tables, or the highest North-South number if that
/// is more. Where no two pairs have one number, the default is to keep them.
fn one_field(schedule: &Schedule, offset: Option<u64>) -> Result<Draft, SetupError> {
    let mut draft = before_play(schedule, "the pairs' numbers")?;
    let starts =
        || schedule.opening().iter().filter_map(|row| Some((row.owner(Side::EastWest)?, row)));
    let is_east_west = |pair: Pair| match pair.field {
        Some(side) => side == Side::EastWest,
        None => starts().any(|(starter, _)| starter == pair),
    };
    let everyone = || schedule.pairs().iter().chain(schedule.phantoms()).copied();
    let [others, movers] = [false, true].map(|wanted| {
        let pairs = everyone().filter(|&pair| is_east_west(pair) == wanted);
        pairs.map(|pair| pair.number).collect::<BTreeSet<_>>()
    });

    let leads = starts().map(|(pair, row)| pair.number.checked_sub(row.table.0));
    let lead = match (&leads.collect::<Vec<_>>()[..], others.is_disjoint(&movers)) {
        (&[Some(lead), ref rest @ ..], true)
            if rest.iter().all(|&other| other == Some(lead))
                && movers.first().is_some_and(|&lowest| lowest > lead) =>
        {
            lead
        }
        _ if schedule.has_one_winner() => return Err(SetupError::NoOffset),
        _ => 0,
    };
    let least = others.last().copied().unwrap_or(0);
    let offset = match offset {
        None if others.is_disjoint(&movers) => lead,
        None => least.max(schedule.tables().into()),
        Some(offset) if offset < least => return Err(SettingsError::Offset(offset, least).into()),
        Some(offset) => offset,
    };
    rename(&mut draft, Winners::One, |pair| {
        let moved = || pair.number.saturating_sub(lead) + offset;
        Pair { field: None, number: if is_east_west(pair) { moved() } else { pair.number } }
    });
    Ok(draft)
}

fn rename(draft: &mut Draft, winners: Winners, renamed: impl Fn(Pair) -> Pair) {
    draft.grid.iter_mut().for_each(|row| row.rename(|pair, _| renamed(pair)));
    draft.conduct.pairs_mut().for_each(|pair| *pair = renamed(*pair));
    draft.conduct.winners = winners;
}

/// The lowest number that nobody has, above the lowest that somebody has, among the pairs of a field.
pub(crate) fn next_free(schedule: &Schedule, side: Side) -> Pair {
    let field = (!schedule.has_one_winner()).then_some(side);
    let owners = schedule.grid().iter().flat_map(Row::owners);
    let everyone = owners.chain(schedule.pairs().iter().chain(schedule.phantoms()).copied());
    let taken: BTreeSet<_> =
        everyone.filter(|pair| pair.field == field).map(|at| at.number).collect();
    let number = taken.iter().map(|number| number + 1).find(|next| !taken.contains(next));
    Pair { field, number: number.unwrap_or(1) }
}
