//! The one door into a [`Schedule`], for generators, edits and stored files alike.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Board, LookupError, Pair, Round, Side, Table};

use super::Schedule;
use super::board_set::BoardSet;
use super::conduct::{Conduct, Winners};
use super::limits::{Limit, MAX_PAIR_NUMBER, TooLarge};
use super::row::Row;
use crate::words::one_line;

/// Why rows make no [`Schedule`].
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ScheduleError {
    /// They are past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// No row has two pairs and their boards.
    #[error("no row has two pairs and their boards")]
    NothingPlayed,
    /// Two rows for one table in one round have different pairs, or a board in common.
    #[error("round {round}, table {table} is given twice")]
    Twice {
        /// The round.
        round: Round,
        /// The table.
        table: Table,
    },
    /// One row is wrong.
    #[error("round {round}, table {table}: {cause}")]
    Row {
        /// Its round.
        round: Round,
        /// Its table.
        table: Table,
        /// What is wrong.
        cause: &'static str,
    },
    /// What is said about the running of the movement does not fit its rows.
    #[error("the {0} do not fit the rows")]
    Conduct(&'static str),
}

/// A schedule in the making.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) tables: usize,
    /// Every table of every round, by round and then table.
    pub(crate) grid: Vec<Row>,
    pub(crate) conduct: Conduct,
}

impl Draft {
    /// Puts each row in its place. Rows for one round, table and pairs add up.
    pub(crate) fn gather(
        name: &str,
        rows: impl IntoIterator<Item = Row>,
        (fewest_rounds, fewest_tables): (u64, u64),
    ) -> Result<Self, ScheduleError> {
        Limit::Rounds.check(fewest_rounds)?;
        Limit::Tables.check(fewest_tables)?;
        let mut given = BTreeMap::<_, Row>::new();
        for row in rows {
            check_size(&row)?;
            let Row { round, table, .. } = row;
            if let Some(earlier) = given.get_mut(&(round, table)) {
                if earlier.seats() != row.seats() || earlier.boards.overlaps(&row.boards) {
                    return Err(ScheduleError::Twice { round, table });
                }
                earlier.boards = earlier.boards.with(&row.boards);
                earlier.omit = earlier.omit.with(&row.omit);
                check_size(earlier)?;
            } else {
                given.insert((round, table), row);
            }
        }
        let rounds = given.keys().map(|place| place.0.0).fold(fewest_rounds, u64::max);
        let tables = given.keys().map(|place| place.1.0).fold(fewest_tables, u64::max);
        if rounds == 0 || tables == 0 {
            return Err(ScheduleError::NothingPlayed);
        }
        let places = (1..=rounds).flat_map(|round| (1..=tables).map(move |table| (round, table)));
        let grid = places.map(|(round, table)| {
            let empty = || Row::new(Round(round), Table(table), [None; 2], BoardSet::new());
            given.remove(&(Round(round), Table(table))).unwrap_or_else(empty)
        });
        let (name, tables) = (name.to_owned(), tables as usize);
        Ok(Self { name, tables, grid: grid.collect(), conduct: Conduct::default() })
    }

    pub(crate) fn rounds(&self) -> u64 {
        (self.grid.len() / self.tables) as u64
    }

    /// Where a round and table are in the grid.
    pub(crate) fn index(&self, round: Round, table: Table) -> Result<usize, LookupError> {
        let tables = self.tables as u64;
        if !(1..=self.rounds()).contains(&round.0) {
            Err(LookupError::Round(round, Round(self.rounds())))
        } else if !(1..=tables).contains(&table.0) {
            Err(LookupError::Table(table, Table(tables)))
        } else {
            Ok(((round.0 - 1) * tables + table.0 - 1) as usize)
        }
    }

    /// Gives the pairs of the rows, of which only the numbers count, the fields that `winners` needs.
    pub(crate) fn number_for(&mut self, winners: Winners) {
        self.conduct.winners = winners;
        let field = |side| (winners == Winners::Two).then_some(side);
        for row in &mut self.grid {
            row.rename(|pair, side| Pair { field: field(side), ..pair });
        }
    }

    pub(crate) fn each_round_mut(&mut self) -> std::slice::ChunksMut<'_, Row> {
        self.grid.chunks_mut(self.tables)
    }

    /// The rows of the rounds that are not over.
    pub(crate) fn open_rows(&mut self) -> &mut [Row] {
        &mut self.grid[self.conduct.progress.rounds_over as usize * self.tables..]
    }

    /// Checks everything that the rest of the library relies on.
    pub(crate) fn finish(mut self) -> Result<Schedule, ScheduleError> {
        self.name = one_line(&self.name);
        let Conduct { moves, calls, .. } = &mut self.conduct;
        let sentences = moves.iter_mut().chain(calls.iter_mut().map(|call| &mut call.words));
        sentences.for_each(|sentence| *sentence = one_line(sentence));
        for row in self.grid.iter_mut().filter(|row| row.both().is_none()) {
            row.omit = BoardSet::new();
        }
        self.check_conduct()?;

        let Conduct { sets, rovers, progress, .. } = &self.conduct;
        let set_of = index_boards(sets)?;
        for row in self.grid.iter().chain(&progress.replaced) {
            self.check_row(row, &set_of)?;
        }
        let seated = self.grid.iter().flat_map(Row::pairs);
        let pairs: BTreeSet<Pair> = seated.chain(rovers.iter().copied()).collect();
        Limit::Pairs.check(pairs.len() as u64)?;
        Ok(Schedule { draft: self, pairs: pairs.into_iter().collect(), set_of })
    }

    fn check_conduct(&mut self) -> Result<(), ScheduleError> {
        let (rounds, tables) = (self.rounds(), self.tables as u64);
        let has_fields = self.conduct.winners == Winners::Two;
        let pairs: Vec<_> = self.conduct.pairs_mut().map(|pair| *pair).collect();
        let Conduct { hosts, pivots, skips, relays, copies, fewest_copies, progress, .. } =
            &self.conduct;
        let skips = skips.as_deref().unwrap_or_default();
        let is_table = |table: Table| (1..=tables).contains(&table.0);
        let is_place = |row: &Row| is_table(row.table) && (1..=rounds).contains(&row.round.0);
        let comings = || progress.arrivals.iter().chain(&progress.departures);
        let checks = [
            ("stationary pairs", hosts.len() == self.tables),
            ("pairs", pairs.len() as u64 <= 4 * Limit::Pairs.most()),
            (
                "pairs",
                pairs.iter().all(|pair| is_pair(*pair) && pair.field.is_some() == has_fields),
            ),
            ("pivots", pivots.iter().copied().all(is_table)),
            ("skips", skips.is_sorted_by(|a, b| a < b)),
            ("skips", skips.iter().all(|skip| (1..rounds).contains(&skip.0))),
            ("relays", relays.iter().all(|relay| is_table(relay.after))),
            ("copies", (1..=*copies).contains(fewest_copies)),
            ("finished rounds", progress.laid_out_after <= progress.rounds_over),
            ("finished rounds", progress.rounds_over <= rounds),
            ("finished rounds", comings().all(|(_, after)| after.0 <= progress.rounds_over)),
            ("replaced rows", progress.replaced.iter().all(is_place)),
            (
                "replaced rows",
                progress.replaced.is_sorted_by(|a, b| (a.round, a.table) < (b.round, b.table)),
            ),
        ];
        match checks.into_iter().find(|(_, holds)| !holds) {
            Some((what, _)) => Err(ScheduleError::Conduct(what)),
            None => Ok(()),
        }
    }

    fn check_row(&self, row: &Row, set_of: &[Option<u16>]) -> Result<(), ScheduleError> {
        check_size(row)?;
        let Conduct { winners, sets, copies, progress, .. } = &self.conduct;
        let fits = |side| {
            let field = (*winners == Winners::Two).then_some(side);
            [row.seat(side), row.owner(side)].iter().flatten().all(|pair| pair.field == field)
        };
        let set = |board: Board| Some(&sets[usize::from((*set_of.get(board.0 as usize)?)?)]);
        let is_whole = |set: &BoardSet| *set == row.boards || set.without(&row.boards).is_empty();
        let is_over = row.round.0 <= progress.rounds_over;
        let cause = if !row.pairs().chain(row.owners()).all(is_pair) {
            "a pair's number is 0, or too large"
        } else if !Side::BOTH.into_iter().all(fits) || row.switched && *winners == Winners::Two {
            "a pair's direction does not fit the number of winners"
        } else if !row.omit.without(&row.boards).is_empty() {
            "a board to omit is not at the table"
        } else if !row.boards.iter().all(|b| set(b).is_some_and(|set| is_over || is_whole(set))) {
            "its boards are not among the movement's sets"
        } else if row.copy >= *copies {
            "there is no such copy of the boards"
        } else {
            return Ok(());
        };
        Err(ScheduleError::Row { round: row.round, table: row.table, cause })
    }
}

fn is_pair(pair: Pair) -> bool {
    (1..=2 * MAX_PAIR_NUMBER).contains(&pair.number)
}

fn check_size(row: &Row) -> Result<(), ScheduleError> {
    let Row { round, table, .. } = *row;
    if round.0 == 0 || table.0 == 0 {
        return Err(ScheduleError::Row { round, table, cause: "numbers start at 1" });
    }
    Limit::Rounds.check(round.0)?;
    Limit::Tables.check(table.0)?;
    Ok(check_boards(&row.boards).and(check_boards(&row.omit))?)
}

fn check_boards(boards: &BoardSet) -> Result<(), TooLarge> {
    Limit::BoardsPerRound.check(boards.count())?;
    Limit::Boards.check(boards.last().map_or(0, |last| last.0))
}

/// For each board up to the last, the index of its set.
fn index_boards(sets: &[BoardSet]) -> Result<Vec<Option<u16>>, ScheduleError> {
    sets.iter().try_for_each(check_boards)?;
    let last = sets.iter().filter_map(BoardSet::last).max().unwrap_or(Board(0));
    let mut set_of = vec![None; last.0 as usize + 1];
    for (set, index) in sets.iter().zip(0..) {
        if set.is_empty() || set.iter().any(|at| set_of[at.0 as usize].replace(index).is_some()) {
            return Err(ScheduleError::Conduct("sets"));
        }
    }
    if sets.is_sorted() { Ok(set_of) } else { Err(ScheduleError::Conduct("sets")) }
}
