//! Half tables.

use std::fmt;
use std::str::FromStr;

use mitchell_core::{Pair, ParsePairError, Seat, Table};
use serde::{Deserialize, Serialize};

use super::before_play;
use super::switch::{Switching, switched};
use crate::analysis::balance::balance;
use crate::schedule::Schedule;
use crate::schedule::draft::{Draft, ScheduleError};
use crate::setup_error::SetupError;

/// The absent pair of a half table. It displays, parses and is stored as `NS9`, `8` or `best`.
///
/// ```
/// # use mitchell_director::{Family, Phantom, Setup};
/// assert_eq!("8".parse(), Ok(Phantom::Number(8)));
/// let relay = Setup { phantom: Some(Phantom::Best), ..Setup::of(Family::ShareRelay, 8) }.schedule()?;
/// assert_eq!(relay.phantoms()[0].to_string(), "NS8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Phantom {
    /// The pair that would start in this seat.
    Seat(Seat),
    /// The pair with this number, where only one has it.
    Number(u64),
    /// The pair whose absence leaves the least sharing. Of several, in a Howell it is the one that
    /// leaves the best balance, and otherwise the last that would stay North-South.
    Best,
}

impl Phantom {
    /// The pair that it means, in a schedule that will get these switches.
    pub(crate) fn pair(self, schedule: &Schedule, how: &Switching) -> Result<Pair, SetupError> {
        match self {
            Self::Best => best(schedule, how),
            Self::Number(number) => Ok(schedule.identify(Pair { field: None, number })?),
            Self::Seat(seat) => starting_at(schedule, seat),
        }
    }
}

fn starting_at(schedule: &Schedule, seat @ Seat { side, table }: Seat) -> Result<Pair, SetupError> {
    match schedule.at(schedule.opening()[0].round, table) {
        Ok(row) => row.seat(side).ok_or(SetupError::EmptySeat(seat)),
        // Where East-West are 21 to 29, `EW23` can only be a pair.
        Err(no_table) => {
            let pair = schedule.identify(Pair { field: Some(side), number: table.0 });
            Ok(pair.ok().filter(|pair| pair.field.is_some()).ok_or(no_table)?)
        }
    }
}

fn best(schedule: &Schedule, how: &Switching) -> Result<Pair, SetupError> {
    let mut spared = vec![0_u32; schedule.pairs().len()];
    for row in schedule.plays().filter(|row| schedule.sharing(row).next().is_some()) {
        row.pairs().for_each(|pair| spared[schedule.pair_index(pair)] += 1);
    }
    let most = spared.iter().max().copied();
    let pairs = schedule.pairs().iter().zip(&spared).filter(|(_, spared)| Some(**spared) == most);

    let how = if *how == Switching::Best { &Switching::Simple } else { how };
    let fairness = |pair| {
        schedule.conduct().hosts_switch_alone.then_some(())?;
        let qf = balance(&switched(&without(schedule, pair).ok()?, how).ok()?).ok()?.qf;
        // A float that is not negative sorts by its bits.
        Some(qf.to_bits())
    };
    let stays_at = |pair| Some(schedule.stationary().find(|&(host, _)| host == pair)?.1);
    let best = pairs.map(|(&pair, _)| pair).max_by_key(|&pair| (fairness(pair), stays_at(pair)));
    Ok(best.ok_or(ScheduleError::NothingPlayed)?)
}

/// The schedule without a pair.
pub(crate) fn without(schedule: &Schedule, pair: Pair) -> Result<Schedule, SetupError> {
    let mut draft = before_play(schedule, "the phantom")?;
    vacate(&mut draft, pair);
    if draft.conduct.rovers.extract_if(.., |rover| *rover == pair).count() == 0 {
        draft.conduct.phantoms.push(pair);
    }
    Ok(draft.finish()?)
}

/// Takes a pair out of the rounds to come. Whoever it would have displaced stays.
pub(crate) fn vacate(draft: &mut Draft, pair: Pair) {
    let conduct = draft.conduct.clone();
    for row in draft.open_rows() {
        while let Some(side) = row.side_of(pair) {
            let stays = |&owner: &Pair| {
                owner != pair
                    && !conduct.phantoms.contains(&owner)
                    && conduct.is_in_the_room(owner, row.round)
            };
            row.put(side, row.owner(side).filter(stays));
        }
    }
}

impl From<Seat> for Phantom {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

impl fmt::Display for Phantom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seat(seat) => seat.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Best => f.pad("best"),
        }
    }
}

impl FromStr for Phantom {
    type Err = ParsePairError;

    fn from_str(text: &str) -> Result<Self, ParsePairError> {
        if text.trim().eq_ignore_ascii_case("best") {
            return Ok(Self::Best);
        }
        let Pair { field, number } = text.parse()?;
        Ok(field
            .map_or(Self::Number(number), |side| Self::Seat(Seat { side, table: Table(number) })))
    }
}

impl From<Phantom> for String {
    fn from(phantom: Phantom) -> Self {
        phantom.to_string()
    }
}

impl TryFrom<String> for Phantom {
    type Error = ParsePairError;

    fn try_from(text: String) -> Result<Self, ParsePairError> {
        text.parse()
    }
}
