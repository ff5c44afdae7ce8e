use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use crate::kernel::{self, Finish, MAX_BATCH};
use crate::series::Rows;
use crate::{Place, State};

/// How a game ended.
///
/// ```
/// # use race_core::{Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let outcome = series.outcomes(7..8).next().unwrap();
/// let mut replay = series.game(7);
/// replay.by_ref().for_each(drop);
/// assert_eq!(replay.state().winner(), Some(series.winning_seat(outcome)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// The game's index in its series.
    pub game: u64,
    /// Its length.
    pub throws: u32,
    /// The winner's place in throwing order. [`Series::winning_seat`](crate::Series::winning_seat)
    /// gives their seat.
    pub winner: Place,
}

/// The iterator of [`Series::outcomes`](crate::Series::outcomes) and [`State::outcomes`]. It holds
/// one batch of results, which is 64 KiB.
#[derive(Clone)]
pub struct Outcomes {
    start: State,
    rows: Rows,
    games: Range<u64>,
    /// The games whose results are in `batch`.
    played: Range<u64>,
    batch: [Finish; MAX_BATCH],
}

impl Finish {
    #[inline]
    fn outcome(self, game: u64) -> Outcome {
        Outcome { game, throws: self.throws, winner: Place(self.winner) }
    }
}

impl Outcomes {
    pub(crate) fn new(start: State, rows: Rows, games: Range<u64>) -> Self {
        Self { start, rows, games, played: 0..0, batch: [Finish::default(); _] }
    }

    #[cold]
    fn play_batch_of(&mut self, game: u64) {
        let len = self.start.settings().batch_len();
        let first = game - game % len;
        let wanted = len.min(self.games.end - first);
        kernel::play(
            &self.start,
            self.rows.of_batch(game / len),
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
        Some(self.batch[(game - self.played.start) as usize].outcome(game))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Outcome) -> B>(mut self, mut all: B, mut f: F) -> B {
        while let Some(first) = self.next() {
            all = f(all, first);
            let rest = &self.batch[(first.game - self.played.start) as usize + 1..];
            for (game, finish) in (self.games.start..self.played.end).zip(rest) {
                all = f(all, finish.outcome(game));
            }
            self.games.start = self.played.end;
        }
        all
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
            .field("start", &self.start)
            .field("rows", &self.rows)
            .field("games", &self.games)
            .finish()
    }
}
