use super::{Finish, LANES};

/// Hands out a batch's games to the lanes, and records how they end.
pub(super) struct Ledger<'a> {
    finishes: &'a mut [Finish],
    started: usize,
    /// A bit for each lane that has a game.
    busy: u128,
    /// The window and the lane.
    pub(super) last_start: (u64, usize),
    /// Each lane's game, and its throws so far.
    games: [u32; LANES],
    pub(super) throws: [u32; LANES],
}

impl<'a> Ledger<'a> {
    #[inline(always)]
    pub(super) fn new(finishes: &'a mut [Finish]) -> Self {
        Self { finishes, started: 0, busy: 0, last_start: (0, 0), games: [0; _], throws: [0; _] }
    }

    #[inline(always)]
    pub(super) fn is_done(&self) -> bool {
        self.busy == 0
    }

    /// Records the games of the lanes that have `stopped`, each won by the place in `places`, and
    /// returns which of those lanes get a new one.
    #[inline(always)]
    pub(super) fn turn_over(&mut self, window: u64, stopped: u128, places: &[u8; LANES]) -> u128 {
        let left = self.finishes.len() - self.started;
        let mut starting = stopped;
        if left >= LANES && self.busy == u128::MAX {
            // Nearly always, every such lane both ends a game and starts one.
            for lane in bits(stopped) {
                self.finish(lane, places[lane]);
                self.start(lane);
            }
        } else {
            bits(stopped & self.busy).for_each(|lane| self.finish(lane, places[lane]));
            bits(stopped).take(left).for_each(|lane| self.start(lane));
            starting = bits(stopped).take(left).fold(0, |lanes, lane| lanes | 1 << lane);
            self.busy = self.busy & !stopped | starting;
        }
        if let Some(lane) = starting.checked_ilog2() {
            self.last_start = (window, lane as usize);
        }
        starting
    }

    #[inline(always)]
    fn start(&mut self, lane: usize) {
        (self.games[lane], self.throws[lane]) = (self.started as u32, 0);
        self.started += 1;
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, winner: u8) {
        self.finishes[self.games[lane] as usize] = Finish { throws: self.throws[lane], winner };
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn bits(mut mask: u128) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES)?;
        mask &= mask - 1;
        Some(bit)
    })
}
