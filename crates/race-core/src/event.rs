use core::borrow::Borrow;
use core::fmt;
use core::marker::PhantomData;

use crate::pad::pad;
use crate::{Doubles, Names, Overshoot, Position, Seat, State, Throw};

/// Something that happens in a game. It displays as its one or two lines of the transcript.
///
/// ```
/// # use race_core::{Event, Series, Settings};
/// let game = Series::new(Settings::default(), 1).game(0);
/// for event in game.filter(|event| matches!(event, Event::Collision { .. })) {
///     assert!(event.to_string().ends_with("must roll doubles to move again - collision"));
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A player gives up the dice.
    Skip {
        /// The player.
        seat: Seat,
    },
    /// A player throws. Any halving, bounce or win follows, and then any collision.
    Throw {
        /// The player.
        seat: Seat,
        /// Which throw of the game this is, from 1.
        number: u64,
        /// The dice and what came of them.
        throw: Throw,
    },
    /// The thrower has overshot, and loses half their points.
    Halve {
        /// The thrower.
        seat: Seat,
        /// The points that they keep.
        points: u16,
        /// Whether they lose their next turn, rather than one that doubles earned.
        loses_turn: bool,
    },
    /// The thrower has overshot, and counts the excess back from the target.
    Bounce {
        /// The thrower.
        seat: Seat,
        /// Where they land.
        points: u16,
    },
    /// The thrower lands on another player.
    Collision {
        /// The thrower.
        seat: Seat,
        /// Who goes back to zero.
        victim: Seat,
        /// Whether the victim now needs doubles.
        grounded: bool,
        /// The turn that the thrower gains.
        reward: Reward,
    },
    /// The thrower wins.
    Win {
        /// The thrower.
        seat: Seat,
    },
}

/// The turn that a collision earns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reward {
    /// One more.
    GetsExtraTurn,
    /// The next turn, which halving had just cost.
    RecoversNextTurn,
    /// The extra turn for doubles, which halving had just cost.
    RecoversExtraTurn,
}

impl Event {
    /// The player whose turn it is.
    pub const fn seat(self) -> Seat {
        match self {
            Self::Skip { seat }
            | Self::Throw { seat, .. }
            | Self::Halve { seat, .. }
            | Self::Bounce { seat, .. }
            | Self::Collision { seat, .. }
            | Self::Win { seat } => seat,
        }
    }

    /// Displays the event with these names, which may be lent.
    ///
    /// ```
    /// # use race_core::{Dice, Game, Names, Script, Settings};
    /// let names = Names::new(["Ann"])?;
    /// let mut game = Game::new(Settings::default(), Script(Dice::new(2, 2).into_iter()));
    /// let lines = game.next().unwrap().named(&names).to_string();
    /// assert_eq!(lines, "   1/Ann/4/4\nAnn gets extra turn - doubles");
    /// # Ok::<(), race_core::NamesError>(())
    /// ```
    pub fn named<S: AsRef<str>>(self, names: impl Borrow<Names<S>>) -> impl fmt::Display {
        Padded(Lines(self, names, PhantomData))
    }

    /// The halving, bounce or win that follows `seat`'s `throw`, which led to `state`.
    #[inline(always)]
    pub(crate) fn arrival(seat: Seat, throw: Throw, state: &State) -> Option<Self> {
        let points = state.standing(seat).points as u16;
        match (throw.position, state.settings().rules().overshoot()) {
            (Position::Grounded | Position::Under, _) => None,
            (Position::Exact, _) | (Position::Over, Overshoot::Win) => Some(Self::Win { seat }),
            (Position::Over, Overshoot::Bounce) => Some(Self::Bounce { seat, points }),
            (Position::Over, Overshoot::Halve) => {
                let has_spare =
                    throw.dice.is_double() && state.settings().rules().doubles() == Doubles::Extra;
                Some(Self::Halve { seat, points, loses_turn: !has_spare })
            }
        }
    }

    /// The collision that follows that [`arrival`](Self::arrival).
    #[inline(always)]
    pub(crate) fn collision(seat: Seat, throw: Throw, state: &State) -> Option<Self> {
        let victim = throw.victim?;
        let reward = match Self::arrival(seat, throw, state) {
            Some(Self::Halve { loses_turn: true, .. }) => Reward::RecoversNextTurn,
            Some(Self::Halve { loses_turn: false, .. }) => Reward::RecoversExtraTurn,
            _ => Reward::GetsExtraTurn,
        };
        Some(Self::Collision { seat, victim, grounded: state.settings().grounds(), reward })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.named(&Names::USUAL).fmt(f)
    }
}

struct Padded<T>(T);

impl<T: fmt::Display> fmt::Display for Padded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, &self.0)
    }
}

struct Lines<N, S>(Event, N, PhantomData<S>);

impl<N: Borrow<Names<S>>, S: AsRef<str>> fmt::Display for Lines<N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (event, names) = (self.0, self.1.borrow());
        let name = names.of(event.seat());
        match event {
            Event::Skip { .. } => write!(f, "{name} gives up dice"),
            Event::Throw { number, throw, .. } => {
                write!(f, "{number:4}/{name}/{}/{}", throw.dice.sum(), throw.points)?;
                if throw.position == Position::Grounded {
                    write!(f, "\n{name} did not roll doubles and does not move")?;
                } else if throw.extra_turn {
                    write!(f, "\n{name} gets extra turn - doubles")?;
                }
                Ok(())
            }
            Event::Halve { loses_turn, .. } => {
                let turn = if loses_turn { " and next turn" } else { "" };
                write!(f, "{name} loses 1/2 points{turn}")
            }
            Event::Bounce { points, .. } => write!(f, "{name} bounces back to {points}"),
            Event::Collision { victim, grounded, reward, .. } => {
                let gain = match reward {
                    Reward::GetsExtraTurn => "gets extra turn",
                    Reward::RecoversNextTurn => "recovers next turn",
                    Reward::RecoversExtraTurn => "recovers extra turn",
                };
                let loss = if grounded { "must roll doubles to move again" } else { "next turn" };
                writeln!(f, "{name} {gain} - collision")?;
                write!(f, "{} loses points and {loss} - collision", names.of(victim))
            }
            Event::Win { .. } => write!(f, "{name} wins"),
        }
    }
}
