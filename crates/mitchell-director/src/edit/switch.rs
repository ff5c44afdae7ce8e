//! Arrow switches, which let one ranking compare North-South with East-West.

mod rounds;
mod tables;

use mitchell_core::{Round, Table};
use serde::{Deserialize, Serialize};

use crate::analysis::field::{Field, Match};
use crate::analysis::scores::Scores;
use crate::schedule::Schedule;
use crate::schedule::row::Row;
use crate::setup_error::SetupError;

/// How many scores a search table by table may read: about a second's worth.
const BEST_EFFORT: usize = 4_000_000_000;
/// The same for a Howell, which starts from the result of a long search.
const HOWELL_EFFORT: usize = BEST_EFFORT / 10;
/// The same for the tables of a Howell's hosts alone, which is tried for every phantom.
const HOSTS_EFFORT: usize = BEST_EFFORT / 400;

/// Where the arrows switch. The searches are deterministic, and never switch the first round.
///
/// ```
/// # use mitchell_director::{Family, Setup, Switching, mitchell_core::Round};
/// let switching = Switching::Rounds(vec![Round(7)]);
/// let schedule = Setup { switching, ..Setup::of(Family::Mitchell, 7) }.schedule()?;
/// assert!(schedule.rows().all(|row| row.switched == (row.round == Round(7))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Switching {
    /// [`Simple`](Self::Simple) where there is one winner, except that a schedule which had one
    /// winner already keeps its own switches.
    #[default]
    Usual,
    /// Nowhere.
    None,
    /// In the whole rounds with the lowest sd found: of all choices, up to 15 rounds. Ties go to fewer
    /// rounds, then to later ones, and half of the rounds at most switch unless more do much better.
    /// In a Howell, each stationary pair has rounds of its own.
    Simple,
    /// Table by table, which is fairer still and takes up to two seconds to find.
    Best,
    /// In exactly these rounds. That leaves a hesitation's last table alone, and the tables of a
    /// Howell that have no stationary pair.
    Rounds(Vec<Round>),
}

impl Switching {
    /// Whether it asks for switches, which only one winner has.
    pub(crate) fn needs_one_winner(&self) -> bool {
        !matches!(self, Self::Usual | Self::None)
    }
}

/// The schedule with these switches in the rounds to come, in place of those that it has.
pub(crate) fn switched(schedule: &Schedule, how: &Switching) -> Result<Schedule, SetupError> {
    if !schedule.has_one_winner() && how.needs_one_winner() {
        return Err(SetupError::TwoWinners);
    }
    let by_hosts = schedule.conduct().hosts_switch_alone;
    match how {
        Switching::Usual => Ok(schedule.clone()),
        Switching::None => in_rounds(schedule, &[]),
        Switching::Rounds(rounds) => {
            for &round in rounds {
                if schedule.index(round, Table(1)).map(|_| schedule.is_over(round))? {
                    return Err(SetupError::UnderWay("the switches of finished rounds"));
                }
            }
            in_rounds(schedule, rounds)
        }
        Switching::Simple if by_hosts => {
            by_table(schedule, |row| turns_with_its_round(schedule, row), HOSTS_EFFORT)
        }
        Switching::Simple => {
            let straight = in_rounds(schedule, &[])?;
            in_rounds(&straight, &fairest_rounds(&straight)?)
        }
        Switching::Best => {
            let effort = if by_hosts { HOWELL_EFFORT } else { BEST_EFFORT };
            by_table(&switched(schedule, &Switching::Simple)?, |_| true, effort)
        }
    }
}

pub(crate) fn turns_with_its_round(schedule: &Schedule, row: &Row) -> bool {
    !schedule.conduct().pivots.contains(&row.table)
}

/// The rounds in which anything is switched, unless some are switched only in part.
pub(crate) fn whole_rounds(schedule: &Schedule) -> Option<Vec<Round>> {
    let switched = schedule.each_round().filter(|rows| rows.iter().any(|row| row.switched));
    let mut plays = switched.clone().flatten().filter(|row| row.is_played());
    let are_whole = plays.all(|row| row.switched == turns_with_its_round(schedule, row));
    are_whole.then(|| switched.map(|rows| rows[0].round).collect())
}

fn in_rounds(schedule: &Schedule, rounds: &[Round]) -> Result<Schedule, SetupError> {
    let mut draft = schedule.to_draft();
    for row in draft.open_rows() {
        if row.switched != (rounds.contains(&row.round) && turns_with_its_round(schedule, row)) {
            row.switch();
        }
    }
    Ok(draft.finish()?)
}

/// The last round that no search may switch.
fn settled(schedule: &Schedule) -> u64 {
    schedule.rounds_over().max(schedule.opening()[0].round.0)
}

fn fairest_rounds(schedule: &Schedule) -> Result<Vec<Round>, SetupError> {
    let field = Field::new(schedule)?;
    let mut by_round: Vec<Vec<Match>> = vec![Vec::new(); schedule.rounds() as usize];
    for &at in &field.matches {
        let row = &schedule.grid()[at.row];
        by_round[row.round.0 as usize - 1]
            .extend(turns_with_its_round(schedule, row).then_some(at));
    }
    let settled = settled(schedule);
    let few = schedule.rounds() as u32 / 2;
    let chosen = rounds::search(Scores::new(&field), &by_round[settled as usize..], few);
    let open = (settled + 1..=schedule.rounds()).map(Round).enumerate();
    Ok(open.filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, round)| round).collect())
}

/// Improves on the present switches, at the rows that `may_switch`.
fn by_table(
    schedule: &Schedule,
    may_switch: impl Fn(&Row) -> bool,
    effort: usize,
) -> Result<Schedule, SetupError> {
    let (field, settled) = (Field::new(schedule)?, settled(schedule));
    let mut rows: Vec<_> = field.matches.chunk_by(|a, b| a.row == b.row).collect();
    rows.retain(|row| {
        let row = &schedule.grid()[row[0].row];
        row.round.0 > settled && may_switch(row)
    });
    let mut draft = schedule.to_draft();
    tables::search(Scores::new(&field), &rows, effort).for_each(|row| draft.grid[row].switch());
    let idle = draft.open_rows().iter_mut().filter(|row| row.switched && row.both().is_none());
    idle.for_each(Row::switch);
    Ok(draft.finish()?)
}
