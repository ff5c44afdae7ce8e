#![doc = include_str!("../README.md")]
#![no_std]

mod boards;
mod error;
mod family;
mod indexed;
mod itinerary;
mod movement;
mod numbers;
mod pair;
mod plays;
mod settings;
mod shifts;
mod sitting;
mod sittings;
#[cfg(feature = "serde")]
mod stored;
mod text;

pub use boards::{Boards, BoardsIter, ParseBoardsError};
pub use error::{LookupError, SettingsError};
pub use family::{Family, ParseFamilyError};
pub use itinerary::Itinerary;
pub use movement::Movement;
pub use numbers::{Board, Round, Table};
pub use pair::{Pair, ParsePairError, ParseSideError, Seat, Side};
pub use plays::{Plays, Travels};
pub use settings::{Numbering, Settings};
pub use sitting::Sitting;
pub use sittings::Sittings;
