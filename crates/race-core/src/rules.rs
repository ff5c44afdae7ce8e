//! The rules, written once for a single game and for the kernel's vectors of games.

use crate::Settings;
use crate::lanes::Lanes;

/// The points of a grounded player. Nobody can land there, so nobody collides with them.
pub(crate) const GROUNDED: u16 = u16::MAX;

/// A turn balance of 0, as stored.
///
/// The balance fits a byte. It falls to −2 at worst, by overshooting and then being hit, since a
/// player at zero is not hit again. It outgrows what each throw spends only by hitting someone,
/// and nobody can be hit twice before the dice pass, so it stays below the number of players + 2.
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
    /// The points before any halving.
    pub(crate) reached: L,
    pub(crate) wins: L::Mask,
    pub(crate) overshoots: L::Mask,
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
    let target = sum.constant(settings.target());
    let knocked_to = sum.constant(if settings.grounds() { GROUNDED } else { 0 });
    let thrower @ Standing { points, balance } = ring.thrower();

    let skips = active & thrower.owes_a_turn();
    let throws = active & !skips;
    let grounded = points.equals(sum.constant(GROUNDED));
    let moves = throws & (doubles | !grounded);

    let reached = points.replaced(grounded, sum.constant(0)).plus(sum);
    let wins = moves & reached.equals(target);
    let overshoots = moves & reached.exceeds(target);
    let landed = reached.replaced(overshoots, reached.halved());
    let collides = moves & ring.holds(landed);

    let balance = balance.up(skips | moves & doubles).down(overshoots).up(collides);
    let again = active & balance.exceeds(sum.constant(EVEN));
    let thrower = Standing { points: points.replaced(moves, landed), balance: balance.down(again) };
    ring.update(
        thrower,
        collides,
        #[inline(always)]
        |Standing { points, balance }| {
            let hit = moves & points.equals(landed);
            Standing { points: points.replaced(hit, knocked_to), balance: balance.down(hit) }
        },
        active & !(again | wins),
    );
    Effects { throws, moves, reached, wins, overshoots }
}
