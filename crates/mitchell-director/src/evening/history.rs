//! The rounds that are over, as they really went.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Board, Boards, LookupError, Pair, Round, Side, Table};

use super::{Incident, Mishap, Rematch, RepairError, Replay};
use crate::procession::Procession;
use crate::row::opponents;
use crate::{Play, Row, Schedule};

pub(super) struct History<'a> {
    pub(super) schedule: &'a Schedule,
    pub(super) sets: &'a [Boards],
    /// By set and pair, a bit for each board of the set that the pair has played.
    pub(super) seen: Vec<Vec<u64>>,
    pub(super) replays: Vec<Replay>,
    met: BTreeSet<[Pair; 2]>,
}

/// The skips that have been made, and those that are still due.
pub(super) fn skips(
    mishap: &Mishap,
    procession: Option<&Procession>,
) -> Result<(Vec<Round>, Vec<Round>), RepairError> {
    let reported: BTreeSet<_> = mishap.reported_skips().collect();
    if reported.is_empty() {
        return Ok(procession
            .iter()
            .flat_map(|procession| &procession.skips)
            .partition(|&&skip| skip < mishap.after));
    } else if procession.is_none() {
        return Err(RepairError::NoProcession);
    } else if reported.contains(&None) && reported.len() > 1 {
        return Err(RepairError::SkipContradicts);
    }
    let made = reported.into_iter().flatten().map(|round| finished(round, mishap.after));
    Ok((made.collect::<Result<_, _>>()?, Vec::new()))
}

fn finished(round: Round, after: Round) -> Result<Round, RepairError> {
    match round {
        Round(0) => Err(LookupError::Round(round, after).into()),
        _ if round > after => Err(RepairError::NotOver(round, after)),
        _ => Ok(round),
    }
}

impl<'a> History<'a> {
    /// `grid` is the schedule's, with the skips that were really made.
    pub(super) fn new(
        schedule: &'a Schedule,
        sets: &'a [Boards],
        grid: &[Row],
        mishap: &Mishap,
    ) -> Result<Self, RepairError> {
        let tables = schedule.tables() as usize;
        let mut grid = grid[..mishap.after.0 as usize * tables].to_vec();
        let index = |round, table| {
            let index = schedule.index(round, table)?;
            finished(round, mishap.after).map(|_| index)
        };

        for incident in &mishap.incidents {
            if let Incident::Seated(round, table, pair) = *incident {
                let at = index(round, table)?;
                seat(
                    &mut grid[at - at % tables..][..tables],
                    at % tables,
                    schedule.identify(pair)?,
                );
            }
        }
        let mut played = BTreeMap::new();
        for incident in &mishap.incidents {
            if let Incident::Played(round, table, ref boards) = *incident {
                let (at, boards) =
                    (index(round, table)?, BTreeSet::from_iter(boards.iter().copied()));
                if grid[at].pairs().count() < 2 {
                    return Err(RepairError::SitOut(round, table));
                } else if played.insert(at, boards.clone()).is_some_and(|other| other != boards) {
                    return Err(RepairError::PlayedTwice(round, table));
                }
            }
        }

        let seen = vec![vec![0; schedule.pairs.len()]; sets.len()];
        let mut history = Self { schedule, sets, seen, replays: Vec::new(), met: BTreeSet::new() };
        for (at, row) in grid.iter().enumerate() {
            let (Some(table), Some(ns), Some(ew)) = (row.table, row.north_south, row.east_west)
            else {
                continue;
            };
            let boards = played
                .remove(&at)
                .unwrap_or_else(|| row.boards.into_iter().flat_map(Boards::iter).collect());
            history.met.insert(opponents([ns, ew]));
            for pair in [ns, ew] {
                history.record(row.round, table, pair, &boards)?;
            }
        }
        Ok(history)
    }

    fn record(
        &mut self,
        round: Round,
        table: Table,
        pair: Pair,
        boards: &BTreeSet<Board>,
    ) -> Result<(), RepairError> {
        let (number, mut again) = (self.schedule.pair_index(pair), Vec::new());
        for &board in boards {
            let Some(set) = self.sets.iter().position(|set| set.contains(board)) else {
                self.schedule.check_board(board)?;
                return Err(RepairError::NotInPlay(board));
            };
            let (seen, bit) =
                (&mut self.seen[set][number], 1 << (board.0 - self.sets[set].first().0));
            again.extend((*seen & bit != 0).then_some(board));
            *seen |= bit;
        }
        self.replays.extend((!again.is_empty()).then_some(Replay {
            round,
            table,
            pair,
            boards: again,
        }));
        Ok(())
    }

    /// The meetings in the rows to come of pairs who have met by then.
    pub(super) fn rematches(&self, rows: &[Row]) -> impl Iterator<Item = Rematch> {
        rematches(self.met.clone(), rows)
    }
}

/// The meetings in `rows` of pairs who have `met`, or who meet in an earlier row.
pub(super) fn rematches(
    mut met: BTreeSet<[Pair; 2]>,
    rows: &[Row],
) -> impl Iterator<Item = Rematch> {
    let again =
        rows.iter().filter_map(Row::play).filter(move |play| !met.insert(opponents(play.pairs)));
    again.map(|Play { round, table, pairs, .. }| Rematch { round, table, pairs })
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
    let displaced = round[to].seat_mut(side).replace(pair);
    if let Some((at, side)) = own {
        *round[at].seat_mut(side) = displaced;
    }
}
