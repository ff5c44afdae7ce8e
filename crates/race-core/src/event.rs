use core::fmt;

use crate::{Names, Position, Seat, Throw};

/// Something that happens in a game. It displays as its one or two lines of the transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    /// A player gives up the dice.
    Skip {
        /// The player.
        seat: Seat,
    },
    /// A player throws. Any halving, collision or win follows, in that order.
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
        /// The throw that overshot.
        throw: Throw,
    },
    /// The thrower lands on another player.
    Collision {
        /// The thrower.
        seat: Seat,
        /// Who goes back to zero.
        victim: Seat,
        /// Whether the victim now needs doubles.
        grounded: bool,
        /// The throw that led here.
        throw: Throw,
    },
    /// The thrower wins.
    Win {
        /// The thrower.
        seat: Seat,
    },
}

impl Event {
    /// Displays the event with these names.
    ///
    /// ```
    /// # use race_core::{Dice, Game, Names, Script, Settings};
    /// let mut game = Game::new(Settings::default(), Script(Dice::new(2, 2).into_iter()));
    /// let lines = game.next().unwrap().named(Names::new(&["Ann"]).unwrap()).to_string();
    /// assert_eq!(lines, "   1/Ann/4/4\nAnn gets extra turn - doubles");
    /// ```
    pub fn named(self, names: Names<'_>) -> impl fmt::Display {
        Named(self, names)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.named(Names::default()).fmt(f)
    }
}

struct Named<'a>(Event, Names<'a>);

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(event, names) = *self;
        match event {
            Event::Skip { seat } => write!(f, "{} gives up dice", names.of(seat)),
            Event::Throw { seat, number, throw: Throw { dice, points, position, .. } } => {
                let name = names.of(seat);
                write!(f, "{number:4}/{name}/{}/{points}", dice.sum())?;
                match position {
                    Position::Grounded => {
                        write!(f, "\n{name} did not roll doubles and does not move")
                    }
                    Position::Under if dice.is_double() => {
                        write!(f, "\n{name} gets extra turn - doubles")
                    }
                    _ => Ok(()),
                }
            }
            Event::Halve { seat, throw } => {
                let turn = if throw.dice.is_double() { "" } else { " and next turn" };
                write!(f, "{} loses 1/2 points{turn}", names.of(seat))
            }
            Event::Collision { seat, victim, grounded, throw } => {
                let gain = match throw.position {
                    Position::Over if throw.dice.is_double() => "recovers extra turn",
                    Position::Over => "recovers next turn",
                    _ => "gets extra turn",
                };
                let loss = if grounded { "must roll doubles to move again" } else { "next turn" };
                writeln!(f, "{} {gain} - collision", names.of(seat))?;
                write!(f, "{} loses points and {loss} - collision", names.of(victim))
            }
            Event::Win { seat } => write!(f, "{} wins", names.of(seat)),
        }
    }
}

/// A map of `event` and `seat`. A throw adds `number`, `dice`, `points` and `state`, and a
/// collision `victim` and `grounded`.
#[cfg(feature = "serde")]
impl serde::Serialize for Event {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let (event, seat, keys) = match *self {
            Self::Skip { seat } => ("skip", seat, 2),
            Self::Throw { seat, .. } => ("throw", seat, 6),
            Self::Halve { seat, .. } => ("halve", seat, 2),
            Self::Collision { seat, .. } => ("collision", seat, 4),
            Self::Win { seat } => ("win", seat, 2),
        };
        let mut map = serializer.serialize_map(Some(keys))?;
        map.serialize_entry("event", event)?;
        map.serialize_entry("seat", &seat)?;
        if let Self::Throw { number, throw, .. } = self {
            map.serialize_entry("number", number)?;
            map.serialize_entry("dice", &throw.dice)?;
            map.serialize_entry("points", &throw.points)?;
            map.serialize_entry("state", &throw.state())?;
        } else if let Self::Collision { victim, grounded, .. } = self {
            map.serialize_entry("victim", victim)?;
            map.serialize_entry("grounded", grounded)?;
        }
        map.end()
    }
}
