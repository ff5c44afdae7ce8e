//! Much better evenings that the wishes just rule out.

use serde::{Deserialize, Serialize};

use super::ranking::{Ranked, Ranking};
use super::trade_offs::{coverage, sharing};
use super::wishes::Wishes;
use super::{Plan, candidate};

/// How many boards fewer or more still make the same evening's play.
const NEARBY_BOARDS: u32 = 3;

/// A much better evening that one change to the [`Wishes`] would allow.
///
/// ```
/// # use mitchell_director::{Change, Wishes, plan};
/// let wishes = Wishes::new(22);
/// let better = wishes.alternatives(&plan(&wishes)?[0]).next().unwrap();
/// assert_eq!(better.change, Change::Boards(22));
/// assert!(better.description.starts_with("11-table Mitchell, 11 × 2 boards."));
/// # Ok::<(), mitchell_director::PlanError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What to change.
    pub change: Change,
    /// The evening that it allows, as sentences.
    pub description: String,
}

/// A change to the [`Wishes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// Play this many boards.
    Boards(u32),
    /// Have this many copies of each board.
    Copies(u32),
    /// Have one winner, not two.
    OneWinner,
}

impl Wishes {
    /// These wishes, with one change.
    ///
    /// ```
    /// # use mitchell_director::{Change, Wishes};
    /// assert_eq!(Wishes::new(22).with(Change::Boards(22)).boards, 22..=22);
    /// ```
    pub fn with(&self, change: Change) -> Self {
        match change {
            Change::Boards(boards) => Self { boards: boards..=boards, ..self.clone() },
            Change::Copies(copies) => Self { copies, ..self.clone() },
            Change::OneWinner => Self { one_winner: true, two_winners: false, ..self.clone() },
        }
    }

    /// What would make a much better evening than `best`, the first plan for these wishes: up to three
    /// boards fewer or more, more copies, or one winner. See [`Alternative`] for an example.
    pub fn alternatives(&self, best: &Plan) -> impl Iterator<Item = Alternative> + use<> {
        let mut found = Vec::new();
        if self.check().is_err() {
            return found.into_iter();
        }
        let to_beat = much_better(best.points);

        let (&fewest, &most) = (self.boards.start(), self.boards.end());
        let nearby = (1..=NEARBY_BOARDS).flat_map(|by| [fewest.saturating_sub(by), most + by]);
        let nearby = nearby.filter_map(|boards| self.try_out(Change::Boards(boards), to_beat));
        found.extend(nearby.min_by_key(|(points, _)| *points).map(|(_, better)| better));

        // With a copy for every eight tables, no web of an ordinary evening shares.
        let mut limit = to_beat;
        for copies in (2..=self.pairs / 16 + 2).filter(|&copies| copies > self.copies) {
            if let Some((points, better)) = self.try_out(Change::Copies(copies), limit) {
                found.push(better);
                limit = much_better(points);
            }
        }

        let one_winner = self.two_winners.then(|| self.try_out(Change::OneWinner, to_beat));
        found.extend(one_winner.flatten().map(|(_, better)| better));
        found.into_iter()
    }

    /// The best evening after a change and its points, unless they are above `limit`.
    fn try_out(&self, change: Change, limit: u64) -> Option<(u64, Alternative)> {
        let wishes = self.with(change);
        wishes.check().ok()?;
        let mut candidates = candidate::all(&wishes);
        // Only a slow search could promise a rover's route.
        candidates.retain(|candidate| !candidate.rover);
        let Ranked { candidate, layout, points } =
            Ranking::new(candidates, &wishes).best_within(limit)?;
        let description = format!(
            "{}, {} × {} boards. {} {}",
            layout.name(),
            candidate.rounds,
            candidate.size,
            coverage(&candidate, &layout, &wishes),
            sharing(&layout)
        );
        Some((points, Alternative { change, description }))
    }
}

/// The most points of an evening that is much better than one with these.
fn much_better(points: u64) -> u64 {
    (2 * points / 3).min(points.saturating_sub(100))
}
