#![doc = include_str!("../README.md")]

mod balance;
mod check;
mod copies;
mod explain;
mod field;
pub mod formats;
pub mod howell;
mod plan;
mod print;
mod procession;
mod prose;
mod repair;
mod rover;
mod row;
mod schedule;
mod scores;
mod setup;
mod switch;
mod timetable;

pub use balance::{Balance, Fairness, balance};
pub use check::{Fault, Findings, Warning, check};
pub use field::Unsound;
pub use mitchell_core;
pub use plan::{Alternative, Plan, PlanError, Wishes, plan};
pub use print::{Pack, Paper, Part};
pub use repair::{Change, Incident, Loss, Mishap, Rematch, Repair, RepairError, Replay, repair};
pub use row::{Play, Row};
pub use schedule::{MAX_BOARDS_PER_ROUND, MAX_ROUNDS, MAX_TABLES, Schedule, TooLarge};
pub use setup::{Setup, SetupError};
pub use switch::Switching;
pub use timetable::{Selection, Timetable};
