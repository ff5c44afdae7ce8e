//! What went wrong, and what a fix may use.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use mitchell_core::{Board, LookupError, Pair, Round, Table};
use serde::{Deserialize, Serialize};

use crate::analysis::field::Unsound;
use crate::schedule::draft::ScheduleError;
use crate::setup_error::SetupError;
use crate::words::{self, named};

/// The most changes that a small fix may be allowed.
pub(super) const MAX_CHANGES: u32 = 20;
pub(super) const USUAL_CHANGES: u32 = 4;

/// Something that did not go as scheduled.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Incident {
    /// In this round, this table played these boards in place of its own.
    Played(Round, Table, Vec<Board>),
    /// In this round, this pair sat at this table, having changed places with the one due there.
    Seated(Round, Table, Pair),
    /// East-West skipped after this round or, for `None`, not at all. No other skip is then due.
    ///
    /// In an evening that was repaired before, it corrects the skip that has been due since, if there is
    /// one, and otherwise the skip on the cards. One that was reported stands, unless this is before
    /// the last round that was then over, or is `None` where no skip has been due since.
    SkippedAfter(Option<Round>),
    /// A share-relay's relay stood after this table or, for `None`, there was neither relay nor
    /// sharing. That holds for every round since the boards were last laid out.
    Relay(Option<Table>),
    /// This pair goes home.
    Left(Pair),
    /// One more pair has come. It takes an empty seat, or else roves.
    Late,
    /// Time runs out, and this round will be the last.
    StopAfter(Round),
}

/// How much a fix may change. It displays and parses as `none`, a number, or `all`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Changes {
    /// Nothing: the incidents are recorded, and tables leave out what they have seen.
    None,
    /// A skip, and other boards for this many table-rounds, up to 20.
    UpTo(u32),
    /// A skip, and other boards anywhere. The director prints new cards.
    All,
}

impl Default for Changes {
    fn default() -> Self {
        Self::UpTo(USUAL_CHANGES)
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.pad("none"),
            Self::UpTo(count) => count.fmt(f),
            Self::All => f.pad("all"),
        }
    }
}

impl FromStr for Changes {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" => Ok(Self::None),
            "all" => Ok(Self::All),
            count => count.parse().map(Self::UpTo),
        }
    }
}

/// What went wrong, and what a fix may use.
///
/// ```
/// # use mitchell_director::{Changes, Family, Incident, Mishap, Setup, mitchell_core::Round, repair};
/// let schedule = Setup::of(Family::ShareRelay, 8).schedule()?;
/// let no_relay = Mishap::new(Round(1), vec![Incident::Relay(None)]);
/// assert_eq!(repair(&schedule, &no_relay)?.lost_boards(), 18);
/// let replanned = repair(&schedule, &Mishap { max_changes: Changes::All, ..no_relay })?;
/// assert_eq!(replanned.lost_boards(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mishap {
    /// The last round that is over, or 0 before play.
    pub after: Round,
    /// How the evening differs from the schedule.
    pub incidents: Vec<Incident>,
    /// How much the fix may change.
    pub max_changes: Changes,
    /// Takes [`WayOut::SkipMitchell`](crate::WayOut::SkipMitchell).
    pub as_skip_mitchell: bool,
}

impl Mishap {
    /// With up to four changes.
    pub fn new(after: Round, incidents: Vec<Incident>) -> Self {
        Self { after, incidents, max_changes: Changes::default(), as_skip_mitchell: false }
    }

    /// What the incidents of one kind say, in order and without repeats.
    pub(super) fn reports<T: Ord>(&self, of_kind: impl Fn(&Incident) -> Option<T>) -> Vec<T> {
        let mut reports: Vec<_> = self.incidents.iter().filter_map(of_kind).collect();
        reports.sort_unstable();
        reports.dedup();
        reports
    }

    /// The one thing that the incidents of one kind say.
    pub(super) fn report<T: Ord>(
        &self,
        about: &'static str,
        of_kind: impl Fn(&Incident) -> Option<T>,
    ) -> Result<Option<T>, RepairError> {
        let mut reports = self.reports(of_kind);
        if reports.len() > 1 { Err(RepairError::Contradiction(about)) } else { Ok(reports.pop()) }
    }
}

/// Why a mishap cannot have happened, or cannot be worked on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// It names something that is not in the movement.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// The movement was wrong to begin with.
    #[error(transparent)]
    Unsound(#[from] Unsound),
    /// The evening cannot be changed like that, such as by stopping after a round that it lacks.
    #[error(transparent)]
    Setup(SetupError),
    /// The schedule has no rows for these rounds, so nobody knows what the pairs have seen.
    #[error(
        "the file lacks {}, so it cannot tell what the pairs have seen: repair a whole evening, as it is saved in JSON",
        missing(.0)
    )]
    MissingRounds(Vec<Round>),
    /// The evening was saved after this round, which is later.
    #[error("this evening was saved after round {0}, so it cannot go back to an earlier one")]
    AlreadyOver(Round),
    /// An incident is in this round, but only the second is over.
    #[error("round {0} has not been played: the last round that is over is {1}")]
    NotOver(Round, Round),
    /// This board is in none of the sets played.
    #[error("board {0} is not in play")]
    NotInPlay(Board),
    /// Boards are said to be played where there were not two pairs.
    #[error("in round {0}, table {1} did not have two pairs to play boards")]
    SitOut(Round, Table),
    /// Two lists of boards are given for one table in one round.
    #[error(
        "there are two lists of boards for round {0}, table {1}: give all that it played in one"
    )]
    PlayedTwice(Round, Table),
    /// Two incidents say different things about this.
    #[error("two incidents disagree about {0}")]
    Contradiction(&'static str),
    /// A skip is reported in a movement where it has no meaning.
    #[error(
        "in this movement East-West do not all move up one table, so there is no skip to get wrong"
    )]
    NoProcession,
    /// A relay is reported in a movement that is no share-relay.
    #[error("only a share-relay can have its relay in the wrong place")]
    NoRelay,
    /// A relay is reported, but no round has been played since the boards were laid out.
    #[error("no round has been played since the boards were laid out")]
    JustLaidOut,
    /// It is too late to carry on as a skip Mitchell, or the relay was not forgotten.
    #[error(
        "only a share-relay that has had no relay, and is at most half over, can carry on as a skip Mitchell"
    )]
    NoSkipMitchell,
    /// This pair has gone home, or had not come, by this round.
    #[error("{} is not in the room in round {}", named(*.0), .1)]
    NotThere(Pair, Round),
    /// A pair comes when there is nothing left that it could play.
    #[error("no round is left for a late pair to play")]
    TooLate,
    /// More changes are allowed than the limit.
    #[error(
        "a small fix can make {MAX_CHANGES} changes at most, not {0}: allow all, for a re-plan"
    )]
    Changes(u32),
}

/// `rounds 1-2`.
fn missing(rounds: &[Round]) -> String {
    match rounds {
        [first, second] if first.0.wrapping_add(1) == second.0 => {
            format!("rounds {first}-{second}")
        }
        _ => words::rounds(rounds.iter().copied()),
    }
}

impl From<SetupError> for RepairError {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Unsound(error) => Self::Unsound(error),
            _ => Self::Setup(error),
        }
    }
}

impl From<ScheduleError> for RepairError {
    fn from(error: ScheduleError) -> Self {
        Self::Setup(error.into())
    }
}
