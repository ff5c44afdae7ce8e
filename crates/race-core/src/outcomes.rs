use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use crate::Series;
use crate::kernel::{self, Finish, MAX_BATCH};

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    /// The game's index in its series.
    pub game: u64,
    /// Its length.
    pub throws: u32,
    /// The winner's place in throwing order: 0 threw first.
    pub winner: u8,
}

/// The iterator of [`Series::outcomes`]. It holds one batch of results, which is 64 KiB.
#[derive(Clone)]
pub struct Outcomes {
    series: Series,
    games: Range<u64>,
    /// The games whose results are in `batch`.
    played: Range<u64>,
    batch: [Finish; MAX_BATCH],
}

impl Outcomes {
    pub(crate) fn new(series: Series, games: Range<u64>) -> Self {
        Self { series, games, played: 0..0, batch: [Finish::default(); _] }
    }

    #[cold]
    fn play_batch_of(&mut self, game: u64) {
        let len = self.series.batch_len();
        let first = game - game % len;
        let wanted = len.min(self.games.end - first);
        kernel::play(
            self.series.settings(),
            self.series.rows(game / len),
            &mut self.batch[..wanted as usize],
        );
        self.played = first..first + wanted;
    }
}

impl Iterator for Outcomes {
    type Item = Outcome;

    #[inline]
    fn next(&mut self) -> Option<Outcome> {
        let game = self.games.next()?;
        if game >= self.played.end {
            self.play_batch_of(game);
        }
        let Finish { throws, winner } = self.batch[(game - self.played.start) as usize];
        Some(Outcome { game, throws, winner })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.games.size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<Outcome> {
        self.games.start = self.games.nth(n)?;
        self.next()
    }

    /// Saturates where `usize` is narrower than 64 bits.
    fn count(self) -> usize {
        self.size_hint().0
    }

    fn last(mut self) -> Option<Outcome> {
        self.games.start = self.games.clone().next_back()?;
        self.next()
    }
}

impl FusedIterator for Outcomes {}

impl fmt::Debug for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcomes")
            .field("series", &self.series)
            .field("games", &self.games)
            .finish()
    }
}
