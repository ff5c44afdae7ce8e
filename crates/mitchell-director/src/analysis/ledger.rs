//! The rules for a replay and a rematch.

use std::collections::BTreeMap;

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

    fn index(&self, pair: Pair, board: Board) -> usize {
        self.schedule.pair_index(pair) * self.schedule.last_board().0 as usize + board.0 as usize
            - 1
    }

    /// When a pair first played a board.
    pub(crate) fn seen(&self, pair: Pair, board: Board) -> Option<Round> {
        Some(Round(self.first_seen[self.index(pair, board)].into())).filter(|round| round.0 > 0)
    }

    /// Those of `boards` that it would be a replay for this pair to play.
    pub(crate) fn seen_of(&self, pair: Pair, boards: &BoardSet) -> BoardSet {
        boards.iter().filter(|&board| self.seen(pair, board).is_some()).collect()
    }

    /// Those of `boards` that neither pair of a row has seen.
    pub(crate) fn fresh(&self, row: &Row, boards: &BoardSet) -> BoardSet {
        row.pairs().fold(boards.clone(), |fresh, pair| fresh.without(&self.seen_of(pair, boards)))
    }

    /// Notes that the pairs of a row play these boards.
    pub(crate) fn record(&mut self, row: &Row, boards: &BoardSet) {
        for (pair, board) in row.pairs().flat_map(|pair| boards.iter().map(move |at| (pair, at))) {
            let at = self.index(pair, board);
            if self.first_seen[at] == 0 {
                self.first_seen[at] = row.round.0 as u8;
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
            let seen = played.iter().filter_map(|board| Some((ledger.seen(pair, board)?, board)));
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
