//! Where pairs and boards go between rounds.

use std::collections::BTreeMap;

use mitchell_core::{Board, Pair, Round, Side, Table};

use crate::schedule::Schedule;
use crate::schedule::board_set::BoardSet;
use crate::schedule::row::Row;

pub(super) struct Routes<'a> {
    pub(super) schedule: &'a Schedule,
    /// The rounds that have rows.
    pub(super) rounds: Vec<&'a [Row]>,
    /// The tables that anyone ever sits at.
    pub(super) tables: Vec<Table>,
    /// Each pair's rows, in order.
    evenings: BTreeMap<Pair, Vec<&'a Row>>,
    /// By copy and index, the rows that each set reaches, in order.
    journeys: BTreeMap<(u32, usize), Vec<&'a Row>>,
}

/// Where a pair goes at the end of a round. A side is that of the chairs, before any switch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PairMove {
    Stay,
    ChangeChairs(Side),
    To(Table, Side),
    Skip(Table, Side),
    SitOutUntil(Round, Table, Side),
    SitOutTheRest,
    GoHome,
}

/// Where boards go at the end of a round. Several tables share them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum BoardMove {
    Stay,
    To(Vec<Table>),
    Relay { rounds: u64, tables: Vec<Table> },
    Finished,
}

/// A set that waits for a later round.
pub(super) struct Resting<'a> {
    pub(super) boards: &'a BoardSet,
    pub(super) copy: u32,
    pub(super) until: Round,
    pub(super) tables: Vec<Table>,
}

/// One playing of a board.
pub(super) struct Score<'a> {
    pub(super) pairs: [Pair; 2],
    pub(super) row: &'a Row,
}

impl<'a> Routes<'a> {
    pub(super) fn new(schedule: &'a Schedule) -> Self {
        let rounds = schedule.each_round().filter(|rows| rows.iter().any(Row::is_occupied));
        let mut tables: Vec<_> = schedule.rows().map(|row| row.table).collect();
        tables.sort_unstable();
        tables.dedup();

        let mut evenings = BTreeMap::<_, Vec<_>>::new();
        let mut journeys = BTreeMap::<_, Vec<&Row>>::new();
        for row in schedule.rows() {
            row.pairs().for_each(|pair| evenings.entry(pair).or_default().push(row));
            for set in schedule.sets_of(&row.boards) {
                // Boards pass through a table where nobody plays, unless it would only borrow them.
                let plays_them = |other: &Row| {
                    other.copy == row.copy
                        && other.is_played()
                        && other.boards.overlaps(&schedule.sets()[set])
                };
                if row.is_played() || !schedule.round(row.round).iter().any(plays_them) {
                    journeys.entry((row.copy, set)).or_default().push(row);
                }
            }
        }
        Self { schedule, rounds: rounds.collect(), tables, evenings, journeys }
    }

    /// The rounds that are not over.
    pub(super) fn to_come(&self) -> &[&'a [Row]] {
        &self.rounds[self.rounds.partition_point(|rows| self.schedule.is_over(rows[0].round))..]
    }

    /// The round that follows, if the moves into it are still to be made.
    fn round_after(&self, round: Round) -> Option<Round> {
        let next = self.rounds.get(self.rounds.partition_point(|rows| rows[0].round <= round))?;
        Some(next[0].round).filter(|&next| !self.schedule.is_over(next))
    }

    /// Where a pair is in a round.
    pub(super) fn row_of(&self, pair: Pair, round: Round) -> Option<&'a Row> {
        next_stop(self.evenings.get(&pair)?, round).first().copied().filter(|at| at.round == round)
    }

    /// Where the pairs of a row go, if that is still to be done.
    pub(super) fn pairs_from(&self, row: &Row) -> Vec<(Pair, PairMove)> {
        let Some(round) = self.round_after(row.round) else { return Vec::new() };
        let schedule = self.schedule;
        let go = |pair| {
            let next = next_stop(&self.evenings[&pair], round).first();
            match next.and_then(|next| Some((next, chairs(next, pair)?))) {
                None if schedule.conduct().is_in_the_room(pair, round) => PairMove::SitOutTheRest,
                None => PairMove::GoHome,
                Some((next, side)) if next.round > round => {
                    PairMove::SitOutUntil(next.round, next.table, side)
                }
                Some((next, side)) if next.table == row.table => match chairs(row, pair) {
                    Some(before) if before == side => PairMove::Stay,
                    _ => PairMove::ChangeChairs(side),
                },
                Some((next, side))
                    if schedule.skips().contains(&row.round)
                        && next.owner(next.moving_side()) == Some(pair) =>
                {
                    PairMove::Skip(next.table, side)
                }
                Some((next, side)) => PairMove::To(next.table, side),
            }
        };
        row.pairs().map(|pair| (pair, go(pair))).collect()
    }

    /// Where the boards at a table go, if that is still to be done. Its sets may part.
    pub(super) fn boards_from(&self, row: &Row) -> Vec<(BoardSet, BoardMove)> {
        let Some(round) = self.round_after(row.round) else { return Vec::new() };
        let mut moves: Vec<(BoardSet, BoardMove)> = Vec::new();
        for (set, journey) in self.journeys_through(row) {
            let stop = next_stop(journey, round);
            let tables = stop.iter().map(|at| at.table).collect();
            let next = match stop.first().map(|at| at.round.0 - round.0) {
                None => BoardMove::Finished,
                Some(0) if tables == [row.table] => BoardMove::Stay,
                Some(0) => BoardMove::To(tables),
                Some(rounds) => BoardMove::Relay { rounds, tables },
            };
            let here = set.without(&set.without(&row.boards));
            match moves.iter_mut().find(|(_, same)| *same == next) {
                Some((boards, _)) => *boards = boards.with(&here),
                None => moves.push((here, next)),
            }
        }
        moves
    }

    /// Whether any of a row's boards are at no table in the round before, which is still to be played.
    pub(super) fn is_fed_by_a_relay(&self, row: &Row) -> bool {
        let earlier = self.to_come().iter().map(|rows| rows[0].round);
        earlier.take_while(|&round| round < row.round).last().is_some_and(|before| {
            self.journeys_through(row)
                .any(|(_, journey)| next_stop(journey, before)[0].round > before)
        })
    }

    /// Whether any boards are at a table, if only on their way to the next.
    pub(super) fn has_boards(&self, row: &Row) -> bool {
        self.journeys_through(row).next().is_some()
    }

    /// The sets that are at no table in a round, but are needed later.
    pub(super) fn resting(&self, round: Round) -> impl Iterator<Item = Resting<'a>> {
        self.journeys.iter().filter_map(move |(&(copy, set), journey)| {
            let stop = next_stop(journey, round);
            let until = stop.first().map(|at| at.round).filter(|&until| until > round)?;
            let tables = stop.iter().map(|at| at.table).collect();
            Some(Resting { boards: &self.schedule.sets()[set], copy, until, tables })
        })
    }

    /// The board that a table which shares plays first. Such tables start as far apart as they can.
    pub(super) fn first_board(&self, row: &Row) -> Option<Board> {
        let mut partners = self.schedule.sharing(row).peekable();
        partners.peek()?;
        let rows = self.schedule.round(row.round);
        let group = partners.chain([row.table]).map(|table| &rows[table.0 as usize - 1]);
        let mut group: Vec<_> = group.map(|row| (row.played(), row.table)).collect();
        // A table that leaves boards out has less choice, so it chooses first.
        group.sort_unstable_by_key(|(played, table)| (played.count(), *table));
        let own = group.iter().position(|&(_, table)| table == row.table)?;
        let mut taken = Vec::new();
        for (place, (played, _)) in group[..=own].iter().enumerate() {
            let mut boards: Vec<_> = played.iter().collect();
            let ahead = place * boards.len() / group.len();
            boards.rotate_left(ahead);
            taken.push(*boards.iter().find(|board| !taken.contains(*board)).or(boards.first())?);
        }
        taken.pop()
    }

    /// By board and copy, who plays it, in the order of North-South.
    pub(super) fn scores(&self) -> BTreeMap<(Board, u32), Vec<Score<'a>>> {
        let mut scores = BTreeMap::<_, Vec<_>>::new();
        for (row, pairs) in self.schedule.rows().filter_map(|row| Some((row, row.opponents()?))) {
            for board in row.played().iter() {
                scores.entry((board, row.copy)).or_default().push(Score { pairs, row });
            }
        }
        scores.values_mut().for_each(|scores| scores.sort_by_key(|score| score.pairs));
        scores
    }

    /// Whether the tables use more than one copy of the boards.
    pub(super) fn has_copies(&self) -> bool {
        self.journeys.last_key_value().is_some_and(|(&(copy, _), _)| copy > 0)
    }

    fn journeys_through(&self, row: &Row) -> impl Iterator<Item = (&'a BoardSet, &[&'a Row])> {
        self.schedule.sets_of(&row.boards).into_iter().filter_map(move |set| {
            let journey = self.journeys.get(&(row.copy, set))?;
            let is_here = next_stop(journey, row.round).contains(&row);
            is_here.then_some((&self.schedule.sets()[set], &journey[..]))
        })
    }
}

/// The rows of the first round from `round` on that has any.
fn next_stop<'j, 'a>(rows: &'j [&'a Row], round: Round) -> &'j [&'a Row] {
    let later = &rows[rows.partition_point(|row| row.round < round)..];
    later.chunk_by(|a, b| a.round == b.round).next().unwrap_or_default()
}

/// Where a pair sits down: a switch turns the arrow, and not the players.
fn chairs(row: &Row, pair: Pair) -> Option<Side> {
    row.side_of(pair).map(|side| if row.switched { side.opposite() } else { side })
}
