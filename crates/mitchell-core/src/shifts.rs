//! The formulas of every family. Here tables, rounds, sets and movers all count from 0.
//!
//! In any round, a table's moving pair and its board set are its own number plus a shift, round a
//! ring. Each family only states its shifts; the look-ups in both directions follow from those.

use crate::{Family, Movement};

/// Where one round has put the pairs and the boards.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shifts {
    /// The seats that movers pass through: each table's East-West and, in a hesitation, one more.
    seats: u64,
    sets: u64,
    /// For even and odd tables, which differ only in a weave.
    mover: [u64; 2],
    near_set: [u64; 2],
    /// The tables from here on take their set from `far_set`.
    pub(crate) split: u64,
    far_set: u64,
    /// Whether the far tables hold their sets in falling order.
    mirrored: bool,
}

/// A way round a ring, as two walks that take turns: one for even tables and one for odd.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) at: u64,
    next: u64,
    stride: i64,
    ring: u64,
    /// What takes a walk that has left the ring back onto it.
    lap: i64,
}

impl Walk {
    /// Visits `place`, `place` + 1, …, each plus the shift for its parity.
    #[inline(always)]
    fn rising(place: u64, [even, odd]: [u64; 2], ring: u64) -> Self {
        let (this, next) = if place.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let (at, next) = (wrap(place + this, ring), wrap(place + 1 + next, ring));
        Self { at, next, stride: 2, ring, lap: -(ring as i64) }
    }

    /// Visits `at`, `at` − 1, …, round a ring of two or more.
    #[inline(always)]
    fn falling(at: u64, ring: u64) -> Self {
        Self { at, next: wrap(at + ring - 1, ring), stride: -2, ring, lap: ring as i64 }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self) {
        (self.at, self.next) = (self.next, self.at.wrapping_add_signed(self.stride));
        if self.next >= self.ring {
            keep_as_branch();
            self.next = self.next.wrapping_add_signed(self.lap);
        }
    }
}

/// Stops the compiler from turning a branch that is easy to predict into slower arithmetic.
#[cold]
#[inline]
pub(crate) fn keep_as_branch() {}

/// `value` mod `ring`, for a value below twice that.
#[inline(always)]
fn wrap(value: u64, ring: u64) -> u64 {
    value.checked_sub(ring).unwrap_or(value)
}

/// `value` mod `ring`. Only a web has tables enough to need the division, which cannot panic so that
/// the compiler may drop it when the result is not used.
#[inline(always)]
fn reduce(value: u64, ring: u64) -> u64 {
    if value < 2 * ring { wrap(value, ring) } else { value % ring.max(1) }
}

impl Shifts {
    #[inline(always)]
    pub(crate) fn new(movement: &Movement, round: u64) -> Self {
        let &Movement { family, tables, sets, skip_after, .. } = movement;
        let seats = tables + u64::from(family == Family::Hesitation);
        let travelled = round + u64::from(round >= skip_after);
        let back = wrap(seats - travelled, seats);
        let plain = Self {
            seats,
            sets,
            mover: [back; 2],
            near_set: [round; 2],
            split: tables,
            far_set: 0,
            mirrored: false,
        };
        let relay = |split, gap| Self { split, far_set: wrap(round + gap, sets), ..plain };
        let web = |split| Self {
            split,
            far_set: wrap(reduce(tables - 2, sets) + sets - round, sets),
            mirrored: true,
            ..plain
        };
        match family {
            Family::Mitchell => plain,
            Family::ShareRelay => relay(tables / 2, 1),
            Family::Hesitation => relay(tables / 2, 2 - tables % 2),
            Family::Web => web((tables + tables % 2 * sets) / 2),
            Family::Bowman => web(tables - 1),
            Family::DoubleWeave => {
                // Halfway, the boards cross the room and start again.
                let carried = if round < tables / 2 { round } else { round - tables / 2 + 1 };
                let alternate =
                    |up, down| if round.is_multiple_of(2) { [up, down] } else { [down, up] };
                Self {
                    mover: alternate(back, round),
                    near_set: alternate(carried, wrap(sets - carried, sets)),
                    ..plain
                }
            }
        }
    }

    /// The movers from `seat` on, each by the seat that they started in.
    #[inline(always)]
    pub(crate) fn movers_from(&self, seat: u64) -> Walk {
        Walk::rising(seat, self.mover, self.seats)
    }

    #[inline]
    pub(crate) fn seat_of(&self, mover: u64) -> u64 {
        unshift(mover, self.mover, self.seats)
    }

    /// The sets from `table` on. The walk holds until the near tables end.
    #[inline(always)]
    pub(crate) fn sets_from(&self, table: u64) -> Walk {
        let ring = self.sets;
        let column = reduce(table, ring);
        match (table < self.split, self.mirrored) {
            (true, _) => Walk::rising(column, self.near_set, ring),
            (false, false) => Walk::rising(column, [self.far_set; 2], ring),
            (false, true) => Walk::falling(wrap(self.far_set + ring - column, ring), ring),
        }
    }

    /// The first near table that has `set`, if that is below the split.
    #[inline(always)]
    pub(crate) fn near_table_with(&self, set: u64) -> u64 {
        unshift(set, self.near_set, self.sets)
    }

    /// The first far table that has `set`, if there are tables enough.
    #[inline(always)]
    pub(crate) fn far_table_with(&self, set: u64) -> u64 {
        let ring = self.sets;
        let (from, to) = if self.mirrored { (set, self.far_set) } else { (self.far_set, set) };
        let column = wrap(to + ring - from, ring);
        self.split + wrap(column + ring - reduce(self.split, ring), ring)
    }

    /// Where the near tables end and how many sets rest there, if one circuit passes through those
    /// and the far tables.
    pub(crate) fn relay(movement: &Movement) -> Option<(u64, u64)> {
        // In the first round the near tables have no shift, so that of the far tables is the gap.
        let Self { split, far_set, mirrored, seats, .. } = Self::new(movement, 0);
        (!mirrored && split < seats).then_some((split, far_set))
    }
}

/// The place that `shifts` take to `target`.
#[inline(always)]
fn unshift(target: u64, shifts: [u64; 2], ring: u64) -> u64 {
    let [if_even, if_odd] = shifts.map(|shift| wrap(target + ring - shift, ring));
    if if_even.is_multiple_of(2) { if_even } else { if_odd }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reducing_gives_the_remainder() {
        for ring in 1..9 {
            (0..40).for_each(|value| assert_eq!(super::reduce(value, ring), value % ring));
        }
    }
}
