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
/// # use mitchell_director::{Wishes, plan};
/// let wishes = Wishes::new(22);
/// let better = wishes.alternatives(&plan(&wishes)?[0]).next().unwrap();
/// assert_eq!(better.wishes.boards, 22..=22);
/// assert!(better.description.starts_with("11-table Mitchell, 11 × 2 boards."));
/// # Ok::<(), mitchell_director::PlanError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// The wishes, with that change.
    pub wishes: Wishes,
    /// The evening that they allow, as sentences.
    pub description: String,
}

impl Wishes {
    /// What would make a much better evening than `best`, the first plan for these wishes: up to three
    /// boards fewer or more, more copies, or one winner. See [`Alternative`] for an example.
    pub fn alternatives(&self, best: &Plan) -> impl Iterator<Item = Alternative> + use<> {
        // Any evening is much better than one of single boards.
        let is_awkward = best.schedule.boards_per_round() == Some(1);
        let to_beat = if is_awkward { u64::MAX } else { much_better(best.points) };

        let (fewest, most) = (self.boards.start(), self.boards.end());
        let nearby = (1..=NEARBY_BOARDS)
            .flat_map(|by| [fewest.saturating_sub(by), most.saturating_add(by)])
            .filter_map(|count| try_out(Self { boards: count..=count, ..self.clone() }, to_beat));
        let mut found = Vec::from_iter(nearby.min_by_key(|&(points, _)| points));

        // With a copy for every eight tables, no web of an ordinary evening shares.
        let mut limit = to_beat;
        for copies in (2..=best.schedule.tables() / 8 + 2).filter(|&copies| copies > self.copies) {
            if let Some((points, better)) = try_out(Self { copies, ..self.clone() }, limit) {
                found.push((points, better));
                limit = much_better(points);
            }
        }

        if self.two_winners {
            let one_winner = Self { one_winner: true, two_winners: false, ..self.clone() };
            found.extend(try_out(one_winner, to_beat));
        }
        found.into_iter().map(|(_, better)| better)
    }
}

/// The points of the best evening for these wishes, and that evening, unless they are above `limit`.
fn try_out(wishes: Wishes, limit: u64) -> Option<(u64, Alternative)> {
    wishes.check().ok()?;
    let mut candidates = candidate::all(&wishes);
    // Only a slow search could promise a rover's route.
    candidates.retain(|candidate| !candidate.rover && candidate.size > 1);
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
    Some((points, Alternative { wishes, description }))
}

/// The most points of an evening that is much better than one with these.
fn much_better(points: u64) -> u64 {
    (2 * points / 3).min(points.saturating_sub(100))
}
