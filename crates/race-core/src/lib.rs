#![doc = include_str!("../README.md")]
#![no_std]

mod dice;
mod event;
mod game;
mod kernel;
mod lanes;
mod names;
mod outcomes;
mod rules;
mod series;
mod settings;
mod state;

pub use dice::{Dice, DiceSource, ParseDiceError, Script};
pub use event::Event;
pub use game::{Ending, Game};
pub use names::{Names, NamesError};
pub use outcomes::{Outcome, Outcomes};
pub use rand;
pub use series::{SeededDice, Series};
pub use settings::{Rules, Seat, Settings, SettingsError};
pub use state::{Position, Racer, State, Step, Throw};
