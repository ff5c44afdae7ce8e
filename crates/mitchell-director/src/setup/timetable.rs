use mitchell_core::{Board, LookupError, Movement, Pair, Round, Sitting, Table};

use crate::analysis::check::check;
use crate::analysis::findings::Findings;
use crate::family::formula::Formula;
use crate::schedule::Schedule;
use crate::schedule::limits::{Limit, TooLarge};
use crate::schedule::row::Row;

/// A movement of any size, from [`Setup::build`](crate::Setup::build): a [`Schedule`] or, past its
/// limits, formulas. It has a schedule's look-ups either way.
///
/// ```
/// # use mitchell_director::{Family, Setup, mitchell_core::{Board, Round}};
/// for tables in [9, 999_999_999] {
///     let timetable = Setup::of(Family::Mitchell, tables).build()?;
///     let row = timetable.who(Round(2), Board(7))?.next().unwrap();
///     assert_eq!(row.to_string(), "round 2, table 2: NS2 v EW1, boards 7-9");
///     assert_eq!(timetable.schedule().is_ok(), tables == 9);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Timetable(pub(super) Kind);

#[derive(Debug, Clone)]
pub(super) enum Kind {
    Computed(Computed),
    Listed(Box<Schedule>),
}

/// A movement that is too large to list.
#[derive(Debug, Clone)]
pub(crate) struct Computed {
    pub(crate) movement: Movement,
    pub(crate) formula: &'static Formula,
    pub(crate) name: String,
}

pub(super) type Rows<'a> = Box<dyn Iterator<Item = Row> + Send + 'a>;

impl Computed {
    pub(super) fn rows<'a>(
        &'a self,
        sittings: impl Iterator<Item = Sitting> + Send + 'a,
    ) -> Rows<'a> {
        Box::new(sittings.map(|sitting| self.formula.row(&self.movement, sitting)))
    }

    /// The pair that someone means. With one winner a direction may be added if the pair starts in it.
    pub(super) fn identify(&self, meant: Pair) -> Pair {
        let plain = Pair { field: None, ..meant };
        let start = self.movement.find(Round(1), plain);
        if start.is_ok_and(|at| Row::from(at).side_of(plain) == meant.field) {
            plain
        } else {
            meant
        }
    }

    fn size(&self) -> TooLarge {
        let sizes = [
            (Limit::Tables, self.movement.tables().into()),
            (Limit::Rounds, self.movement.rounds()),
        ];
        let found = self.movement.boards_per_round().into();
        let past = sizes.into_iter().find_map(|(limit, found)| limit.check(found).err());
        past.unwrap_or(TooLarge { limit: Limit::BoardsPerRound, found })
    }
}

impl Timetable {
    /// The movement, written out.
    ///
    /// # Errors
    ///
    /// If it is past a schedule's limits.
    pub fn schedule(&self) -> Result<&Schedule, TooLarge> {
        match &self.0 {
            Kind::Computed(computed) => Err(computed.size()),
            Kind::Listed(schedule) => Ok(schedule),
        }
    }

    /// The same, to keep.
    ///
    /// # Errors
    ///
    /// If it is past a schedule's limits.
    pub fn into_schedule(self) -> Result<Schedule, TooLarge> {
        match self.0 {
            Kind::Computed(computed) => Err(computed.size()),
            Kind::Listed(schedule) => Ok(*schedule),
        }
    }

    /// As [`Schedule::rows`].
    pub fn rows(&self) -> impl Iterator<Item = Row> + Send {
        match &self.0 {
            Kind::Computed(computed) => computed.rows(computed.movement.sittings()),
            Kind::Listed(schedule) => Box::new(schedule.rows().cloned()),
        }
    }

    /// As [`Schedule::at`].
    ///
    /// # Errors
    ///
    /// If there is no such round or table.
    pub fn at(&self, round: Round, table: Table) -> Result<Row, LookupError> {
        match &self.0 {
            Kind::Computed(Computed { movement, formula, .. }) => {
                Ok(formula.row(movement, movement.at(round, table)?))
            }
            Kind::Listed(schedule) => schedule.at(round, table).cloned(),
        }
    }

    /// As [`Schedule::find`].
    ///
    /// # Errors
    ///
    /// If there is no such round or pair.
    pub fn find(&self, round: Round, pair: Pair) -> Result<Option<Row>, LookupError> {
        match &self.0 {
            Kind::Computed(computed @ Computed { movement, formula, .. }) => {
                Ok(Some(formula.row(movement, movement.find(round, computed.identify(pair))?)))
            }
            Kind::Listed(schedule) => Ok(schedule.find(round, pair)?.cloned()),
        }
    }

    /// As [`Schedule::who`].
    ///
    /// # Errors
    ///
    /// If there is no such round or board.
    pub fn who(
        &self,
        round: Round,
        board: Board,
    ) -> Result<impl Iterator<Item = Row> + Send, LookupError> {
        Ok(match &self.0 {
            Kind::Computed(computed) => computed.rows(computed.movement.who(round, board)?),
            Kind::Listed(schedule) => Box::new(schedule.who(round, board)?.cloned()),
        })
    }

    /// As [`check`]. Formulas make no errors, and a movement too large to list gets no warnings.
    pub fn check(&self) -> Findings {
        self.schedule().map(check).unwrap_or_default()
    }
}

impl From<Schedule> for Timetable {
    fn from(schedule: Schedule) -> Self {
        Self(Kind::Listed(Box::new(schedule)))
    }
}

impl From<Computed> for Timetable {
    fn from(computed: Computed) -> Self {
        Self(Kind::Computed(computed))
    }
}
