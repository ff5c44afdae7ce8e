//! The rules for a replay and a rematch.

use std::collections::BTreeMap;
use std::ops::Range;

use mitchell_core::{Board, Pair, Round};

use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::row::Row;

/// When each pair first saw each board, in the rows recorded so far.
#[derive(Clone)]
pub(crate) struct Ledger<'a> {
    schedule: &'a Schedule,
    /// By pair and board: a round, or 0.
    first_seen: Vec<u8>,
}

impl<'a> Ledger<'a> {
    /// Nothing seen yet, of the schedule's pairs and boards.
    pub(crate) fn new(schedule: &'a Schedule) -> Self {
        let size = schedule.pairs().len() * schedule.last_board().0 as usize;
        Self { schedule, first_seen: vec![0; size] }
    }

    /// Everything that is played in the rounds that are over.
    pub(crate) fn so_far(schedule: &'a Schedule) -> Self {
        let mut ledger = Self::new(schedule);
        let past = schedule.plays().take_while(|row| schedule.is_over(row.round));
        past.for_each(|row| ledger.record(row, &row.played()));
        ledger
    }

    /// Where a pair's boards are in `first_seen`.
    fn boards_of(&self, pair: Pair) -> Range<usize> {
        let boards = self.schedule.last_board().0 as usize;
        let start = self.schedule.pair_index(pair) * boards;
        start..start + boards
    }

    /// Those of `boards` that it would be a replay for a pair to play, and when it first played each.
    pub(crate) fn seen(
        &self,
        pair: Pair,
        boards: &BoardSet,
    ) -> impl Iterator<Item = (Round, Board)> {
        let rounds = &self.first_seen[self.boards_of(pair)];
        let dated = boards.iter().map(|board| (Round(rounds[board.0 as usize - 1].into()), board));
        dated.filter(|(round, _)| round.0 > 0)
    }

    /// The same, without the rounds.
    pub(crate) fn seen_of(&self, pair: Pair, boards: &BoardSet) -> BoardSet {
        self.seen(pair, boards).map(|(_, board)| board).collect()
    }

    /// Those of `boards` that neither pair of a row has seen.
    pub(crate) fn fresh(&self, row: &Row, boards: &BoardSet) -> BoardSet {
        row.pairs().fold(boards.clone(), |fresh, pair| fresh.without(&self.seen_of(pair, boards)))
    }

    /// Notes that the pairs of a row play these boards.
    pub(crate) fn record(&mut self, row: &Row, boards: &BoardSet) {
        for pair in row.pairs() {
            let own = self.boards_of(pair);
            for run in boards.runs() {
                let rounds = &mut self.first_seen[own.clone()]
                    [run.first().0 as usize - 1..run.last().0 as usize];
                rounds
                    .iter_mut()
                    .filter(|round| **round == 0)
                    .for_each(|round| *round = row.round.0 as u8);
            }
        }
    }
}

/// Each time that a pair plays boards from an earlier round again: the row, the pair, that round and
/// the boards. They come in playing order.
pub(crate) fn replays(schedule: &Schedule) -> Vec<(&Row, Pair, Round, BoardSet)> {
    let (mut ledger, mut replays) = (Ledger::new(schedule), Vec::new());
    for row in schedule.plays() {
        let played = row.played();
        for pair in row.pairs() {
            let seen = ledger.seen(pair, &played);
            let mut seen: Vec<_> = seen.filter(|&(first, _)| first < row.round).collect();
            seen.sort_unstable();
            replays.extend(seen.chunk_by(|a, b| a.0 == b.0).map(|same| {
                (row, pair, same[0].0, same.iter().map(|&(_, board)| board).collect())
            }));
        }
        ledger.record(row, &played);
    }
    replays
}

/// Every two pairs who sit down together more than once, the lower first, and their rows.
pub(crate) fn rematches<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
) -> BTreeMap<[Pair; 2], Vec<&'a Row>> {
    let mut meetings = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        if let Some([a, b]) = row.both() {
            meetings.entry([a.min(b), a.max(b)]).or_default().push(row);
        }
    }
    meetings.retain(|_, rows| rows.len() > 1);
    meetings
}
