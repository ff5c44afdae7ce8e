use mitchell_core::{Board, LookupError, Movement, Pair, Round, Table};

use crate::schedule::name_of;
use crate::{Play, Row, Schedule, TooLarge};

/// A movement of either kind, for the jobs that both can do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Timetable {
    /// Worked out as it is read, so it has no limits.
    Computed(Movement),
    /// Written out in full.
    Listed(Schedule),
}

/// A part of a timetable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Selection {
    /// All of it.
    All,
    /// The rounds of one pair.
    Pair(Pair),
    /// The rounds at one table.
    Table(Table),
    /// The plays of one board.
    Board(Board),
}

type Rows<'a> = Box<dyn Iterator<Item = Row> + 'a>;

impl Timetable {
    /// The timetable written out, if it is within a schedule's limits.
    pub fn into_schedule(self) -> Result<Schedule, TooLarge> {
        match self {
            Self::Computed(movement) => movement.try_into(),
            Self::Listed(schedule) => Ok(schedule),
        }
    }

    /// The selected rows, by round and then table.
    pub fn rows(&self, selection: Selection) -> Result<Rows<'_>, LookupError> {
        Ok(match (self, selection) {
            (Self::Computed(movement), Selection::All) => {
                Box::new(movement.sittings().map(Row::from))
            }
            (Self::Computed(movement), Selection::Table(table)) => {
                Box::new(movement.table(table)?.map(Row::from))
            }
            (Self::Computed(movement), Selection::Board(board)) => {
                Box::new(movement.board(board)?.map(Row::from))
            }
            (Self::Computed(movement), Selection::Pair(pair)) => {
                let plain = Pair { field: None, ..pair };
                let starts_so = movement
                    .find(Round(1), plain)
                    .is_ok_and(|at| Row::from(at).side_of(plain) == pair.field);
                Box::new(movement.pair(if starts_so { plain } else { pair })?.map(Row::from))
            }
            (Self::Listed(schedule), Selection::All) => Box::new(schedule.rows()),
            (Self::Listed(schedule), Selection::Table(table)) => {
                schedule.index(Round(1), table)?;
                Box::new(schedule.rows().filter(move |row| row.table == Some(table)))
            }
            (Self::Listed(schedule), Selection::Board(board)) => {
                schedule.check_board(board)?;
                Box::new(
                    schedule.rows().filter(move |row| {
                        row.play().is_some_and(|play| play.boards.contains(board))
                    }),
                )
            }
            (Self::Listed(schedule), Selection::Pair(pair)) => {
                let pair = schedule.identify(pair)?;
                Box::new(schedule.rows().filter(move |row| row.side_of(pair).is_some()))
            }
        })
    }

    /// Who plays a board in a round.
    pub fn who(
        &self,
        round: Round,
        board: Board,
    ) -> Result<impl Iterator<Item = Play>, LookupError> {
        let rows: Rows = match self {
            Self::Computed(movement) => Box::new(movement.who(round, board)?.map(Row::from)),
            Self::Listed(schedule) => {
                schedule.index(round, Table(1))?;
                Box::new(self.rows(Selection::Board(board))?.filter(move |row| row.round == round))
            }
        };
        Ok(rows.filter_map(|row| row.play()))
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Computed(movement) => name_of(movement),
            Self::Listed(schedule) => schedule.name().to_owned(),
        }
    }

    /// How many tables and rounds there are.
    pub(crate) fn size(&self) -> (u64, u64) {
        match self {
            Self::Computed(movement) => (u64::from(movement.tables()), movement.rounds()),
            Self::Listed(schedule) => (schedule.tables(), schedule.rounds()),
        }
    }

    pub(crate) fn origin(&self) -> Option<Movement> {
        match self {
            Self::Computed(movement) => Some(*movement),
            Self::Listed(schedule) => schedule.origin,
        }
    }

    pub(crate) fn has_one_winner(&self) -> bool {
        match self {
            Self::Computed(movement) => movement.has_one_winner(),
            Self::Listed(schedule) => schedule.has_one_winner(),
        }
    }

    pub(crate) fn last_board(&self) -> Board {
        match self {
            Self::Computed(movement) => movement.last_board(),
            Self::Listed(schedule) => schedule.last_board(),
        }
    }

    /// `None` where a file's sets differ in size.
    pub(crate) fn boards_per_round(&self) -> Option<u64> {
        match self {
            Self::Computed(movement) => Some(u64::from(movement.boards_per_round())),
            Self::Listed(schedule) => {
                let mut sizes = schedule.plays().map(|play| play.boards.count());
                sizes.next().filter(|&first| sizes.all(|size| size == first))
            }
        }
    }

    /// One table in one round; an empty one if there is none.
    pub(crate) fn at(&self, round: Round, table: Table) -> Row {
        let row = match self {
            Self::Computed(movement) => movement.at(round, table).map(Row::from),
            Self::Listed(schedule) => {
                schedule.index(round, table).map(|index| schedule.grid[index])
            }
        };
        row.unwrap_or(Row::empty(round, Some(table)))
    }

    /// The pairs at no table in a round.
    pub(crate) fn away(&self, round: Round) -> Vec<Pair> {
        match self {
            Self::Computed(_) => Vec::new(),
            Self::Listed(schedule) => schedule.away(round).flat_map(|row| row.pairs()).collect(),
        }
    }

    pub(crate) fn is_shared(&self, play: Play) -> bool {
        match self {
            Self::Computed(movement) => movement
                .sharing(play.round, play.table)
                .is_ok_and(|mut others| others.next().is_some()),
            Self::Listed(schedule) => schedule.sharing(play).next().is_some(),
        }
    }
}
