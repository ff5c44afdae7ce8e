//! What a director asks for, and why it may be refused.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::candidate;
use crate::schedule::conduct::Winners;
use crate::schedule::limits::MAX_TABLES;

const PAIRS: RangeInclusive<u32> = 4..=2 * MAX_TABLES as u32;
const BOARDS: RangeInclusive<u32> = 1..=100;

/// The evening that a director wants.
///
/// ```
/// # use mitchell_director::{Wishes, plan};
/// let wishes = Wishes { one_winner: true, stationary: 3, ..Wishes::new(12) };
/// assert!(plan(&wishes)?.iter().all(|plan| plan.schedule.stationary().count() >= 3));
/// # Ok::<(), mitchell_director::PlanError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wishes {
    /// How many pairs came, from 4 to 200.
    pub pairs: u32,
    /// How many boards the rounds should add up to, from 1 to 100.
    pub boards: RangeInclusive<u32>,
    /// The physical copies of each board.
    pub copies: u32,
    /// Insists that all pairs are ranked together.
    pub one_winner: bool,
    /// Insists that North-South and East-West are ranked apart.
    pub two_winners: bool,
    /// The fewest pairs that must never change tables. One that a rover displaces still counts.
    pub stationary: u32,
}

/// Why there is no plan.
///
/// ```
/// # use mitchell_director::{PlanError, Wishes, plan};
/// let refusal = plan(&Wishes { boards: 26..=26, ..Wishes::new(8) });
/// assert_eq!(refusal, Err(PlanError::NothingFits(vec![25, 28])));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// Too few or too many pairs.
    #[error("a plan is for {least} to {most} pairs, not {0}", least = PAIRS.start(), most = PAIRS.end())]
    Pairs(u32),
    /// The range of boards is empty or out of bounds.
    #[error("the boards must be a number or a rising range, from {} to {}", BOARDS.start(), BOARDS.end())]
    Boards,
    /// There is no copy of the boards.
    #[error("a plan needs 1 or more copies of the boards")]
    Copies,
    /// Both one winner and two are insisted on.
    #[error("a plan has one winner or two, not both")]
    Winners,
    /// The field is too small for two winners.
    #[error("with {0} pairs, only a movement with one winner has enough rounds")]
    TwoWinners(u32),
    /// No movement for this field keeps more than this many pairs at their tables.
    #[error("at most {0} of these pairs can stay at one table all evening")]
    Stationary(u32),
    /// No movement of enough rounds has that many boards. These are the nearest counts that work.
    #[error("no movement for this field makes enough rounds of that many boards: try {}", either(.0))]
    NothingFits(Vec<u32>),
}

fn either(counts: &[u32]) -> String {
    counts.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ")
}

impl Wishes {
    /// 24 to 27 boards and one copy, with one winner or two, and any pair may move.
    ///
    /// ```
    /// # use mitchell_director::Wishes;
    /// assert_eq!(Wishes::new(17).boards, 24..=27);
    /// ```
    pub const fn new(pairs: u32) -> Self {
        Self {
            pairs,
            boards: 24..=27,
            copies: 1,
            one_winner: false,
            two_winners: false,
            stationary: 0,
        }
    }

    /// The kind that is insisted on.
    pub(super) fn winners(&self) -> Option<Winners> {
        self.one_winner.then_some(Winners::One).or(self.two_winners.then_some(Winners::Two))
    }

    pub(super) fn check(&self) -> Result<(), PlanError> {
        let (fewest, most) = (self.boards.start(), self.boards.end());
        if !PAIRS.contains(&self.pairs) {
            Err(PlanError::Pairs(self.pairs))
        } else if fewest > most || !BOARDS.contains(fewest) || !BOARDS.contains(most) {
            Err(PlanError::Boards)
        } else if self.copies == 0 {
            Err(PlanError::Copies)
        } else if self.one_winner && self.two_winners {
            Err(PlanError::Winners)
        } else {
            Ok(())
        }
    }

    /// The wish to blame, when nothing meets them all.
    pub(super) fn refusal(&self) -> PlanError {
        let mut others = candidate::all(&Self { boards: BOARDS, stationary: 0, ..self.clone() });
        others.retain(|other| !other.rover && other.size > 1);
        match others.iter().map(|other| other.outline.stationary).max() {
            None => PlanError::TwoWinners(self.pairs),
            Some(most) if most < self.stationary => PlanError::Stationary(most),
            Some(_) => {
                others.retain(|other| other.outline.stationary >= self.stationary);
                let counts = others.iter().map(|other| other.boards() as u32);
                let below = counts.clone().filter(|count| count < self.boards.start()).max();
                let above = counts.filter(|count| count > self.boards.end()).min();
                PlanError::NothingFits(below.into_iter().chain(above).collect())
            }
        }
    }
}
