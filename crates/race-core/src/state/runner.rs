//! Plays one game fast.

use core::hint::select_unpredictable;

use super::State;
use crate::rules::{Advance, Standing};
use crate::{Collision, Dice, Position, Seat, Throw};

/// A state, and what lets most throws be played without looking at the other players.
///
/// A throw that stays short of the target and lands on empty points is *quiet*. It takes no branch
/// on doubles or grounding, since a wrong guess at one costs more than the whole throw.
#[derive(Debug, Clone)]
pub(crate) struct Runner {
    state: State,
    /// Copies from `state`, which can stay in registers from step to step.
    seat: usize,
    thrower: Standing<u32>,
    /// How many players who can be hit have each number of points, modulo 256.
    crowd: [u8; 256],
    /// What a player counts for in the `crowd`.
    weight: u8,
}

impl Runner {
    #[inline(always)]
    pub(crate) const fn new(state: State) -> Self {
        let weight = !matches!(state.settings.rules().collision(), Collision::None) as u8;
        let (mut crowd, mut seat) = ([0; _], 0);
        while seat < state.settings.players() {
            crowd[state.points[seat] as usize % 256] += weight;
            seat += 1;
        }
        Self {
            state,
            seat: state.thrower.index(),
            thrower: state.standing(state.thrower),
            crowd,
            weight,
        }
    }

    #[inline(always)]
    pub(crate) const fn state(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    pub(crate) fn seat(&self) -> Seat {
        Seat(self.seat as u8)
    }

    /// Gives up the dice, if the thrower must.
    #[inline(always)]
    pub(crate) fn skip(&mut self) -> bool {
        let must_skip = self.thrower.owes_a_turn();
        if must_skip {
            self.settle(Advance::new(self.state.settings, self.thrower, 0, false, true, false));
        }
        must_skip
    }

    /// Plays a throw that is due, if it is quiet.
    #[inline(always)]
    pub(crate) fn quiet_throw(&mut self, dice: Dice) -> Option<Throw> {
        let settings = self.state.settings;
        let advance =
            Advance::new(settings, self.thrower, dice.sum().into(), dice.is_double(), false, true);
        if advance.reached >= settings.target().into()
            || self.crowd[advance.reached as usize % 256] > 0
        {
            return None;
        }
        let before = self.thrower.points;
        let after = self.settle(advance);
        self.shift(before, after);
        let points = select_unpredictable(advance.moves, advance.reached as u16, 0);
        let position = select_unpredictable(advance.moves, Position::Under, Position::Grounded);
        Some(Throw { dice, points, position, victim: None, extra_turn: advance.earns_turn })
    }

    /// Plays any throw that is due.
    #[inline(always)]
    pub(crate) fn throw(&mut self, dice: Dice) -> Throw {
        let seat = self.state.thrower;
        let throw = self.state.throw(dice);
        let landed = self.state.standing(seat).points;
        self.shift(self.thrower.points, landed);
        if let Some(victim) = throw.victim {
            self.shift(landed, self.state.standing(victim).points);
        }
        self.seat = self.state.thrower.index();
        self.thrower = self.state.standing(self.state.thrower);
        throw
    }

    /// Ends a step that went no further than `advance`, and returns the thrower's points.
    #[inline(always)]
    fn settle(&mut self, advance: Advance<u32>) -> u32 {
        let (thrower, passes) = advance.settle(advance.reached, false, false);
        self.state.store(Seat(self.seat as u8), thrower);
        // Fetching the next player does not wait to learn whether the dice pass.
        let next =
            select_unpredictable(self.seat + 1 == self.state.settings.players(), 0, self.seat + 1);
        self.thrower = thrower.replaced(passes, self.state.standing(Seat(next as u8)));
        self.seat = select_unpredictable(passes, next, self.seat);
        self.state.thrower = Seat(self.seat as u8);
        thrower.points
    }

    #[inline(always)]
    fn shift(&mut self, from: u32, to: u32) {
        self.crowd[from as usize % 256] -= self.weight;
        self.crowd[to as usize % 256] += self.weight;
    }
}
