use mitchell_core::{Board, LookupError, Pair, Round, Sitting, Table};

use super::timetable::{Computed, Kind, Rows, Timetable};
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::schedule::row::Row;

/// A part of a movement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// All of it.
    All,
    /// The rounds that are not over.
    ToCome,
    /// The rounds of one pair.
    Pair(Pair),
    /// The rounds at one table.
    Table(Table),
    /// The plays of one board.
    Board(Board),
}

/// A [`Schedule`] or a [`Timetable`], or a part of one, to iterate or to write.
///
/// ```
/// # use mitchell_director::{Excerpt, Family, Selection, Setup};
/// let schedule = Setup::of(Family::Mitchell, 5).schedule()?;
/// let route = Excerpt::from(&schedule).only(Selection::Pair("EW4".parse()?))?;
/// assert!(route.rows().map(|row| row.table.0).eq([4, 5, 1, 2, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Excerpt<'a> {
    pub(crate) source: Source<'a>,
    /// It is in the source, and a pair has its proper name.
    pub(crate) selection: Selection,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Source<'a> {
    Computed(&'a Computed),
    Listed(&'a Schedule),
}

/// A table with anyone at it, or a pair that is at none.
pub(crate) enum Place<'a> {
    At(&'a Row),
    Away(Round, Pair),
}

type Sittings = Box<dyn Iterator<Item = Sitting> + Send>;

impl<'a> Excerpt<'a> {
    /// Another part of the same movement.
    ///
    /// # Errors
    ///
    /// If the movement has no such pair, table or board.
    pub fn only(self, selection: Selection) -> Result<Self, LookupError> {
        let selection = match (self.source, selection) {
            (Source::Listed(schedule), Selection::Pair(pair)) => {
                Selection::Pair(schedule.identify(pair)?)
            }
            (Source::Computed(computed), Selection::Pair(pair)) => {
                Selection::Pair(computed.identify(pair))
            }
            _ => selection,
        };
        match (self.source, selection) {
            (Source::Computed(computed), _) => _ = sittings(computed, selection)?,
            (Source::Listed(schedule), Selection::Table(at)) => _ = schedule.index(Round(1), at)?,
            (Source::Listed(schedule), Selection::Board(board)) => schedule.check_board(board)?,
            (Source::Listed(_), Selection::All | Selection::ToCome | Selection::Pair(_)) => {}
        }
        Ok(Self { selection, ..self })
    }

    /// Its tables with anyone at them, by round and then table.
    pub fn rows(self) -> impl Iterator<Item = Row> + Send + use<'a> {
        let rows: Rows<'a> = match self.source {
            Source::Computed(computed) => computed.rows(self.sittings(computed)),
            Source::Listed(schedule) => {
                Box::new(schedule.rows().filter(move |row| self.has(schedule, row)).cloned())
            }
        };
        rows
    }

    pub(crate) fn sittings(self, computed: &Computed) -> Sittings {
        sittings(computed, self.selection).unwrap_or_else(|_| Box::new(std::iter::empty()))
    }

    /// Its rows, and after each round's the pairs that are away.
    pub(crate) fn places(self, schedule: &'a Schedule) -> impl Iterator<Item = Place<'a>> {
        schedule.each_round().flat_map(move |rows| {
            let at = rows.iter().filter(move |row| row.is_occupied() && self.has(schedule, row));
            let wanted = move |&pair: &Pair| match self.selection {
                Selection::All | Selection::ToCome => self.has(schedule, &rows[0]),
                selection => selection == Selection::Pair(pair),
            };
            let away = schedule.away(rows[0].round).filter(wanted);
            at.map(Place::At).chain(away.map(|pair| Place::Away(rows[0].round, pair)))
        })
    }

    fn has(self, schedule: &Schedule, row: &Row) -> bool {
        match self.selection {
            Selection::All => true,
            Selection::ToCome => !schedule.is_over(row.round),
            Selection::Pair(pair) => row.side_of(pair).is_some(),
            Selection::Table(table) => row.table == table,
            Selection::Board(board) => row.played().contains(board),
        }
    }

    /// What the whole movement is.
    pub(crate) fn heading(self) -> Heading<'a> {
        match self.source {
            Source::Computed(Computed { movement, name, .. }) => Heading {
                name,
                tables: movement.tables().into(),
                rounds: movement.rounds(),
                boards_per_round: Some(movement.boards_per_round()),
                winners: if movement.has_one_winner() { Winners::One } else { Winners::Two },
                last_board: movement.last_board(),
                skips: movement.skip_after().into_iter().collect(),
            },
            Source::Listed(schedule) => Heading {
                name: schedule.name(),
                tables: schedule.tables().into(),
                rounds: schedule.rounds(),
                boards_per_round: schedule.boards_per_round(),
                winners: schedule.winners(),
                last_board: schedule.last_board(),
                skips: schedule.skips().to_vec(),
            },
        }
    }
}

/// The facts that a movement has at any size.
pub(crate) struct Heading<'a> {
    pub(crate) name: &'a str,
    pub(crate) tables: u64,
    pub(crate) rounds: u64,
    pub(crate) boards_per_round: Option<u32>,
    pub(crate) winners: Winners,
    pub(crate) last_board: Board,
    pub(crate) skips: Vec<Round>,
}

fn sittings(computed: &Computed, selection: Selection) -> Result<Sittings, LookupError> {
    Ok(match selection {
        Selection::All | Selection::ToCome => Box::new(computed.movement.sittings()),
        Selection::Pair(pair) => Box::new(computed.movement.pair(pair)?),
        Selection::Table(table) => Box::new(computed.movement.table(table)?),
        Selection::Board(board) => Box::new(computed.movement.board(board)?),
    })
}

impl<'a> From<&'a Schedule> for Excerpt<'a> {
    fn from(schedule: &'a Schedule) -> Self {
        Self { source: Source::Listed(schedule), selection: Selection::All }
    }
}

impl<'a> From<&'a Timetable> for Excerpt<'a> {
    fn from(timetable: &'a Timetable) -> Self {
        match &timetable.0 {
            Kind::Listed(schedule) => Self::from(&**schedule),
            Kind::Computed(computed) => {
                Self { source: Source::Computed(computed), selection: Selection::All }
            }
        }
    }
}
