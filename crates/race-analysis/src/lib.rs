#![doc = include_str!("../README.md")]

mod compare;
mod estimate;
mod plot;
mod simulate;
mod solve;
mod summary;

pub use compare::{Comparison, compare};
pub use estimate::Estimate;
pub use plot::plot;
pub use race_core;
pub use simulate::simulate;
pub use solve::{Solution, TooLarge, solve};
pub use summary::{Bins, Summary};
