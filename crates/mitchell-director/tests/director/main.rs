//! The director's work against plain models.

#[path = "../../../mitchell-core/tests/engine/arbitrary.rs"]
mod arbitrary;
mod balance;
mod evening;
mod files;
mod model;
mod options;
mod repair;
mod rover;
mod stored;

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Numbering, Round, Settings};
use mitchell_director::{Excerpt, Family, Phantom, Schedule, Setup, Switching};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn unswitched(settings: Settings) -> Schedule {
    Setup { switching: Switching::None, ..Setup::new(settings) }.schedule().unwrap()
}

fn written<'a>(format: Format, movement: impl Into<Excerpt<'a>>) -> String {
    let mut bytes = Vec::new();
    format.write(movement, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// As it comes back from a file.
fn through(format: Format, schedule: &Schedule) -> Schedule {
    format.read(&written(format, schedule), schedule.name()).unwrap()
}

fn howells(most_tables: u32) -> impl Strategy<Value = Setup> {
    let shapes = mitchell_director::howell::Howell::shapes().filter(|shape| shape.0 <= most_tables);
    (select(shapes.collect::<Vec<_>>()), prop::option::of(any::<Index>())).prop_map(
        |((tables, rounds), phantom)| Setup {
            rounds: Some(rounds.into()),
            phantom: phantom.map(|at| Phantom::Number(at.index(2 * tables as usize) as u64 + 1)),
            ..Setup::of(Family::Howell, tables)
        },
    )
}

/// Any family, with any options that it takes.
fn setups(most_tables: u32) -> impl Strategy<Value = Setup> {
    let bases = prop_oneof![6 => arbitrary::settings(most_tables).prop_map(Setup::new), 1 => howells(most_tables)];
    let switching = prop_oneof![
        12 => Just(Switching::Usual),
        2 => Just(Switching::None),
        2 => Just(Switching::Rounds(vec![Round(2)])),
        1 => Just(Switching::Best),
    ];
    let options = (bases, any::<bool>(), switching, prop::option::weighted(0.3, 1..5_u32));
    options.prop_filter_map("nobody plays", |(base, rover, switching, copies)| {
        let tables = base.schedule().unwrap().tables();
        let switching =
            if switching == Switching::Best && tables > 5 { Switching::Usual } else { switching };
        let wished = [
            Setup { rover, switching: switching.clone(), copies, ..base.clone() },
            Setup { switching, ..base.clone() },
            base,
        ];
        wished.into_iter().find(|setup| setup.schedule().is_ok_and(|made| made.plays().count() > 0))
    })
}

/// The same, and some of them as they come back from CSV.
fn schedules(most_tables: u32) -> impl Strategy<Value = Schedule> {
    (setups(most_tables), prop::bool::weighted(0.25)).prop_map(|(setup, is_imported)| {
        let schedule = setup.schedule().unwrap();
        if is_imported { through(Format::Csv, &schedule) } else { schedule }
    })
}

const ONE_WINNER: Option<Numbering> = Some(Numbering::OneWinner { ew_offset: None });
