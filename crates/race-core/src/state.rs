use crate::rules::{self, EVEN, Effects, GROUNDED, Ring, Standing};
use crate::settings::MAX_PLAYERS;
use crate::{Dice, Seat, Settings, SettingsError};

/// A moment of a game: all that its future depends on.
///
/// ```
/// # use race_core::{Dice, Settings, State};
/// let start = State::new(Settings::default());
/// let (next, _) = start.step(Dice::new(3, 4).unwrap());
/// assert_eq!(next.racers().next().unwrap().points, 7);
/// assert_eq!(next.thrower().number(), 2);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    settings: Settings,
    thrower: Seat,
    points: [u16; MAX_PLAYERS],
    balances: [u8; MAX_PLAYERS],
}

/// How one player stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Racer {
    /// Their points.
    pub points: u16,
    /// Extra turns in hand or, below zero, turns to give up.
    pub balance: i8,
    /// Whether they need doubles to move.
    pub grounded: bool,
}

/// What [`State::step`] did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// The thrower gave up the dice without throwing.
    Skip,
    /// The thrower threw.
    Throw(Throw),
    /// Nothing: the game had been won.
    Over,
}

/// A throw and what came of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Throw {
    /// The dice.
    pub dice: Dice,
    /// The thrower's points before any halving.
    pub points: u16,
    /// Where that is.
    pub position: Position,
    /// Who was knocked back to zero, after any halving.
    pub victim: Option<Seat>,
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
    /// Past the target, so their points are halved.
    Over,
}

impl Throw {
    /// Its row of the state table: 6 × doubles + 3 × collision + position (under 0, exact 1, over 2).
    /// The table is read before halving, so 4, 5, 10 and 11 cannot occur.
    pub fn state(self) -> u8 {
        6 * u8::from(self.dice.is_double())
            + match self.position {
                Position::Grounded | Position::Under => 3 * u8::from(self.victim.is_some()),
                Position::Exact => 1,
                Position::Over => 2,
            }
    }
}

impl State {
    /// The start of a game in which seat 1 throws first.
    pub const fn new(settings: Settings) -> Self {
        Self::start(settings, Seat(0))
    }

    /// The start of a game in which `seat`, counted from 1, throws first.
    pub fn starting_at(settings: Settings, seat: usize) -> Result<Self, SettingsError> {
        match settings.players() {
            players if (1..=players).contains(&seat) => {
                Ok(Self::start(settings, Seat(seat as u8 - 1)))
            }
            players => Err(SettingsError::Seat { seat, players }),
        }
    }

    pub(crate) const fn start(settings: Settings, thrower: Seat) -> Self {
        Self { settings, thrower, points: [0; _], balances: [EVEN as u8; _] }
    }

    /// The game's settings.
    #[inline]
    pub const fn settings(&self) -> Settings {
        self.settings
    }

    /// Who has the dice.
    #[inline]
    pub const fn thrower(&self) -> Seat {
        self.thrower
    }

    /// Whether the thrower must give up the dice.
    #[inline]
    pub fn must_skip(&self) -> bool {
        self.standing(self.thrower.index()).owes_a_turn()
    }

    /// Who has won, if anyone.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        (self.standing(self.thrower.index()).points == self.settings.target())
            .then_some(self.thrower)
    }

    /// The players, by seat.
    #[inline]
    pub fn racers(&self) -> impl ExactSizeIterator<Item = Racer> + Clone {
        (0..self.settings.players()).map(|index| {
            let Standing { points, balance } = self.standing(index);
            let grounded = points == GROUNDED;
            Racer {
                points: if grounded { 0 } else { points },
                balance: balance as i8 - EVEN as i8,
                grounded,
            }
        })
    }

    /// The state after the thrower gives up the dice if they must, or else throws `dice`.
    #[inline(always)]
    #[must_use]
    pub fn step(&self, dice: Dice) -> (Self, Step) {
        let mut next = *self;
        let step = if self.winner().is_some() {
            Step::Over
        } else if self.must_skip() {
            next.skip();
            Step::Skip
        } else {
            Step::Throw(next.throw(dice))
        };
        (next, step)
    }

    /// For a thrower who must skip.
    #[inline]
    pub(crate) fn skip(&mut self) {
        rules::step(self.settings, &mut Indexed { state: self, victim: None }, 0, false, true);
    }

    /// For a thrower who may throw.
    #[inline]
    pub(crate) fn throw(&mut self, dice: Dice) -> Throw {
        let mut ring = Indexed { state: self, victim: None };
        let effects =
            rules::step(ring.state.settings, &mut ring, dice.sum().into(), dice.is_double(), true);
        let (points, position) = match effects {
            Effects { moves: false, .. } => (0, Position::Grounded),
            Effects { wins: true, reached, .. } => (reached, Position::Exact),
            Effects { overshoots: true, reached, .. } => (reached, Position::Over),
            Effects { reached, .. } => (reached, Position::Under),
        };
        Throw { dice, points, position, victim: ring.victim }
    }

    #[inline]
    fn standing(&self, index: usize) -> Standing<u16> {
        Standing { points: self.points[index], balance: self.balances[index].into() }
    }

    #[inline]
    fn store(&mut self, index: usize, standing: Standing<u16>) {
        (self.points[index], self.balances[index]) = (standing.points, standing.balance as u8);
    }
}

/// One game's seats stay where they are, and an index follows the dice.
struct Indexed<'a> {
    state: &'a mut State,
    victim: Option<Seat>,
}

impl Ring<u16> for Indexed<'_> {
    #[inline(always)]
    fn thrower(&self) -> Standing<u16> {
        self.state.standing(self.state.thrower.index())
    }

    #[inline(always)]
    fn holds(&mut self, points: u16) -> bool {
        let seats = self.state.points[..self.state.settings.players()].iter().zip(0..);
        // Halving can put the thrower back where they were.
        let mut holders =
            seats.filter(|&(&held, seat)| held == points && Seat(seat) != self.state.thrower);
        self.victim = holders.next().map(|(_, seat)| Seat(seat));
        self.victim.is_some()
    }

    #[inline(always)]
    fn update(
        &mut self,
        thrower: Standing<u16>,
        collides: bool,
        knock: impl Fn(Standing<u16>) -> Standing<u16>,
        passes: bool,
    ) {
        let state = &mut *self.state;
        let (seat, players) = (state.thrower.index(), state.settings.players());
        self.victim = self.victim.filter(|_| collides);
        if let Some(victim) = self.victim {
            state.store(victim.index(), knock(state.standing(victim.index())));
        }
        state.store(seat, thrower);
        let next = seat + usize::from(passes);
        state.thrower = Seat(if next == players { 0 } else { next as u8 });
    }
}
