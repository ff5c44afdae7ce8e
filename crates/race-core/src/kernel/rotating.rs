use crate::lanes::Lanes;
use crate::rules::{Ring, Standing};
use crate::settings::MAX_PLAYERS;

/// Lanes cannot index their seats, so each lane's ring turns to keep its thrower first.
#[derive(Clone, Copy)]
pub(super) struct Rotating<L> {
    seats: [Standing<L>; MAX_PLAYERS],
    /// The thrower's place in throwing order.
    pub(super) place: L,
}

/// The seats of a [`Rotating`] ring that are in use.
pub(super) struct Seated<'a, L> {
    seats: &'a mut [Standing<L>],
    place: &'a mut L,
}

impl<L: Lanes> Rotating<L> {
    /// A ring where everyone stands as `all`.
    #[inline(always)]
    pub(super) fn new(all: Standing<L>) -> Self {
        Self { seats: [all; _], place: all.points.constant(0) }
    }

    #[inline(always)]
    pub(super) fn thrower(&self) -> Standing<L> {
        self.seats[0]
    }

    #[inline(always)]
    pub(super) fn of(&mut self, players: usize) -> Seated<'_, L> {
        Seated { seats: &mut self.seats[..players], place: &mut self.place }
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

impl<L: Lanes> Ring<L> for Seated<'_, L> {
    #[inline(always)]
    fn thrower(&self) -> Standing<L> {
        self.seats[0]
    }

    #[inline(always)]
    fn holds(&mut self, points: L) -> L::Mask {
        // Comparing with each would take longer, since masks are slower to combine than vectors.
        let mut nearest = points.constant(1);
        for seat in &self.seats[1..] {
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
        let seats = &mut *self.seats;
        let mut staying = thrower;
        for index in 1..seats.len() {
            let next = knock(seats[index]);
            seats[index - 1] = staying.replaced(passes, next);
            staying = next;
        }
        seats[seats.len() - 1] = staying.replaced(passes, thrower);

        let place = self.place.up(passes);
        *self.place =
            place.replaced(place.equals(place.constant(seats.len() as u16)), place.constant(0));
    }
}
