//! Plays the rules on one game.

use super::State;
use crate::rules::{self, Effects, Ring, Standing};
use crate::{Dice, Position, Seat, Throw};

impl State {
    /// For a thrower who must skip.
    #[inline(always)]
    pub(crate) fn skip(&mut self) {
        rules::step(self.settings, &mut Indexed { state: self, victim: None }, 0, false, true);
    }

    /// For a thrower who may throw.
    #[inline(always)]
    pub(crate) fn throw(&mut self, dice: Dice) -> Throw {
        let mut ring = Indexed { state: self, victim: None };
        let settings = ring.state.settings;
        let effects = rules::step(settings, &mut ring, dice.sum().into(), dice.is_double(), true);
        let (points, position) = match effects {
            Effects { moves: false, .. } => (0, Position::Grounded),
            Effects { overshoots: true, reached, .. } => (reached, Position::Over),
            Effects { wins: true, reached, .. } => (reached, Position::Exact),
            Effects { reached, .. } => (reached, Position::Under),
        };
        Throw {
            dice,
            points: points as u16,
            position,
            victim: ring.victim,
            extra_turn: effects.extra_turn,
        }
    }
}

/// One game's seats stay where they are, and an index follows the dice.
struct Indexed<'a> {
    state: &'a mut State,
    victim: Option<Seat>,
}

impl Ring<u32> for Indexed<'_> {
    #[inline(always)]
    fn thrower(&self) -> Standing<u32> {
        self.state.standing(self.state.thrower)
    }

    #[inline(always)]
    fn holds(&mut self, points: u32) -> bool {
        let state = &*self.state;
        // No two others share points above zero, so the sum is one seat's number, or 0.
        // A search that stopped there would take a branch that cannot be predicted.
        let seats = state.points[..state.settings.players()].iter().zip(1..);
        let holder = |(&held, number): (&u16, u16)| if held == points as u16 { number } else { 0 };
        // Halving or a bounce can put the thrower back where they were.
        let own = holder((&state.points[state.thrower.index()], state.thrower.number() as u16));
        self.victim =
            (seats.map(holder).sum::<u16>() - own).checked_sub(1).map(|index| Seat(index as u8));
        self.victim.is_some()
    }

    #[inline(always)]
    fn update(
        &mut self,
        thrower: Standing<u32>,
        collides: bool,
        knock: impl Fn(Standing<u32>) -> Standing<u32>,
        passes: bool,
    ) {
        let state = &mut *self.state;
        self.victim = self.victim.filter(|_| collides);
        if let Some(victim) = self.victim {
            state.store(victim, knock(state.standing(victim)));
        }
        state.store(state.thrower, thrower);
        let next = state.thrower.0 + u8::from(passes);
        state.thrower = Seat(if usize::from(next) == state.settings.players() { 0 } else { next });
    }
}
