#[cfg(feature = "serde")]
mod stored;

use std::cmp::Reverse;

use race_core::{Outcome, Place, Series};

use crate::Estimate;

/// What happened in one or more games of a series.
///
/// ```
/// # use race_analysis::race_core::{Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let summary = race_analysis::simulate(series, 100_000.try_into()?, None, |_| {});
/// assert_eq!((summary.percentile(50), summary.longest().throws), (69, 826));
/// assert!(summary.gap().covers(0.024));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "stored::Unchecked"))]
pub struct Summary {
    series: Series,
    wins: Vec<u64>,
    /// How many games had each length, up to the longest.
    lengths: Vec<u64>,
    longest: Outcome,
}

/// Equal ranges of game length, for a histogram.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bins {
    start: u32,
    width: u32,
    count: u32,
}

impl Summary {
    /// A summary of no games, which must not leave this crate.
    pub(crate) fn empty(series: Series) -> Self {
        let longest = Outcome { game: 0, throws: 0, winner: Place::FIRST };
        Self { series, wins: vec![0; series.settings().players()], lengths: Vec::new(), longest }
    }

    /// Adds a game with a higher index than all so far.
    #[inline]
    pub(crate) fn add(&mut self, outcome: Outcome) {
        let length = outcome.throws as usize;
        if length >= self.lengths.len() {
            self.lengths.resize(length + 1, 0);
            self.longest = outcome;
        }
        self.lengths[length] += 1;
        self.wins[outcome.winner.after_first()] += 1;
    }

    pub(crate) fn merge(self, other: Self) -> Self {
        let rank = |summary: &Self| (summary.longest.throws, Reverse(summary.longest.game));
        let (mut longer, shorter) =
            if rank(&self) > rank(&other) { (self, other) } else { (other, self) };
        for (sums, more) in
            [(&mut longer.wins, shorter.wins), (&mut longer.lengths, shorter.lengths)]
        {
            sums.iter_mut()
                .zip(more)
                .filter(|&(_, more)| more > 0)
                .for_each(|(sum, more)| *sum += more);
        }
        longer
    }

    /// The series that the games came from.
    pub fn series(&self) -> Series {
        self.series
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The throws of all of them.
    pub fn throws(&self) -> u64 {
        self.lengths().map(|(length, games)| u64::from(length) * games).sum()
    }

    /// The games won, by throwing order.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The share of games won, by throwing order.
    pub fn win_shares(&self) -> impl ExactSizeIterator<Item = Estimate> {
        let games = self.games();
        self.wins.iter().map(move |&wins| Estimate::share(wins, games))
    }

    /// How unfair the race is: the best place's share of the wins, minus the worst's.
    ///
    /// Noise alone leaves a gap, so the value runs high in a race that is nearly fair. The interval
    /// allows for that, and holds the true gap at least 95 times in 100.
    pub fn gap(&self) -> Estimate {
        Estimate::gap(&self.wins)
    }

    /// The longest game; of several, the first.
    pub fn longest(&self) -> Outcome {
        self.longest
    }

    /// The mean length of a game.
    pub fn mean_throws(&self) -> Estimate {
        let mean = self.throws() as f64 / self.games() as f64;
        let squares =
            self.lengths().map(|(length, games)| (f64::from(length) - mean).powi(2) * games as f64);
        Estimate::mean(mean, squares.sum(), self.games())
    }

    /// The shortest length that `percent` of the games do not exceed. 0 gives the shortest game, 50
    /// the median, and 100 or more the longest.
    pub fn percentile(&self, percent: u8) -> u32 {
        let wanted = u128::from(self.games()) * u128::from(percent);
        let mut so_far = 0;
        let reached = self.lengths().find(|&(_, games)| {
            so_far += u128::from(games);
            so_far * 100 >= wanted
        });
        reached.map_or(self.longest.throws, |(length, _)| length)
    }

    /// The first and last length of each bin, and the games in it.
    ///
    /// ```
    /// # use race_analysis::race_core::{Series, Settings};
    /// # let series = Series::new(Settings::default(), 1);
    /// let summary = race_analysis::simulate(series, 1000.try_into()?, None, |_| {});
    /// let bins = race_analysis::Bins::covering(&[&summary], 10);
    /// assert!(summary.histogram(bins).map(|(_first, _last, games)| games).sum::<u64>() >= 990);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, bins: Bins) -> impl Iterator<Item = (u32, u32, u64)> {
        (0..bins.count).map(move |bin| {
            let first = bins.start + bin * bins.width;
            let games = self.lengths.iter().skip(first as usize).take(bins.width as usize).sum();
            (first, first + bins.width - 1, games)
        })
    }

    /// Each length that occurred, and how often.
    fn lengths(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.lengths.iter().copied()).filter(|&(_, games)| games > 0)
    }
}

impl Bins {
    /// At most `most` + 1 bins of a round width, from the shortest game to the 99th percentile.
    pub fn covering(summaries: &[&Summary], most: u8) -> Self {
        let low = summaries.iter().map(|summary| summary.percentile(0)).min().unwrap_or(0);
        let high = summaries.iter().map(|summary| summary.percentile(99)).max().unwrap_or(0);
        let least = (high - low) / u32::from(most.max(1)) + 1;
        let power = 10_u32.pow(least.ilog10());
        let width = [1, 2, 5]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&width| width >= least)
            .unwrap_or(10 * power);
        Self { start: low - low % width, width, count: high / width - low / width + 1 }
    }
}
