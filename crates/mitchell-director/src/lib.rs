#![doc = include_str!("../README.md")]

// The layers, lowest first. Each imports only from those before it.
mod words;

pub mod howell;

mod schedule;

mod analysis;

mod setup_error;

mod family;

mod edit;

mod setup;

mod evening;

mod plan;

pub mod formats;

#[cfg(feature = "print")]
mod print;

pub use analysis::balance::{Balance, Fairness, balance};
pub use analysis::check::check;
pub use analysis::field::Unsound;
pub use analysis::findings::{Fault, Findings, Warning};
pub use edit::phantom::Phantom;
pub use edit::switch::Switching;
pub use family::{Family, ParseFamilyError};
pub use mitchell_core;
pub use schedule::Schedule;
pub use schedule::board_set::BoardSet;
pub use schedule::conduct::Winners;
pub use schedule::draft::ScheduleError;
pub use schedule::limits::{Limit, MAX_BOARDS_PER_ROUND, MAX_ROUNDS, MAX_TABLES, TooLarge};
pub use schedule::row::Row;
pub use setup::excerpt::{Excerpt, Selection};
pub use setup::timetable::Timetable;
pub use setup::{Base, Setup};
pub use setup_error::SetupError;

pub use evening::mishap::{Changes, Incident, Mishap, RepairError};
pub use evening::outcome::{
    Arrival, Arrows, Change, Loss, Placement, Rematch, Repair, Replay, SitOut, WayOut,
};
pub use evening::repair;

pub use plan::alternatives::Alternative;
pub use plan::wishes::{PlanError, Wishes};
pub use plan::{Plan, plan};

#[cfg(feature = "print")]
pub use print::options::{Paper, ParsePaperError, ParsePartError, Part};
#[cfg(feature = "print")]
pub use print::{Pack, PrintError};
