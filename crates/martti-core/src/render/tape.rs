//! The last digits of numbers and players, ready to be stamped.

use crate::block::BLOCK;
use crate::{Direction, Game, Player};

const ENDINGS: usize = BLOCK as usize;

/// Three digits, then how many of them are leading zeros that a line leaves out.
pub(super) type Digits = [u8; 4];

/// 000 to 999, as the endings of larger numbers.
pub(super) static PADDED: [Digits; ENDINGS] = {
    let mut table = [[0; 4]; ENDINGS];
    let mut n = 0;
    while n < ENDINGS {
        table[n] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8, 0];
        n += 1;
    }
    table
};

/// The players in playing order.
#[derive(Debug, Clone)]
pub(super) struct Tape {
    players: u64,
    wound: Option<Direction>,
    /// Players below 1000. A ring of only those goes round and round, so a block needs no wrap.
    low: [Digits; 2 * ENDINGS],
    /// The endings of higher players.
    high: [Digits; ENDINGS],
}

impl Tape {
    pub(super) fn new(game: Game) -> Self {
        Self { players: game.players(), wound: None, low: [[0; 4]; _], high: [[0; 4]; _] }
    }

    /// The players from `player` on, for as long as the digits above their last three stay the same.
    pub(super) fn read(&mut self, Player(player): Player, direction: Direction) -> &[Digits] {
        let lap = self.players.min(BLOCK - 1) as usize;
        if self.wound != Some(direction) {
            self.wind(lap, direction);
        }
        let ending = (player % BLOCK) as usize;
        let above = (self.players - player).min(BLOCK - 1 - ending as u64) as usize;
        let (tape, further) = match (direction, player < BLOCK) {
            (Direction::Clockwise, true) => (&self.low[ending - 1..], above),
            (Direction::Clockwise, false) => (&self.high[ending..], above),
            (Direction::Anticlockwise, true) => (&self.low[lap - ending..], ending - 1),
            (Direction::Anticlockwise, false) => (&self.high[ENDINGS - 1 - ending..], ending),
        };
        if self.players < BLOCK { tape } else { &tape[..=further] }
    }

    fn wind(&mut self, lap: usize, direction: Direction) {
        self.wound = Some(direction);
        self.high = PADDED;
        for (player, digits) in (1..=lap).zip(&mut self.low) {
            *digits = PADDED[player];
            digits[3] = 2 - player.ilog10() as u8;
        }
        if direction == Direction::Anticlockwise {
            self.high.reverse();
            self.low[..lap].reverse();
        }
        repeat(&mut self.low, lap);
    }
}

/// Fills `items` with copies of its first `period` items.
pub(super) fn repeat<T: Copy>(items: &mut [T], period: usize) {
    let mut done = period;
    while done < items.len() {
        let more = done.min(items.len() - done);
        items.copy_within(..more, done);
        done += more;
    }
}
