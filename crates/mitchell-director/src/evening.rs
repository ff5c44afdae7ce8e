//! What a mistake at the table costs, and the smallest fix.

mod history;
mod report;
mod search;

use std::collections::BTreeSet;
use std::io::{self, Write};

use mitchell_core::{Board, Boards, LookupError, Pair, Round, Table};
use serde::Serialize;

use self::history::History;
use self::search::{Best, Future};
use crate::field::Field;
use crate::formats::{HEADER, Page, put_csv_row};
use crate::procession::Procession;
use crate::row::opponents;
use crate::{Row, Schedule, Unsound};

/// The most changes that a fix may be allowed.
const MAX_CHANGES: u32 = 20;

/// Something that did not go as scheduled.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Incident {
    /// In this round, this table played these boards in place of its own.
    Played(Round, Table, Vec<Board>),
    /// In this round, this pair sat at this table, having changed places with the one due there.
    Seated(Round, Table, Pair),
    /// East-West skipped after this round or, for `None`, not at all. No other skip is then due.
    SkippedAfter(Option<Round>),
}

/// What went wrong, and what a fix may use.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mishap {
    /// The last round that is over.
    pub after: Round,
    /// How those rounds differed from the schedule.
    pub incidents: Vec<Incident>,
    /// The copies of each board: by default the fewest that the schedule needs, and 2 or more for a web.
    pub copies: Option<u32>,
    /// How many table-rounds may be given another set of boards, up to 20.
    pub max_changes: u32,
}

impl Mishap {
    /// With the default copies, and up to four changes.
    pub fn new(after: Round, incidents: Vec<Incident>) -> Self {
        Self { after, incidents, copies: None, max_changes: 4 }
    }

    fn reported_skips(&self) -> impl Iterator<Item = Option<Round>> {
        self.incidents.iter().filter_map(|incident| match incident {
            Incident::SkippedAfter(round) => Some(*round),
            _ => None,
        })
    }
}

/// The damage and its fix. It displays as a report that can be read aloud.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The replays in finished rounds. They count as played.
    pub replays: Vec<Replay>,
    /// What is lost if play simply goes on.
    pub casualties: Vec<Loss>,
    /// The fix, in round order.
    pub changes: Vec<Change>,
    /// What is lost even so.
    pub losses: Vec<Loss>,
    /// Meetings to come of pairs who have met, beyond any in the schedule.
    pub rematches: Vec<Rematch>,
    /// A skip that the cards still show, but that is no longer due after the one reported.
    pub void_skip: Option<Round>,
    /// The remaining rounds, as amended.
    pub rows: Vec<Row>,
    /// False if the search was cut short, so that a better fix may exist.
    pub is_optimal: bool,
}

/// A pair played boards again in a finished round.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Replay {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// Who.
    pub pair: Pair,
    /// The boards that they had seen.
    pub boards: Vec<Board>,
}

/// Boards that a table cannot play.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Loss {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// The boards.
    pub boards: Vec<Board>,
    /// The pairs at the table that have seen any of them.
    pub seen_by: Vec<Pair>,
}

/// Two pairs meet again, on boards that may be new to them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Rematch {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// North-South and East-West.
    pub pairs: [Pair; 2],
}

/// One step of a fix.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Change {
    /// East-West skip a table after this round.
    Skip {
        /// The round.
        after: Round,
    },
    /// The skip that was due after this round is not made.
    NoSkip {
        /// The round.
        after: Round,
    },
    /// A table plays another set.
    Boards {
        /// When.
        round: Round,
        /// Where.
        table: Table,
        /// North-South and East-West.
        pairs: [Pair; 2],
        /// What they play.
        boards: Boards,
        /// What they were to play.
        instead_of: Boards,
        /// The other tables that play these boards then, if the copies do not go round.
        share_with: Vec<Table>,
    },
}

/// Why a mishap cannot have happened, or cannot be worked on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RepairError {
    /// It names something that is not in the movement.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// The movement was wrong to begin with.
    #[error(transparent)]
    Unsound(#[from] Unsound),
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
    /// East-West are said both to have skipped and not to have.
    #[error("East-West cannot both have skipped and not have skipped")]
    SkipContradicts,
    /// A skip is reported in a movement where it has no meaning.
    #[error(
        "in this movement East-West do not all move up one table, so there is no skip to get wrong"
    )]
    NoProcession,
    /// The copies given are too few for the schedule itself, which needs this many.
    #[error("this movement needs {0} or more copies of the boards")]
    Copies(u64),
    /// More changes are allowed than the limit.
    #[error("a fix can make {MAX_CHANGES} changes at most, not {0}")]
    Changes(u32),
}

/// Finds the fix that loses the fewest boards and then changes the least.
///
/// It may give later table-rounds other sets. In a plain Mitchell, or where a scheduled skip went wrong,
/// it may call one skip in place of any still due, if that brings no new rematch. Two tables at most
/// share a copy of the boards.
///
/// ```
/// # use mitchell_director::{Incident, Mishap, Schedule, repair};
/// # use mitchell_director::mitchell_core::{Movement, Round};
/// let schedule = Schedule::try_from(Movement::mitchell(8)?)?;
/// let forgotten = Mishap::new(Round(4), vec![Incident::SkippedAfter(None)]);
/// let fix = repair(&schedule, &forgotten)?;
/// assert_eq!((fix.casualties.len(), fix.lost_boards()), (24, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn repair(schedule: &Schedule, mishap: &Mishap) -> Result<Repair, RepairError> {
    let after = mishap.after;
    schedule.index(after, Table(1))?;
    let sets = Field::new(schedule)?.sets;
    let needed = schedule.copies_needed();
    let is_web = schedule.circuits.len() > 1;
    let copies = mishap.copies.map_or(needed.max(1 + u64::from(is_web)), u64::from);
    if copies < needed {
        return Err(RepairError::Copies(needed));
    } else if mishap.max_changes > MAX_CHANGES {
        return Err(RepairError::Changes(mishap.max_changes));
    }

    let procession = Procession::of(schedule);
    let (made, due) = history::skips(mishap, procession.as_ref())?;
    let grid = |skips: &[Round]| {
        procession
            .as_ref()
            .map_or_else(|| schedule.grid.clone(), |p| p.with_skips(&[&made, skips].concat()))
    };
    let onward = grid(&due);
    let history = History::new(schedule, &sets, &onward, mishap)?;
    let future = |grid: &[Row]| {
        Future::new(&history, &grid[(after.0 * schedule.tables()) as usize..], copies)
    };

    // Of equal fixes the first found stands. So playing on comes first, then the skip on the cards.
    let scheduled = procession.as_ref().map_or(&[][..], |procession| &procession.skips);
    let mut futures = vec![(due.clone(), future(&onward))];
    if procession.as_ref().is_some_and(Procession::is_mitchell)
        || !scheduled.is_empty() && mishap.reported_skips().next().is_some()
    {
        let tolerated: Vec<_> = history.rematches(&futures[0].1.rows).map(Rematch::who).collect();
        let mut skips: Vec<_> =
            (after.0..schedule.rounds()).map(|round| vec![Round(round)]).collect();
        skips.push(Vec::new());
        skips.sort_by_key(|skip| skip != scheduled);
        for skip in skips.into_iter().filter(|skip| *skip != due) {
            let future = future(&grid(&skip));
            if history.rematches(&future.rows).all(|rematch| tolerated.contains(&rematch.who())) {
                futures.push((skip, future));
            }
        }
    }

    let casualties = futures[0].1.losses();
    let mut best = Best::new(&futures[0].1);
    // Allowing one more change at a time finds the fix with the fewest.
    for allowed in 0..=mishap.max_changes {
        for (index, (_, future)) in futures.iter_mut().enumerate() {
            future.search(index, allowed, &mut best);
        }
    }

    let (skips, mut future) = futures.swap_remove(best.future);
    let mut changes = future.apply(&best.changes);
    changes.extend(
        skips.iter().filter(|skip| !due.contains(skip)).map(|&after| Change::Skip { after }),
    );
    changes.extend(
        due.iter().filter(|skip| !skips.contains(skip)).map(|&after| Change::NoSkip { after }),
    );
    changes.sort_by_key(|change| match *change {
        Change::Boards { round, table, .. } => (round, table),
        Change::Skip { after } | Change::NoSkip { after } => (after, Table(u64::MAX)),
    });

    let losses = future.losses();
    let planned: Vec<_> =
        history::rematches(BTreeSet::new(), &schedule.grid).map(Rematch::who).collect();
    let rematches = history
        .rematches(&future.rows)
        .filter(|rematch| !planned.contains(&rematch.who()))
        .collect();
    let void_skip = scheduled.iter().copied().find(|skip| {
        *skip >= after && [&made, &due, &skips].iter().all(|skips| !skips.contains(skip))
    });
    let mut amended = schedule.clone();
    amended.grid.splice((after.0 * schedule.tables()) as usize.., future.rows);
    let rows = amended.rows().filter(|row| row.round > after).collect();
    Ok(Repair {
        replays: history.replays.clone(),
        casualties,
        changes,
        losses,
        rematches,
        void_skip,
        rows,
        is_optimal: !best.is_cut_short(),
    })
}

impl Rematch {
    fn who(self) -> [Pair; 2] {
        opponents(self.pairs)
    }
}

impl Repair {
    /// The boards lost even with the fix, summed over the tables.
    pub fn lost_boards(&self) -> u64 {
        count_boards(&self.losses)
    }

    /// Writes the remaining rounds as a schedule's CSV, with one more column, `omit`, for single boards
    /// to leave out. A table with none left to play has its boards empty.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},omit", HEADER.join(","))?;

        let (mut page, mut losses) = (Page::new(), self.losses.iter().peekable());
        for &(mut row) in &self.rows {
            let loss =
                losses.next_if(|loss| (loss.round, Some(loss.table)) == (row.round, row.table));
            let mut omit: Vec<_> =
                loss.iter().flat_map(|loss| &loss.boards).map(Board::to_string).collect();
            if row.boards.take_if(|boards| boards.count() == omit.len() as u64).is_some() {
                omit.clear();
            }
            put_csv_row(&mut page, &row, b',');
            page.empty_into(out)?;
            writeln!(out, "{}", omit.join(" "))?;
        }
        Ok(())
    }
}

fn count_boards(losses: &[Loss]) -> u64 {
    losses.iter().map(|loss| loss.boards.len() as u64).sum()
}
