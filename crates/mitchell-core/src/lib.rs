#![doc = include_str!("../README.md")]
#![no_std]

mod error;
mod family;
mod movement;
mod numbers;
mod pair;
mod settings;
mod shifts;
mod sitting;
mod sittings;

pub use error::{LookupError, SettingsError};
pub use family::Family;
pub use movement::Movement;
pub use numbers::{Board, Boards, Round, Table};
pub use pair::{Pair, ParsePairError, Seat, Side};
pub use settings::{Numbering, Settings};
pub use sitting::Sitting;
pub use sittings::Sittings;
