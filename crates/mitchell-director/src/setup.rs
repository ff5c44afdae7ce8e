use mitchell_core::{
    Family, LookupError, Numbering, Pair, Round, Seat, Settings, SettingsError, Side,
};

use crate::{Schedule, Switching, Timetable, TooLarge, Unsound};

/// A movement with what only a director's schedule can add.
///
/// ```
/// # use mitchell_director::{Setup, mitchell_core::Settings};
/// let schedule = Setup { rover: true, ..Setup::new(Settings::new(7)) }.build()?.into_schedule()?;
/// assert_eq!(schedule.pairs().len(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The movement.
    pub settings: Settings,
    /// Adds a North-South pair, which sits out round 1 and then displaces another each round.
    pub rover: bool,
    /// How the arrows switch, if there is one winner.
    pub switching: Switching,
    /// The copies of each board that a web may use; by default the fewest. More mean less sharing.
    pub copies: Option<u32>,
}

/// Why a [`Setup`] makes no timetable, or a schedule cannot be changed as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The settings make no movement.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A round or seat is not in the movement.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// A schedule from a file cannot be balanced.
    #[error(transparent)]
    Unsound(#[from] Unsound),
    /// The movement is too large for a rover.
    #[error("for a rover, {0}")]
    TooLargeToRove(TooLarge),
    /// The movement is too large to switch.
    #[error("for arrow switches, {0}")]
    TooLargeToSwitch(TooLarge),
    /// The movement is too large to lay out its copies.
    #[error("to lay out copies, {0}")]
    TooLargeToLayOut(TooLarge),
    /// The copies are too few for this web, which needs this many.
    #[error("this web needs {0} or more copies of the boards")]
    Copies(usize),
    /// A schedule with one numbering is asked for another.
    #[error("this movement already numbers its pairs for one winner")]
    AlreadyOneWinner,
    /// This family has no place for a rover.
    #[error("a rover fits mitchell, share-relay and web, not {0}")]
    RoverFamily(Family),
    /// Both a rover and a phantom are asked for.
    #[error("a rover and a phantom are two ways to seat an odd pair: choose one")]
    RoverAndPhantom,
    /// Every route that was tried replays a board.
    #[error(
        "no route lets a rover play every round without replaying boards: try fewer rounds, or a phantom"
    )]
    NoRoute,
    /// Nobody starts in the phantom's seat.
    #[error("nobody starts at {0}, so it cannot be the phantom's seat")]
    EmptySeat(Seat),
    /// Switches are asked for with two winners.
    #[error("arrow switches need one winner")]
    TwoWinners,
}

impl Setup {
    /// No rover, and simple switches if there is one winner.
    pub fn new(settings: Settings) -> Self {
        Self { settings, rover: false, switching: Switching::Simple, copies: None }
    }

    /// The timetable. Without a rover, switches or copies it is computed, and has no limits.
    pub fn build(&self) -> Result<Timetable, SetupError> {
        let mut settings = self.settings;
        if self.rover {
            if !matches!(settings.family, Family::Mitchell | Family::ShareRelay | Family::Web) {
                return Err(SetupError::RoverFamily(settings.family));
            } else if settings.phantom.is_some() {
                return Err(SetupError::RoverAndPhantom);
            } else if let Some(Numbering::OneWinner { ew_offset }) = &mut settings.numbering {
                let least = settings.tables.saturating_add(1);
                let offset = *ew_offset.get_or_insert(least);
                if offset < least {
                    return Err(SettingsError::Offset(offset.into(), least.into()).into());
                }
            }
        }
        let movement = settings.build()?;
        let switches = match self.switching {
            Switching::None => false,
            Switching::Simple => movement.has_one_winner(),
            Switching::Best | Switching::Rounds(_) => true,
        };
        let copies = self.copies.filter(|_| settings.family == Family::Web);
        let too_large = match (self.rover, switches, copies) {
            (true, ..) => SetupError::TooLargeToRove,
            (_, true, _) => SetupError::TooLargeToSwitch,
            (.., Some(_)) => SetupError::TooLargeToLayOut,
            _ => return Ok(Timetable::Computed(movement)),
        };
        let mut schedule = Schedule::try_from(movement).map_err(too_large)?;
        if let Some(copies) = copies {
            schedule.lay_out(&movement, copies)?;
        }
        if self.rover {
            schedule.add_rover().ok_or(SetupError::NoRoute)?;
        }
        if switches {
            schedule.switch(&self.switching)?;
        }
        Ok(Timetable::Listed(schedule))
    }
}

impl Schedule {
    /// Fits a movement from a file to the evening.
    ///
    /// One that is given one winner here switches in the simple way by default. One that already has
    /// one winner, such as a Howell, keeps its own switches unless `switching` says otherwise.
    pub fn adapt(
        mut self,
        phantom: Option<Seat>,
        numbering: Option<Numbering>,
        mut switching: Option<Switching>,
    ) -> Result<Self, SetupError> {
        let has_one_winner = self.has_one_winner();
        phantom.map_or(Ok(()), |seat| self.remove_pair(seat))?;
        match (numbering, has_one_winner) {
            (Some(Numbering::OneWinner { ew_offset }), false) => {
                self.merge_fields(ew_offset)?;
                switching.get_or_insert(Switching::Simple);
            }
            (Some(Numbering::TwoWinners | Numbering::OneWinner { ew_offset: Some(_) }), true) => {
                return Err(SetupError::AlreadyOneWinner);
            }
            _ => {}
        }
        switching.map_or(Ok(()), |switching| self.switch(&switching))?;
        Ok(self)
    }

    /// Makes a phantom of the pair that starts in `seat`.
    fn remove_pair(&mut self, seat: Seat) -> Result<(), SetupError> {
        let phantom = self.grid[self.index(Round(1), seat.table)?]
            .seat(seat.side)
            .ok_or(SetupError::EmptySeat(seat))?;
        self.pairs.retain(|&pair| pair != phantom);
        self.replace_pairs(|pair| (pair != phantom).then_some(pair));
        Ok(())
    }

    /// Numbers the pairs as one field. East-West add `ew_offset`: by default the
    /// number of tables, or the highest North-South number if that is more.
    fn merge_fields(&mut self, ew_offset: Option<u32>) -> Result<(), SetupError> {
        let north_south = self.pairs.iter().filter(|pair| pair.field == Some(Side::NorthSouth));
        let least = north_south.map(|pair| pair.number).max().unwrap_or(0);
        let offset = ew_offset.map_or(least.max(self.tables()), u64::from);
        if offset < least {
            return Err(SettingsError::Offset(offset, least).into());
        }
        let merged = |Pair { field, number }| Pair {
            field: None,
            number: number + if field == Some(Side::EastWest) { offset } else { 0 },
        };
        self.pairs.iter_mut().for_each(|pair| *pair = merged(*pair));
        self.rover = self.rover.map(merged);
        self.replace_pairs(|pair| Some(merged(pair)));
        Ok(())
    }

    /// The formulas no longer describe the pairs, so they are forgotten.
    fn replace_pairs(&mut self, replace: impl Fn(Pair) -> Option<Pair>) {
        self.origin = None;
        for row in &mut self.grid {
            (row.north_south, row.east_west) =
                (row.north_south.and_then(&replace), row.east_west.and_then(&replace));
        }
    }
}
