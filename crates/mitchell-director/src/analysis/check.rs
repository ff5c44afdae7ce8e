use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Board, Pair, Round, Seat, Side, Table};

use super::findings::{FLOOR_PERCENT, Fault, Findings, Warning};
use super::ledger::{rematches, replays};
use crate::schedule::Schedule;
use crate::schedule::row::Row;

/// Checks a schedule for replays, double bookings and unfairness.
///
/// ```
/// # use mitchell_director::{check, formats::Format};
/// let csv = "round,table,ns,ew,first_board,last_board\n1,1,1,1,1,3\n2,1,1,2,1,3";
/// let findings = check(&Format::Csv.read(csv, "example")?);
/// assert_eq!(findings.errors[0].to_string(), "NS1 plays boards 1-3 in round 1 and again in round 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(schedule: &Schedule) -> Findings {
    let (history, errors) = faults(schedule);
    let warnings = gaps(schedule)
        .chain(waiting_table(schedule))
        .chain(rematch_warnings(schedule))
        .chain(coverage(schedule));
    let (warnings, missing_skip) = (warnings.collect(), missing_skip(schedule, &errors));
    Findings { errors, warnings, missing_skip, history }
}

/// The first thing that keeps a schedule from being played.
pub(crate) fn first_error(schedule: &Schedule) -> Option<Fault> {
    faults(schedule).1.into_iter().next()
}

/// Those that are history, and the errors.
fn faults(schedule: &Schedule) -> (Vec<Fault>, Vec<Fault>) {
    let mut faults = Vec::new();
    for rows in schedule.each_round() {
        let mut places = BTreeMap::new();
        for &Row { round, table, north_south, east_west, .. } in rows {
            for pair in [north_south, east_west].into_iter().flatten() {
                let first = places.insert(pair, table);
                faults.extend(first.map(|first| Fault::DoubleBooked {
                    pair,
                    round,
                    tables: [first, table],
                }));
            }
        }
    }
    for (row, pair, first, boards) in replays(schedule) {
        let rounds = [first, row.round];
        faults.extend(boards.runs().iter().map(|&boards| Fault::Replay { pair, rounds, boards }));
    }
    faults.sort_by_key(|fault| match *fault {
        Fault::Replay { pair, .. } | Fault::DoubleBooked { pair, .. } => (fault.round(), pair),
    });
    let is_history =
        |fault: &Fault| matches!(fault, Fault::Replay { .. }) && schedule.is_over(fault.round());
    faults.into_iter().partition(is_history)
}

fn missing_skip(schedule: &Schedule, errors: &[Fault]) -> Option<Round> {
    // A missing skip troubles every moving pair.
    let trouble =
        errors.first().filter(|_| errors.len() + 1 >= schedule.tables() as usize)?.round();
    schedule.conduct().skips.as_ref().filter(|skips| skips.is_empty())?;
    let skip = Some(Round(trouble.0 - 1)).filter(|skip| skip.0 > 0)?;
    let mut cured = schedule.to_draft();
    cured.set_skips(vec![skip]);
    first_error(&cured.finish().ok()?).is_none().then_some(skip)
}

/// What a file may have lost or mistyped.
fn gaps(schedule: &Schedule) -> impl Iterator<Item = Warning> {
    let rounds: Vec<_> = schedule.missing_rounds().collect();
    let used: BTreeSet<_> = schedule.rows().map(|row| row.table).collect();
    let tables: Vec<_> =
        (1..=schedule.tables().into()).map(Table).filter(|table| !used.contains(table)).collect();
    let idle = schedule.each_round().filter_map(|rows| {
        let idle = rows.iter().filter(|row| row.both().is_some() && !row.is_played());
        let tables: Vec<_> = idle.map(|row| row.table).collect();
        (!tables.is_empty()).then_some(Warning::NoBoards { round: rows[0].round, tables })
    });
    let missing = (!rounds.is_empty()).then_some(Warning::MissingRounds { rounds });
    let unused = (!tables.is_empty()).then_some(Warning::UnusedTables { tables });
    missing.into_iter().chain(unused).chain(idle)
}

/// A last table whose East-West stay, while all others move, and whose North-South never return.
fn waiting_table(schedule: &Schedule) -> Option<Warning> {
    let last = Table(schedule.tables().into());
    let mut staying = schedule.stationary().filter(|(pair, _)| pair.field == Some(Side::EastWest));
    let (_, table) = staying.next().filter(|&(_, table)| table == last && table.0 > 2)?;
    let visitors = schedule.rows().filter(|row| row.table == table).map(|row| row.north_south);
    (BTreeSet::from_iter(visitors).len() as u64 == schedule.rounds() && schedule.rounds() > 2)
        .then_some(Warning::WaitingTable { phantom: Seat { side: Side::EastWest, table } })
}

pub(crate) fn rematch_warnings(schedule: &Schedule) -> impl Iterator<Item = Warning> {
    rematches(schedule.rows()).into_iter().map(|(pairs, rows)| Warning::Rematch {
        pairs,
        rounds: rows.iter().map(|row| row.round).collect(),
    })
}

fn coverage(schedule: &Schedule) -> impl Iterator<Item = Warning> {
    let mut plays = vec![0; schedule.last_board().0 as usize + 1];
    let mut played = vec![0; schedule.pairs().len()];
    for row in schedule.plays() {
        let boards = row.played();
        boards.iter().for_each(|Board(board)| plays[board as usize] += 1);
        row.pairs().for_each(|pair| played[schedule.pair_index(pair)] += boards.count());
    }
    plays.retain(|&count| count > 0);
    let in_play = plays.len() as u64;
    let range = plays.iter().min().zip(plays.iter().max()).filter(|(fewest, most)| fewest < most);
    let unequal = range.map(|(&fewest, &most)| Warning::UnequalPlays { fewest, most });

    let short = schedule.pairs().iter().zip(played);
    let (pairs, played): (Vec<Pair>, Vec<u64>) =
        short.filter(|&(_, played)| 100 * played < FLOOR_PERCENT * in_play).unzip();
    let few = played.into_iter().min().map(|played| Warning::FewBoards { pairs, played, in_play });
    unequal.into_iter().chain(few)
}
