use race_core::{Outcome, Series};

use super::Summary;

#[derive(serde::Deserialize)]
#[serde(rename = "Summary", expecting = "the summary of some races")]
pub(super) struct Unchecked {
    series: Series,
    wins: Vec<u64>,
    lengths: Vec<u64>,
    longest: Outcome,
}

impl TryFrom<Unchecked> for Summary {
    type Error = &'static str;

    fn try_from(unchecked: Unchecked) -> Result<Self, Self::Error> {
        let Unchecked { series, wins, lengths, longest } = unchecked;
        let total = |counts: &[u64]| counts.iter().copied().map(u128::from).sum::<u128>();
        let throws = (0..)
            .zip(&lengths)
            .try_fold(0_u64, |sum, (length, games)| sum.checked_add(games.checked_mul(length)?));
        let is_counted = |counts: &[u64], index| counts.get(index).is_some_and(|&count| count > 0);

        if wins.len() != series.settings().players() {
            Err("a summary has a count of wins for each player")
        } else if total(&wins) != total(&lengths) {
            Err("a summary's wins and lengths must count the same games")
        } else if is_counted(&lengths, 0) || throws.is_none() {
            Err("a summary's games take a throw or more each, and fewer than 2^64 in all")
        } else if lengths.len().checked_sub(1) != Some(longest.throws as usize)
            || !is_counted(&lengths, longest.throws as usize)
            || !is_counted(&wins, longest.winner.after_first())
            || u128::from(longest.game) >= total(&wins)
        {
            Err("a summary's longest game must be the longest of those that it counts")
        } else {
            Ok(Self { series, wins, lengths, longest })
        }
    }
}
