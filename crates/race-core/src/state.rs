mod check;
mod indexed;
mod runner;

pub use self::check::StateError;
pub(crate) use self::runner::Runner;
use crate::rules::{EVEN, GROUNDED, Standing};
use crate::settings::MAX_PLAYERS;
use crate::{Dice, Seat, Settings, SettingsError, Throw};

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

/// How one player stands. The default is the start of a game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Racer {
    /// Their points. A winner has the target, even after passing it.
    pub points: u16,
    /// Extra turns in hand or, below zero, turns to give up.
    pub balance: i8,
    /// Whether they need doubles to move.
    pub grounded: bool,
}

/// What [`State::step`] did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The thrower gave up the dice, so the throw is still to be played.
    Skip,
    /// The thrower threw.
    Throw(Throw),
    /// Nothing: the game had been won.
    AlreadyWon,
}

impl Racer {
    /// A player with `points`, who is not grounded and has a balance of 0.
    pub const fn at(points: u16) -> Self {
        Self { points, balance: 0, grounded: false }
    }
}

impl State {
    /// The start of a game in which seat 1 throws first.
    pub const fn new(settings: Settings) -> Self {
        Self::start(settings, Seat::FIRST)
    }

    /// The start of a game in which `seat` throws first.
    ///
    /// ```
    /// # use race_core::{Settings, State};
    /// let settings = Settings::default();
    /// assert_eq!(State::starting_at(settings, settings.seat(3)?)?.thrower().number(), 3);
    /// # Ok::<(), race_core::SettingsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If nobody has that seat.
    pub const fn starting_at(settings: Settings, seat: Seat) -> Result<Self, SettingsError> {
        match settings.seat(seat.number()) {
            Ok(seat) => Ok(Self::start(settings, seat)),
            Err(error) => Err(error),
        }
    }

    /// The position in which the players stand as `racers`, by seat, and `thrower` has the dice.
    ///
    /// ```
    /// # use race_core::{Racer, Rules, Seat, Settings, State};
    /// let settings = Settings::new(2, 64, Rules::default())?;
    /// let knocked = Racer { points: 0, balance: -1, grounded: true };
    /// assert!(State::from_racers(settings, [Racer::at(41), knocked], Seat::FIRST).is_ok());
    ///
    /// let error = State::from_racers(settings, [Racer::at(41); 2], Seat::FIRST).unwrap_err();
    /// assert!(error.to_string().starts_with("seats 1 and 2 have the same points"));
    /// # Ok::<(), race_core::SettingsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules forbid the position; see [`StateError`]. A thrower at the target has won, which
    /// is allowed.
    pub fn from_racers(
        settings: Settings,
        racers: impl IntoIterator<Item = Racer>,
        thrower: Seat,
    ) -> Result<Self, StateError> {
        let (mut given, mut racers) = ([Racer::default(); MAX_PLAYERS], racers.into_iter());
        let given = &mut given[..settings.players()];
        let miscount = StateError::Racers(settings.players());
        for racer in &mut *given {
            *racer = racers.next().ok_or(miscount)?;
        }
        if racers.next().is_some() {
            return Err(miscount);
        }
        let mut state = Self::starting_at(settings, thrower)?;
        check::position(settings, given, thrower)?;
        for (seat, racer) in settings.seats().zip(given) {
            let points = if racer.grounded { GROUNDED } else { racer.points };
            let balance = EVEN.wrapping_add_signed(racer.balance.into());
            state.store(seat, Standing { points: points.into(), balance: balance.into() });
        }
        Ok(state)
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
        self.standing(self.thrower).owes_a_turn()
    }

    /// Who has won, if anyone.
    #[inline]
    pub const fn winner(&self) -> Option<Seat> {
        let has_won = self.points[self.thrower.index()] == self.settings.target();
        if has_won { Some(self.thrower) } else { None }
    }

    /// The player at `seat`, if there is one.
    #[inline]
    pub fn racer(&self, seat: Seat) -> Option<Racer> {
        (seat.index() < self.settings.players()).then(|| self.seated(seat))
    }

    /// The players, by seat.
    #[inline]
    pub fn racers(&self) -> impl ExactSizeIterator<Item = Racer> + DoubleEndedIterator + Clone {
        self.settings.seats().map(|seat| self.seated(seat))
    }

    /// The state after the thrower gives up the dice if they must, or else throws `dice`.
    ///
    /// To play throws as they happen, with the skips between them, use a
    /// [`LiveGame`](crate::LiveGame).
    #[inline(always)]
    #[must_use]
    pub fn step(&self, dice: Dice) -> (Self, Step) {
        let mut next = *self;
        let step = next.apply(dice);
        (next, step)
    }

    /// Takes a [`step`](Self::step) in place.
    ///
    /// ```
    /// # use race_core::{Dice, Settings, State};
    /// let mut state = State::new(Settings::default());
    /// state.apply(Dice::new(3, 4).unwrap());
    /// assert_eq!(state.thrower().number(), 2);
    /// ```
    #[inline(always)]
    pub fn apply(&mut self, dice: Dice) -> Step {
        if self.winner().is_some() {
            Step::AlreadyWon
        } else if self.must_skip() {
            self.skip();
            Step::Skip
        } else {
            Step::Throw(self.throw(dice))
        }
    }

    /// The state once everyone who must has given up the dice, so that a throw is due.
    ///
    /// ```
    /// # use race_core::{Racer, Rules, Seat, Settings, State};
    /// let racers = [Racer { balance: -1, ..Racer::at(33) }, Racer::at(20)];
    /// let state = State::from_racers(Settings::new(2, 64, Rules::Original)?, racers, Seat::FIRST)?;
    /// assert_eq!(state.after_skips().thrower().number(), 2);
    /// # Ok::<(), race_core::StateError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn after_skips(mut self) -> Self {
        while self.must_skip() {
            self.skip();
        }
        self
    }

    #[inline]
    fn seated(&self, seat: Seat) -> Racer {
        let Standing { points, balance } = self.standing(seat);
        let grounded = points == GROUNDED.into();
        let points = if grounded { 0 } else { points as u16 };
        Racer { points, balance: balance as i8 - EVEN as i8, grounded }
    }

    #[inline]
    pub(crate) const fn standing(&self, seat: Seat) -> Standing<u32> {
        Standing {
            points: self.points[seat.index()] as u32,
            balance: self.balances[seat.index()] as u32,
        }
    }

    #[inline]
    fn store(&mut self, seat: Seat, standing: Standing<u32>) {
        self.points[seat.index()] = standing.points as u16;
        self.balances[seat.index()] = standing.balance as u8;
    }
}
