#![doc = include_str!("../README.md")]
#![no_std]

mod dice;
mod event;
mod game;
mod kernel;
mod lanes;
mod live;
mod names;
mod outcomes;
mod pad;
mod rule_set;
mod rules;
mod seat;
mod series;
mod settings;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod throw;

pub use dice::{Dice, DiceSource, ParseDiceError, Script};
pub use event::{Event, Reward};
pub use game::{Ending, Game};
pub use live::{AlreadyWon, Events, LiveGame};
pub use names::{Names, NamesError};
pub use outcomes::{Outcome, Outcomes};
pub use rand;
pub use rule_set::{Collision, Doubles, Overshoot, ParseRulesError, Rules};
pub use seat::{Place, Seat};
pub use series::{SeededDice, Series};
pub use settings::{Settings, SettingsError};
pub use state::{Racer, State, StateError, Step};
pub use throw::{Position, Throw};
