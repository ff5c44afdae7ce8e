//! The rules, written once for a single game and for the kernel's vectors of games.

use crate::lanes::Lanes;
use crate::{Collision, Doubles, Overshoot, Settings};

/// The points of a grounded player. Nobody can land there, so nobody collides with them.
pub(crate) const GROUNDED: u16 = u16::MAX;

/// A turn balance of 0, as stored.
///
/// The balance fits a byte. It falls to −2 at worst, by overshooting and then being hit, since a
/// player at zero is not hit again. It outgrows what each throw spends only by hitting someone,
/// and nobody can be hit twice before the dice pass, so it stays below the number of players + 4.
pub(crate) const EVEN: u16 = 2;

/// A player's points and turn balance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Standing<L> {
    pub(crate) points: L,
    pub(crate) balance: L,
}

impl<L: Lanes> Standing<L> {
    /// Whether the player must give up the dice.
    #[inline(always)]
    pub(crate) fn owes_a_turn(self) -> L::Mask {
        self.balance.constant(EVEN).exceeds(self.balance)
    }

    /// Takes `other` where `mask` is set.
    #[inline(always)]
    pub(crate) fn replaced(self, mask: L::Mask, other: Self) -> Self {
        Self {
            points: self.points.replaced(mask, other.points),
            balance: self.balance.replaced(mask, other.balance),
        }
    }
}

/// How the players are stored.
pub(crate) trait Ring<L: Lanes> {
    /// The player with the dice.
    fn thrower(&self) -> Standing<L>;
    /// Whether any other player has `points`. A ring may remember who, for the update that follows.
    fn holds(&mut self, points: L) -> L::Mask;
    /// Stores the thrower, applies `knock` to the others, and moves the dice on where they pass.
    /// Only where `collides` is set does `knock` change anyone.
    fn update(
        &mut self,
        thrower: Standing<L>,
        collides: L::Mask,
        knock: impl Fn(Standing<L>) -> Standing<L>,
        passes: L::Mask,
    );
}

/// What a step did.
pub(crate) struct Effects<L: Lanes> {
    pub(crate) throws: L::Mask,
    pub(crate) moves: L::Mask,
    /// The points before any halving or bounce.
    pub(crate) reached: L,
    pub(crate) wins: L::Mask,
    pub(crate) overshoots: L::Mask,
    /// Doubles earned a turn that no halving or win undid.
    pub(crate) extra_turn: L::Mask,
}

/// In each `active` game, the thrower gives up the dice or throws `sum`.
#[inline(always)]
pub(crate) fn step<L: Lanes>(
    settings: Settings,
    ring: &mut impl Ring<L>,
    sum: L,
    doubles: L::Mask,
    active: L::Mask,
) -> Effects<L> {
    let (rules, nowhere) = (settings.rules(), active & !active);
    let target = sum.constant(settings.target());
    let knocked_to = sum.constant(if settings.grounds() { GROUNDED } else { 0 });
    let skips = active & ring.thrower().owes_a_turn();
    let throws = active & !skips;
    let advance = Advance::new(settings, ring.thrower(), sum, doubles, skips, throws);
    let Advance { moves, reached, earns_turn, .. } = advance;

    let overshoots = moves & reached.exceeds(target);
    let (sent_to, loses_turn) = match rules.overshoot() {
        Overshoot::Halve => (reached.halved(), overshoots),
        Overshoot::Bounce => (target.plus(target).minus(reached), nowhere),
        Overshoot::Win => (target, nowhere),
    };
    let landed = reached.replaced(overshoots, sent_to);
    let wins = moves & landed.equals(target);
    let nobodys = sum.constant(settings.target() + 1);
    let (struck, collides) = match rules.collision() {
        Collision::Ground | Collision::Knock => {
            let struck = nobodys.replaced(moves, landed);
            (struck, ring.holds(struck))
        }
        Collision::None => (nobodys, nowhere),
    };

    let (thrower, passes) = advance.settle(landed, loses_turn, collides);
    ring.update(
        thrower,
        collides,
        #[inline(always)]
        |Standing { points, balance }| {
            let hit = points.equals(struck);
            Standing { points: points.replaced(hit, knocked_to), balance: balance.down(hit) }
        },
        passes & !wins,
    );
    let extra_turn = earns_turn & !(loses_turn | wins);
    Effects { throws, moves, reached, wins, overshoots, extra_turn }
}

/// The part of a [`step`] that concerns neither the target nor the other players.
#[derive(Clone, Copy)]
pub(crate) struct Advance<L: Lanes> {
    thrower: Standing<L>,
    skips: L::Mask,
    throws: L::Mask,
    pub(crate) moves: L::Mask,
    pub(crate) reached: L,
    pub(crate) earns_turn: L::Mask,
}

impl<L: Lanes> Advance<L> {
    #[inline(always)]
    pub(crate) fn new(
        settings: Settings,
        thrower: Standing<L>,
        sum: L,
        doubles: L::Mask,
        skips: L::Mask,
        throws: L::Mask,
    ) -> Self {
        let grounded = thrower.points.equals(sum.constant(GROUNDED));
        let moves = throws & (doubles | !grounded);
        let reached = thrower.points.replaced(grounded, sum.constant(0)).plus(sum);
        let earns_turn = match settings.rules().doubles() {
            Doubles::Extra => throws & doubles,
            Doubles::None => throws & !throws,
        };
        Self { thrower, skips, throws, moves, reached, earns_turn }
    }

    /// The thrower after the step, and whether they are out of turns.
    #[inline(always)]
    pub(crate) fn settle(
        self,
        landed: L,
        loses_turn: L::Mask,
        collides: L::Mask,
    ) -> (Standing<L>, L::Mask) {
        let Standing { points, balance } = self.thrower;
        let balance = balance.up(self.skips | self.earns_turn).down(loses_turn).up(collides);
        let active = self.skips | self.throws;
        let again = active & balance.exceeds(balance.constant(EVEN));
        let thrower =
            Standing { points: points.replaced(self.moves, landed), balance: balance.down(again) };
        (thrower, active & !again)
    }
}
