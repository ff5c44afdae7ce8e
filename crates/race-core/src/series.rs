use core::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kernel::{self, LANES, MAX_BATCH};
use crate::{Dice, DiceSource, Game, Outcomes, Seat, Settings, State};

/// The games that a seed names, numbered from 0.
///
/// A game is the same on every CPU, in every release, and whichever other games are asked for.
///
/// ```
/// # use race_core::{Event, Series, Settings};
/// let series = Series::new(Settings::default(), 1);
/// let longest = series.outcomes(0..10_000).max_by_key(|outcome| outcome.throws).unwrap();
/// let throws = series.game(longest.game).filter(|event| matches!(event, Event::Throw { .. }));
/// assert_eq!(throws.count(), longest.throws as usize);
/// ```
///
/// # Layout
///
/// - **Keys.** A ChaCha8 key is the seed in 8 little-endian bytes, a purpose byte, and 23 zeros. The
///   purpose is 0 for dice where nobody can be grounded, 1 for other dice, and 2 for first seats.
///   So two rule sets that can differ get independent dice, and compare as independent samples.
/// - **Batches.** Games come in batches of [`batch_len`](Self::batch_len). Batch *b* reads stream
///   *b* as rows of 128 bytes, and each of 128 lanes reads its own column.
/// - **Starts.** Before rows 0, 8, 16, … each idle lane, lowest first, starts the batch's next game.
///   Games are numbered as they start, so a game's length has no bearing on whether it is counted.
/// - **Dice.** A lane passes over a byte of 252 or more. Any other byte is one step: giving up the
///   dice, or throwing byte ÷ 42 + 1 and byte mod 6 + 1.
/// - **First seat.** Game *i* reads stream *i* as 32-bit little-endian words, and takes the top six
///   bits of each until they are below the number of players. That is the seat, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Series {
    settings: Settings,
    seed: u64,
}

/// The throws of one game of a [`Series`].
#[derive(Debug, Clone)]
pub struct SeededDice {
    rows: ChaCha8Rng,
    lane: usize,
}

impl Series {
    /// The games of `seed`.
    pub const fn new(settings: Settings, seed: u64) -> Self {
        Self { settings, seed }
    }

    /// The settings of every game.
    pub const fn settings(self) -> Settings {
        self.settings
    }

    /// The seed.
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// How each of `games` ends, in order. This is the fast way to play many.
    pub fn outcomes(self, games: Range<u64>) -> Outcomes {
        Outcomes::new(self, games)
    }

    /// Replays one game.
    pub fn game(self, index: u64) -> Game<SeededDice> {
        let mut words = self.stream(2, index);
        loop {
            let seat = Seat((words.next_u32() >> 26) as u8);
            if seat.index() < self.settings.players() {
                return Game::from_state(State::start(self.settings, seat), self.dice(index));
            }
        }
    }

    /// The throws of one game, which are the same whoever starts.
    pub fn dice(self, index: u64) -> SeededDice {
        let (batch, place) = (index / self.batch_len(), index % self.batch_len());
        let (row, lane) = kernel::play(
            self.settings,
            self.rows(batch),
            &mut [Default::default(); MAX_BATCH][..=place as usize],
        );
        self.column(batch, row, lane)
    }

    /// How many games are played together: 2^28 ÷ (players × target), rounded down to a multiple of
    /// 1024 and kept between 1024 and 8192. Threads should split their work at multiples of it.
    pub fn batch_len(self) -> u64 {
        let size = self.settings.players() as u64 * u64::from(self.settings.target());
        ((1 << 28) / size / 1024 * 1024).clamp(1024, MAX_BATCH as u64)
    }

    pub(crate) fn rows(self, batch: u64) -> ChaCha8Rng {
        self.stream(self.settings.grounds().into(), batch)
    }

    fn column(self, batch: u64, row: u64, lane: usize) -> SeededDice {
        let mut rows = self.rows(batch);
        rows.set_word_pos(u128::from(row) * (LANES as u128 / 4));
        SeededDice { rows, lane }
    }

    fn stream(self, purpose: u8, stream: u64) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8] = purpose;
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        generator
    }
}

impl DiceSource for SeededDice {
    fn throw(&mut self) -> Option<Dice> {
        Some(Dice::from_bytes(|| {
            let mut row = [0; LANES];
            self.rows.fill_bytes(&mut row);
            row[self.lane]
        }))
    }

    fn skip(&mut self) {
        self.throw();
    }
}
