#![doc = include_str!("../README.md")]

mod compare;
mod estimate;
mod odds;
#[cfg(feature = "plot")]
mod plot;
mod simulate;
mod solve;
mod summary;
mod threads;

pub use compare::{Comparison, compare, rank};
pub use estimate::Estimate;
pub use odds::{Odds, Oddsmaker};
#[cfg(feature = "plot")]
pub use plot::{plot, plot_odds};
pub use race_core;
pub use simulate::{DEFAULT_GAMES, simulate};
pub use solve::{Solution, Solver, TooLarge, solve};
pub use summary::{Bins, Summary};
