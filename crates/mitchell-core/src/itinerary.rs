use core::ops::Range;

use crate::indexed::indexed_iterator;
use crate::{Movement, Sitting};

/// One sitting for each round: the iterator of [`Movement::pair`] and [`Movement::table`].
///
/// It runs both ways, and `nth`, `nth_back`, `last` and `count` take constant time.
#[derive(Debug, Clone)]
pub struct Itinerary {
    movement: Movement,
    place: Place,
    indices: Range<u64>,
}

/// What to follow through the rounds. Both count from 0.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Place {
    /// A table, or the pair that stays at it.
    Table(u64),
    /// A moving pair, by the seat that it starts in.
    Mover(u64),
}

impl Itinerary {
    pub(crate) fn new(movement: Movement, place: Place) -> Self {
        Self { movement, place, indices: 0..movement.rounds }
    }

    #[inline]
    fn item(&self, round: u64) -> Sitting {
        self.movement.sitting(round, self.movement.table_of(round, self.place))
    }
}

indexed_iterator!(Itinerary, Sitting);
