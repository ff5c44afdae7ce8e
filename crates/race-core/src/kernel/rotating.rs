use crate::lanes::Lanes;
use crate::rules::{Ring, Standing};
use crate::settings::MAX_PLAYERS;

/// Lanes cannot index their seats, so each lane's ring turns to keep its thrower first.
#[derive(Clone, Copy)]
pub(super) struct Rotating<L> {
    seats: [Standing<L>; MAX_PLAYERS],
    players: usize,
    /// The thrower's place in throwing order.
    pub(super) place: L,
}

impl<L: Lanes> Rotating<L> {
    /// A ring where everyone stands as `all`.
    #[inline(always)]
    pub(super) fn new(players: usize, all: Standing<L>) -> Self {
        Self { seats: [all; _], players, place: all.points.constant(0) }
    }

    /// Starts `lanes` again from `standings`, which are in throwing order.
    #[inline(always)]
    pub(super) fn restart(&mut self, standings: &[Standing<L>], lanes: L::Mask) {
        for (seat, &fresh) in self.seats.iter_mut().zip(standings) {
            *seat = seat.replaced(lanes, fresh);
        }
        self.place = self.place.replaced(lanes, self.place.constant(0));
    }
}

impl<L: Lanes> Ring<L> for Rotating<L> {
    #[inline(always)]
    fn thrower(&self) -> Standing<L> {
        self.seats[0]
    }

    #[inline(always)]
    fn holds(&mut self, points: L) -> L::Mask {
        // Comparing with each would take longer, since masks are slower to combine than vectors.
        let mut nearest = points.constant(1);
        for seat in &self.seats[1..self.players] {
            nearest = nearest.least(seat.points.minus(points));
        }
        nearest.equals(points.constant(0))
    }

    #[inline(always)]
    fn update(
        &mut self,
        thrower: Standing<L>,
        _: L::Mask,
        knock: impl Fn(Standing<L>) -> Standing<L>,
        passes: L::Mask,
    ) {
        let seats = &mut self.seats[..self.players];
        let mut staying = thrower;
        for index in 1..seats.len() {
            let next = knock(seats[index]);
            seats[index - 1] = staying.replaced(passes, next);
            staying = next;
        }
        seats[seats.len() - 1] = staying.replaced(passes, thrower);

        let place = self.place.up(passes);
        self.place =
            place.replaced(place.equals(place.constant(self.players as u16)), place.constant(0));
    }
}
