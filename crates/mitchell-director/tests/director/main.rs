//! The director's work against plain models.

#[path = "../../../mitchell-core/tests/engine/arbitrary.rs"]
mod arbitrary;
mod balance;
mod files;
mod plan;
mod print;
mod repair;
mod rover;

use mitchell_director::mitchell_core::Settings;
use mitchell_director::{Schedule, Setup, formats};
use proptest::prelude::*;

fn unswitched(settings: Settings) -> Schedule {
    settings.build().unwrap().try_into().unwrap()
}

fn howell() -> Schedule {
    formats::read_csv(include_str!("../data/howell.csv"), "Howell").unwrap()
}

/// Any family, with or without a phantom, a rover and switches; and now and then a Howell.
fn schedules(most_tables: u32) -> impl Strategy<Value = Schedule> {
    let generated = (arbitrary::settings(most_tables), any::<bool>(), prop::option::of(8..12_u32))
        .prop_filter_map("nobody plays", |(settings, rover, copies)| {
            let build = |rover| Setup { rover, copies, ..Setup::new(settings) }.build();
            let schedule = build(rover).or_else(|_| build(false)).unwrap().into_schedule().unwrap();
            (schedule.plays().count() > 0).then_some(schedule)
        });
    prop_oneof![20 => generated, 1 => Just(howell())]
}
