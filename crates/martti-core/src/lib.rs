#![doc = include_str!("../README.md")]
#![no_std]

mod block;
mod check;
mod game;
mod pad;
mod parse;
mod referee;
mod render;
mod reversal;
#[cfg(feature = "serde")]
mod stored;
mod tally;
mod turn;
mod turns;
mod violation;

pub use check::{CheckError, Checker, Verdict};
pub use game::{Game, NoPlayers};
pub use parse::ParseCallError;
pub use referee::{Referee, RefereeError};
pub use render::{Format, Renderer};
pub use tally::{Tally, TallyError, count_shouts};
pub use turn::{Call, Direction, Player, Reasons, Turn};
pub use turns::Turns;
pub use violation::{Violation, ViolationKind};
