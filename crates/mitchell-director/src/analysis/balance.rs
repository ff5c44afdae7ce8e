use serde::{Deserialize, Serialize};

use super::field::{Field, Unsound};
use super::scores::Scores;
use crate::schedule::Schedule;

/// How evenly a movement compares every two pairs, for a single ranking.
///
/// Two pairs score, over the board sets, +1 for playing one in the same direction, −1 for opposite
/// directions at different tables, and one less than its plays for meeting on it. In a fair movement
/// every two pairs score alike. A set is a group of boards that are always played together.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Balance {
    /// The standard deviation of the scores. Lower is fairer.
    pub sd: f64,
    /// The squared mean over the mean square, as a percentage.
    pub qc: f64,
    /// Like `qc`, but against the best that whole-number scores allow, so 100 is perfect.
    pub qf: f64,
}

/// What a [`Balance`] means for a single ranking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fairness {
    /// No two pairs are compared, or the comparisons cancel out: `qf` is 0.
    Meaningless,
    /// The ranking depends much on who sits where.
    Poor,
    /// `qf` is 65 or more.
    Reasonable,
    /// `qf` is 85 or more.
    Good,
    /// `qf` is 100.
    Perfect,
}

impl Balance {
    /// The figures in a word.
    pub fn fairness(self) -> Fairness {
        match self.qf {
            100.0.. => Fairness::Perfect,
            85.0.. => Fairness::Good,
            65.0.. => Fairness::Reasonable,
            0.0 => Fairness::Meaningless,
            _ => Fairness::Poor,
        }
    }
}

/// The balance of a schedule. Sit-outs are left out, and so are replays that have happened.
///
/// ```
/// # use mitchell_director::{Schedule, balance, mitchell_core::Movement};
/// let unswitched = balance(&Schedule::try_from(Movement::mitchell(7)?)?)?;
/// assert_eq!(format!("{:.4}", unswitched.sd), "3.4896");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the schedule cannot be played.
pub fn balance(schedule: &Schedule) -> Result<Balance, Unsound> {
    let scores = Scores::new(&Field::new(schedule)?);
    if scores.squares == 0 {
        return Ok(Balance { sd: 0.0, qc: 0.0, qf: 0.0 });
    }
    let [count, total, squares, least] =
        [scores.count, scores.total, scores.squares, scores.least_squares()].map(|n| n as f64);
    Ok(Balance {
        sd: (squares * count - total * total).max(0.0).sqrt() / count,
        qc: 100.0 * total * total / (count * squares),
        qf: 100.0 * least / squares,
    })
}
