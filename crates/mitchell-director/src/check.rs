use std::fmt;

use mitchell_core::{Board, Boards, Pair, Round, Table};
use serde::Serialize;

use crate::procession::Procession;
use crate::prose::{list, named, numbered};
use crate::row::opponents;
use crate::{Play, Row, Schedule};

/// The least that a pair should play of the boards in play, by the English Bridge Union's rule.
pub(crate) const FLOOR_PERCENT: u64 = 70;

/// What [`check`] found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Findings {
    /// What makes the movement unplayable, in the order it would happen.
    pub errors: Vec<Fault>,
    /// What makes it less fair.
    pub warnings: Vec<Warning>,
    /// A round such that one skip of East-West after it removes every error.
    pub missing_skip: Option<Round>,
}

/// Something that makes a movement unplayable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Fault {
    /// A pair meets boards that it has played.
    Replay {
        /// The pair.
        pair: Pair,
        /// When it plays them, and when it meets them again.
        rounds: [Round; 2],
        /// The boards.
        boards: Boards,
    },
    /// A pair has two seats at once.
    DoubleBooked {
        /// The pair.
        pair: Pair,
        /// When.
        round: Round,
        /// Where.
        tables: [Table; 2],
    },
}

/// Something that makes a movement less fair.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Warning {
    /// Two pairs meet more than once.
    Rematch {
        /// The pairs.
        pairs: [Pair; 2],
        /// When they meet.
        rounds: Vec<Round>,
    },
    /// Some boards are played more often than others.
    UnequalPlays {
        /// The plays of the least played board.
        fewest: u64,
        /// The plays of the most played board.
        most: u64,
    },
    /// Pairs play under 70% of the boards in play, which is the English Bridge Union's floor.
    FewBoards {
        /// The pairs.
        pairs: Vec<Pair>,
        /// The fewest boards that any of them plays.
        played: u64,
        /// The boards that anyone plays.
        in_play: u64,
    },
}

/// Checks a schedule.
///
/// ```
/// # use mitchell_director::{check, formats};
/// let csv = "round,table,ns,ew,first_board,last_board\n1,1,1,1,1,3\n2,1,1,2,1,3";
/// let findings = check(&formats::read_csv(csv, "example")?);
/// assert_eq!(findings.errors[0].to_string(), "NS1 plays boards 1-3 in round 1 and again in round 2");
/// # Ok::<(), formats::ReadError>(())
/// ```
pub fn check(schedule: &Schedule) -> Findings {
    let errors = faults(schedule.plays());
    let warnings = rematches(schedule.plays()).into_iter().chain(coverage(schedule)).collect();
    Findings { missing_skip: missing_skip(schedule, &errors), errors, warnings }
}

impl Fault {
    fn round(&self) -> Round {
        match *self {
            Self::Replay { rounds: [_, round], .. } | Self::DoubleBooked { round, .. } => round,
        }
    }
}

pub(crate) fn faults(plays: impl Iterator<Item = Play>) -> Vec<Fault> {
    let mut seats: Vec<_> = plays
        .flat_map(|play| play.pairs.map(|pair| (pair, play.round, play.table, play.boards)))
        .collect();
    seats.sort_unstable();
    let mut faults = Vec::new();
    for evening in seats.chunk_by(|a, b| a.0 == b.0) {
        let mut rounds = evening.chunk_by(|a, b| a.1 == b.1);
        let mut earlier: Vec<(Round, Boards)> = Vec::new();
        while let Some(at_once @ [(pair, round, table, _), others @ ..]) = rounds.next() {
            faults.extend(others.iter().map(|other| Fault::DoubleBooked {
                pair: *pair,
                round: *round,
                tables: [*table, other.2],
            }));
            faults.extend(at_once.iter().filter_map(|&(pair, round, _, now)| {
                earlier.iter().find_map(|&(first, then)| {
                    let boards =
                        Boards::new(now.first().max(then.first()), now.last().min(then.last()))?;
                    Some(Fault::Replay { pair, rounds: [first, round], boards })
                })
            }));
            earlier.extend(at_once.iter().map(|seat| (seat.1, seat.3)));
        }
    }
    faults.sort_by_key(Fault::round);
    faults
}

fn missing_skip(schedule: &Schedule, errors: &[Fault]) -> Option<Round> {
    // A missing skip troubles every moving pair.
    let trouble = errors.first().filter(|_| errors.len() as u64 + 1 >= schedule.tables())?.round();
    let procession = Procession::of(schedule).filter(|procession| procession.skips.is_empty())?;
    let cures = |&skip: &Round| {
        faults(procession.with_skips(&[skip]).iter().filter_map(Row::play)).is_empty()
    };
    Some(Round(trouble.0 - 1)).filter(|skip| skip.0 > 0 && cures(skip))
}

pub(crate) fn rematches(plays: impl Iterator<Item = Play>) -> Vec<Warning> {
    let mut meetings: Vec<_> = plays.map(|play| (opponents(play.pairs), play.round)).collect();
    meetings.sort_unstable();
    let repeated = meetings.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
    repeated
        .map(|same| Warning::Rematch {
            pairs: same[0].0,
            rounds: same.iter().map(|meeting| meeting.1).collect(),
        })
        .collect()
}

fn coverage(schedule: &Schedule) -> impl Iterator<Item = Warning> {
    let mut plays = vec![0; schedule.last_board().0 as usize + 1];
    let mut played = vec![0; schedule.pairs.len()];
    for play in schedule.plays() {
        play.boards.iter().for_each(|Board(board)| plays[board as usize] += 1);
        for pair in play.pairs {
            played[schedule.pair_index(pair)] += play.boards.count();
        }
    }
    plays.retain(|&count| count > 0);
    let in_play = plays.len() as u64;
    let range = plays.iter().min().zip(plays.iter().max()).filter(|(fewest, most)| fewest < most);
    let unequal = range.map(|(&fewest, &most)| Warning::UnequalPlays { fewest, most });

    let short = schedule
        .pairs
        .iter()
        .zip(played)
        .filter(|&(_, played)| 100 * played < FLOOR_PERCENT * in_play);
    let (pairs, played): (Vec<Pair>, Vec<u64>) = short.unzip();
    unequal.into_iter().chain(played.into_iter().min().map(|played| Warning::FewBoards {
        pairs,
        played,
        in_play,
    }))
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Replay { pair, rounds: [first, again], boards } => {
                let noun = if boards.count() == 1 { "board" } else { "boards" };
                write!(
                    f,
                    "{} plays {noun} {boards} in round {first} and again in round {again}",
                    named(pair)
                )
            }
            Self::DoubleBooked { pair, round, tables: [a, b] } if a == b => {
                write!(
                    f,
                    "{} is both North-South and East-West at table {a} in round {round}",
                    named(pair)
                )
            }
            Self::DoubleBooked { pair, round, tables: [a, b] } => {
                write!(f, "{} is at both table {a} and table {b} in round {round}", named(pair))
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rematch { pairs, rounds } => {
                write!(
                    f,
                    "{} meet in {}",
                    list(pairs.map(named)),
                    numbered("round", rounds.iter().map(|round| round.0))
                )
            }
            Self::UnequalPlays { fewest, most } => {
                write!(f, "boards are played unequally often: {fewest} to {most} times")
            }
            Self::FewBoards { pairs, played, in_play } => {
                match pairs[..] {
                    [pair] => write!(f, "{} plays", named(pair))?,
                    [_, _] | [_, _, _] => {
                        write!(f, "{} play", list(pairs.iter().copied().map(named)))?
                    }
                    _ => write!(f, "{} pairs play", pairs.len())?,
                }
                write!(
                    f,
                    " under {FLOOR_PERCENT}% of the {in_play} boards in play: as few as {played}"
                )
            }
        }
    }
}
