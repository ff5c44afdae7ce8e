//! Positions in which a throw is due, packed small.

use race_core::{Racer, Seat, Settings, State};

const MAX_PLAYERS: usize = 3;

/// The players from the thrower on, so positions that differ only in where the thrower sits are one.
///
/// The high bits have a nibble for each player's balance and grounding. The low bits have the points,
/// as digits in the base of the target.
#[derive(Clone, Copy)]
pub(super) struct Key(u32);

/// Room for 1000² or 100³.
const POINT_BITS: u32 = 20;
const LOWEST_BALANCE: i8 = -2;

impl Key {
    /// Stands for a game that the thrower has won. Nobody else throws with the lowest balance.
    pub(super) const WON: Self = Self(0);

    #[inline(always)]
    pub(super) fn of(state: &State) -> Self {
        let target = u32::from(state.settings().target());
        let (mut status, mut points) = (0, 0);
        for (seat, racer) in state.settings().seats().zip(state.racers()).take(MAX_PLAYERS) {
            let place = place(seat, state);
            let own = ((racer.balance - LOWEST_BALANCE) as u32) << 1 | u32::from(racer.grounded);
            status |= own << (4 * place);
            points += u32::from(racer.points) * [1, target, target * target][place];
        }
        Self(status << POINT_BITS | points)
    }

    /// The position, with its thrower in seat 1.
    pub(super) fn state(self, settings: Settings) -> State {
        let ((mut status, mut points), target) = (self.parts(), usize::from(settings.target()));
        let racers = settings.places().map(move |_| {
            let racer = Racer {
                points: (points % target) as u16,
                balance: (status >> 1 & 7) as i8 + LOWEST_BALANCE,
                grounded: status & 1 == 1,
            };
            (status, points) = (status >> 4, points / target);
            racer
        });
        State::from_racers(settings, racers, Seat::FIRST).expect("the key is of this race")
    }

    /// Puts a position after those that it usually leads to: the ones with more points and, since a
    /// grounded thrower usually just passes the dice, those with fewer grounded players to get past.
    /// `state` is this key's [`state`](Self::state).
    pub(super) fn rank(self, state: &State) -> Rank {
        let grounded = state.racers().take_while(|racer| racer.grounded).count();
        let points: u16 = state.racers().map(|racer| racer.points).sum();
        Rank(u64::from(!points) << 40 | (grounded as u64) << 32 | u64::from(self.0))
    }

    #[inline]
    fn parts(self) -> (usize, usize) {
        (self.0 as usize >> POINT_BITS, self.0 as usize % (1 << POINT_BITS))
    }
}

/// A key behind what it is sorted by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    pub(super) fn key(self) -> Key {
        Key(self.0 as u32)
    }
}

/// How many seats after the thrower `seat` is.
#[inline]
pub(super) fn place(seat: Seat, state: &State) -> usize {
    let (seat, thrower) = (seat.index(), state.thrower().index());
    if seat < thrower { seat + state.settings().players() - thrower } else { seat - thrower }
}

/// A map from keys to numbers. Few balances and groundings occur, and each that does gets a table.
#[derive(Clone)]
pub(super) struct Numbers {
    /// Each number + 1, since memory that stays zero costs nothing.
    tables: Vec<Vec<u32>>,
    table_len: usize,
}

impl Numbers {
    pub(super) fn new(settings: Settings) -> Self {
        let players = settings.players() as u32;
        let table_len = usize::from(settings.target()).pow(players);
        Self { tables: vec![Vec::new(); 1 << (4 * players)], table_len }
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<usize> {
        let (status, points) = key.parts();
        (*self.tables[status].get(points)? as usize).checked_sub(1)
    }

    #[inline]
    pub(super) fn set(&mut self, key: Key, number: usize) {
        let (status, points) = key.parts();
        if self.tables[status].is_empty() {
            self.tables[status] = vec![0; self.table_len];
        }
        self.tables[status][points] = number as u32 + 1;
    }
}
