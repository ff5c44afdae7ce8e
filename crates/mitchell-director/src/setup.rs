//! From options to a movement.

pub(crate) mod excerpt;
pub(crate) mod explain;
pub(crate) mod timetable;

use mitchell_core::{Movement, Numbering, Pair, Round, Seat, Settings, SettingsError, Side};
use serde::{Deserialize, Serialize};

use self::timetable::{Computed, Timetable};
use crate::edit::copies::with_copies;
use crate::edit::length::{resized, stopped};
use crate::edit::numbering::renumbered;
use crate::edit::phantom::{Phantom, without};
use crate::edit::rover::with_rover;
use crate::edit::switch::{Switching, switched};
use crate::family::formula::Formula;
use crate::family::{Family, Source};
use crate::schedule::Schedule;
use crate::schedule::limits::TooLarge;
use crate::setup_error::SetupError;

/// A movement as a director asks for it. Every option works alike on a family and on a schedule that
/// was read, or is refused.
///
/// ```
/// # use mitchell_director::{Family, Setup};
/// let roving = Setup { rover: true, ..Setup::of(Family::Mitchell, 7) }.schedule()?;
/// assert_eq!(roving.pairs().len(), 15);
///
/// let shorter = Setup { rounds: Some(6), ..Setup::from(roving) }.schedule()?;
/// assert_eq!(shorter.rounds(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// What to start from.
    pub base: Base,
    /// By default all that there are. A web needs them given.
    pub rounds: Option<u64>,
    /// By default a schedule's own, or those of [`Settings::new`].
    pub boards_per_round: Option<u32>,
    /// For a half table.
    pub phantom: Option<Phantom>,
    /// Adds a North-South pair, which sits out round 1 and then displaces another each round.
    pub rover: bool,
    /// By default the base's own, or one winner if switches are asked for.
    pub numbering: Option<Numbering>,
    /// How the arrows switch.
    pub switching: Switching,
    /// The physical copies of each board; by default the fewest. More mean less sharing.
    pub copies: Option<u32>,
}

/// What a [`Setup`] starts from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Base {
    /// A movement to generate.
    Family {
        /// How pairs and boards move.
        family: Family,
        /// The tables, counting a half table.
        tables: u32,
        /// For a Mitchell with even tables; by default half their number.
        skip_after: Option<Round>,
    },
    /// A movement that is written out already.
    Schedule(Box<Schedule>),
}

impl Setup {
    /// The movement of these settings, with the usual switches.
    pub fn new(settings: Settings) -> Self {
        let Settings { tables, family, rounds, boards_per_round, skip_after, phantom, numbering } =
            settings;
        Self {
            rounds,
            boards_per_round: Some(boards_per_round),
            phantom: phantom.map(Phantom::Seat),
            numbering,
            ..Self::on(Base::Family { family: family.into(), tables, skip_after })
        }
    }

    /// A family's usual movement for this many tables.
    ///
    /// ```
    /// # use mitchell_director::{Family, Setup, balance};
    /// let howell = Setup::of(Family::Howell, 4).schedule()?;
    /// assert_eq!((howell.rounds(), balance(&howell)?.qf), (7, 100.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn of(family: Family, tables: u32) -> Self {
        Self::on(Base::Family { family, tables, skip_after: None })
    }

    /// A base with no options.
    pub const fn on(base: Base) -> Self {
        Self {
            base,
            rounds: None,
            boards_per_round: None,
            phantom: None,
            rover: false,
            numbering: None,
            switching: Switching::Usual,
            copies: None,
        }
    }

    /// The movement, written out.
    ///
    /// # Errors
    ///
    /// If an option does not suit the base or another option, or the movement is past a
    /// [`Limit`](crate::Limit).
    pub fn schedule(&self) -> Result<Schedule, SetupError> {
        let mut schedule = self.base_schedule()?;
        // A full Howell comes with its switches chosen, and so does a schedule with one winner.
        let has_switches = match &self.base {
            Base::Family { .. } => schedule.conduct().hosts_switch_alone && self.phantom.is_none(),
            Base::Schedule(read) => read.has_one_winner() && self.switching == Switching::Usual,
        };
        if self.rover && self.phantom.is_some() {
            return Err(SetupError::RoverAndPhantom);
        } else if self.rover {
            schedule = with_rover(&schedule)?;
        }
        if let Some(numbering) = self.wanted_numbering() {
            schedule = renumbered(&schedule, numbering)?;
        }

        let switching = match &self.switching {
            Switching::Usual | Switching::Simple if has_switches => &Switching::Usual,
            Switching::Usual if schedule.has_one_winner() => &Switching::Simple,
            given => given,
        };
        if let Some(phantom) = self.phantom {
            schedule = without(&schedule, phantom.pair(&schedule, switching)?)?;
        }
        schedule = switched(&schedule, switching)?;
        match self.copies {
            Some(copies) => with_copies(&schedule, copies),
            None => Ok(schedule),
        }
    }

    /// The movement, at any size. Past a schedule's limits it is computed as it is read, and can have
    /// no rover, switches or copies.
    ///
    /// ```
    /// # use mitchell_director::{Family, Setup, mitchell_core::{Round, Table}};
    /// let vast = Setup::of(Family::Mitchell, 1_000_001).build()?;
    /// let row = vast.at(Round(2), Table(1))?;
    /// assert_eq!(row.to_string(), "round 2, table 1: NS1 v EW1000001, boards 4-6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option does not suit the base, another option, or the size.
    pub fn build(&self) -> Result<Timetable, SetupError> {
        let listed = self.schedule();
        if let Err(SetupError::TooLarge(size)) = listed
            && let Base::Family { family, tables, skip_after } = self.base
            && let Source::Formula(formula) = &family.rules().source
        {
            let movement = self.compute(self.settings(formula, tables, skip_after), size)?;
            return Ok(Computed { movement, formula, name: family.title(tables) }.into());
        }
        Ok(listed?.into())
    }

    fn wanted_numbering(&self) -> Option<Numbering> {
        let implied = Numbering::OneWinner { ew_offset: None };
        self.numbering.or(self.switching.needs_one_winner().then_some(implied))
    }

    fn settings(&self, formula: &Formula, tables: u32, skip_after: Option<Round>) -> Settings {
        let usual = Settings::new(tables);
        Settings {
            family: formula.family,
            rounds: self.rounds,
            boards_per_round: self.boards_per_round.unwrap_or(usual.boards_per_round),
            skip_after,
            ..usual
        }
    }

    /// The base with its rounds and boards.
    fn base_schedule(&self) -> Result<Schedule, SetupError> {
        let (family, tables, skip_after) = match &self.base {
            &Base::Family { family, tables, skip_after } => (family, tables, skip_after),
            Base::Schedule(read) => {
                let schedule = stopped(read, self.rounds.unwrap_or(read.rounds()))?;
                return match self.boards_per_round {
                    Some(size) => resized(&schedule, size),
                    None => Ok(schedule),
                };
            }
        };
        let size = self.boards_per_round.unwrap_or(Settings::new(tables).boards_per_round);
        let draft = match &family.rules().source {
            Source::Formula(formula) => {
                let movement = self.settings(formula, tables, skip_after).build()?;
                formula.list(&movement, family.title(tables))?
            }
            Source::Listed(_) if skip_after.is_some() => return Err(SettingsError::NoSkip.into()),
            Source::Listed(_) if size == 0 => return Err(SettingsError::NoBoards.into()),
            Source::Listed(list) => list(tables, self.rounds, size.into())?,
        };
        Ok(draft.finish()?)
    }

    /// The formulas for a movement that is too large to list.
    fn compute(&self, settings: Settings, size: TooLarge) -> Result<Movement, SetupError> {
        let settings = Settings { numbering: self.wanted_numbering(), ..settings };
        let whole = settings.build()?;
        let phantom = match self.phantom {
            _ if self.rover => return Err(SetupError::TooLargeToRove(size)),
            _ if self.copies.is_some() => return Err(SetupError::TooLargeToLayOut(size)),
            _ if self.switching.needs_one_winner() && !whole.has_one_winner() => {
                return Err(SetupError::TwoWinners);
            }
            _ if whole.has_one_winner() && self.switching != Switching::None => {
                return Err(SetupError::TooLargeToSwitch(size));
            }
            None => None,
            Some(Phantom::Best) => return Err(size.into()),
            Some(Phantom::Seat(seat)) => Some(seat),
            Some(Phantom::Number(number)) => {
                let pair = Pair { field: None, number };
                let start = whole.find(Round(1), pair)?;
                let side =
                    if start.north_south == Some(pair) { Side::NorthSouth } else { Side::EastWest };
                Some(Seat { side, table: start.table })
            }
        };
        Ok(Settings { phantom, ..settings }.build()?)
    }
}

impl From<Schedule> for Setup {
    fn from(schedule: Schedule) -> Self {
        Self::on(Base::Schedule(Box::new(schedule)))
    }
}

/// The same as [`Setup::new`] and [`Setup::schedule`], so one winner has the usual switches.
impl TryFrom<Movement> for Schedule {
    type Error = SetupError;

    fn try_from(movement: Movement) -> Result<Self, SetupError> {
        Setup::new(movement.settings()).schedule()
    }
}
