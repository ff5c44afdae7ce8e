use crate::{Dice, Seat};

/// A throw and what came of it.
///
/// ```
/// # use race_core::{Dice, Position, Settings, State, Step};
/// let (_, step) = State::new(Settings::default()).step(Dice::new(2, 2).unwrap());
/// let Step::Throw(throw) = step else { unreachable!() };
/// assert_eq!((throw.points, throw.position, throw.extra_turn), (4, Position::Under, true));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Throw {
    /// The dice.
    pub dice: Dice,
    /// The thrower's points before any halving or bounce.
    pub points: u16,
    /// Where that is.
    pub position: Position,
    /// Who was knocked back to zero, after any halving or bounce.
    pub victim: Option<Seat>,
    /// Whether doubles earned an extra turn that no halving or win undid.
    pub extra_turn: bool,
}

/// Where a throw takes its thrower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Position {
    /// Nowhere: they are grounded, and it was not doubles.
    Grounded,
    /// Short of the target.
    Under,
    /// To the target, which wins.
    Exact,
    /// Past the target, where the [`Overshoot`](crate::Overshoot) rule applies.
    Over,
}

impl Throw {
    /// Its row of the state table: 6 × doubles + 3 × collision + position (under 0, exact 1, over 2).
    /// The table is read before any halving or bounce, so 4, 5, 10 and 11 cannot occur.
    pub fn state(self) -> u8 {
        6 * u8::from(self.dice.is_double())
            + match self.position {
                Position::Grounded | Position::Under => 3 * u8::from(self.victim.is_some()),
                Position::Exact => 1,
                Position::Over => 2,
            }
    }
}
