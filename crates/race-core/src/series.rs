use core::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kernel::{self, LANES, MAX_BATCH};
use crate::{Dice, DiceSource, Game, Outcome, Outcomes, Rules, Seat, Settings, State};

const FIRST_SEATS: u8 = 2;
const HOUSE_RULES: u8 = 64;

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
/// - **Keys.** A ChaCha8 key is the seed in 8 little-endian bytes, a purpose byte, a byte that is 1
///   only for [`State::outcomes`], and 22 zeros.
/// - **Purposes.** 0 is for the dice of `original`, 1 for those of `doubles-to-restart` (0 if one
///   plays alone, when the two are the same), and 2 for first seats. Any other rule set's dice have
///   64 + 16 × overshoot + 4 × collision + doubles, counting each rule's choices from 0: halve,
///   bounce, win; ground, knock, none; extra, none. So rule sets compare as independent samples.
/// - **Batches.** Games come in batches of [`batch_len`](Self::batch_len). Batch *b* reads stream
///   *b* as rows of 128 bytes, and each of 128 lanes reads its own column.
/// - **Starts.** Before rows 0, 8, 16, … each idle lane, lowest first, starts the batch's next game.
///   Games are numbered as they start, so a game's length has no bearing on whether it is counted.
/// - **Dice.** A lane passes over a byte of 252 or more. Any other byte is one step: giving up the
///   dice, or throwing byte ÷ 42 + 1 and byte mod 6 + 1.
/// - **First seat.** Game *i* reads stream *i* as 32-bit little-endian words, and takes the top six
///   bits of each until they are below the number of players. That is the seat, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// The games of the same seed under other rules.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self::new(self.settings.with_rules(rules), self.seed)
    }

    /// How each of `games` ends, in order. This is the fast way to play many.
    ///
    /// ```
    /// # use race_core::{Place, Series, Settings};
    /// let outcomes = Series::new(Settings::default(), 1).outcomes(0..100_000);
    /// assert_eq!(outcomes.filter(|outcome| outcome.winner == Place::FIRST).count(), 18_707);
    /// ```
    pub fn outcomes(self, games: Range<u64>) -> Outcomes {
        Outcomes::new(State::new(self.settings), self.rows(), games)
    }

    /// Replays one game.
    ///
    /// ```
    /// # use race_core::{Series, Settings};
    /// let opening = Series::new(Settings::default(), 1).game(0).next().unwrap();
    /// assert_eq!(opening.to_string(), "   1/Ned/6/6");
    /// ```
    pub fn game(self, index: u64) -> Game<SeededDice> {
        Game::from_state(State::start(self.settings, self.first_seat(index)), self.dice(index))
    }

    /// Who throws first in one game.
    pub fn first_seat(self, index: u64) -> Seat {
        let mut words = stream(self.seed, [FIRST_SEATS, 0], index);
        loop {
            let seat = Seat((words.next_u32() >> 26) as u8);
            if seat.index() < self.settings.players() {
                return seat;
            }
        }
    }

    /// Where the winner of one of these games sat.
    pub fn winning_seat(self, outcome: Outcome) -> Seat {
        self.settings.seat_at(outcome.winner, self.first_seat(outcome.game))
    }

    /// The throws of one game, which are the same whoever starts.
    pub fn dice(self, index: u64) -> SeededDice {
        let mut rows = self.rows().of_batch(index / self.batch_len());
        let earlier = (index % self.batch_len()) as usize;
        let finishes = &mut [Default::default(); MAX_BATCH][..=earlier];
        let (row, lane) = kernel::play(&State::new(self.settings), rows.clone(), finishes);
        rows.set_word_pos(u128::from(row) * (LANES as u128 / 4));
        SeededDice { rows, lane }
    }

    /// How many games are played together: 2^28 ÷ (players × target), rounded down to a multiple of
    /// 1024 and kept between 1024 and 8192. Threads should split their work at multiples of it.
    pub fn batch_len(self) -> u64 {
        self.settings.batch_len()
    }

    pub(crate) fn rows(self) -> Rows {
        let rules = self.settings.rules();
        let purpose = match rules {
            Rules::Original | Rules::DoublesToRestart => self.settings.grounds().into(),
            _ => {
                let [overshoot, collision, doubles] =
                    [rules.overshoot() as u8, rules.collision() as u8, rules.doubles() as u8];
                HOUSE_RULES + 16 * overshoot + 4 * collision + doubles
            }
        };
        Rows { seed: self.seed, purpose, from_position: false }
    }
}

impl State {
    /// How each of `games` ends when played on from here, with dice that `seed` names.
    ///
    /// Throws are counted from here, and throwing order from the thrower. The dice are laid out as
    /// for a [`Series`], but are those of none of its games.
    ///
    /// ```
    /// # use race_core::{Place, Racer, Rules, Seat, Settings, State};
    /// let settings = Settings::new(2, 64, Rules::default())?;
    /// let state = State::from_racers(settings, [57, 30].map(Racer::at), Seat::FIRST)?;
    /// let wins = state.outcomes(1, 0..100_000).filter(|game| game.winner == Place::FIRST);
    /// assert!(wins.count().abs_diff(58_504) < 500);
    /// # Ok::<(), race_core::StateError>(())
    /// ```
    pub fn outcomes(&self, seed: u64, games: Range<u64>) -> Outcomes {
        let rows = Rows { from_position: true, ..Series::new(self.settings(), seed).rows() };
        Outcomes::new(*self, rows, games)
    }
}

/// The key of some games' dice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rows {
    seed: u64,
    purpose: u8,
    from_position: bool,
}

impl Rows {
    pub(crate) fn of_batch(self, batch: u64) -> ChaCha8Rng {
        stream(self.seed, [self.purpose, self.from_position.into()], batch)
    }
}

fn stream(seed: u64, tag: [u8; 2], number: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..10].copy_from_slice(&tag);
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(number);
    generator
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
