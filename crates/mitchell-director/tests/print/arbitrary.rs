//! Movements of every family, and evenings that have gone wrong.

#[path = "../../../mitchell-core/tests/engine/arbitrary.rs"]
mod formulas;

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Board, Round, Table};
use mitchell_director::{Changes, Family, Incident, Mishap, Phantom, Schedule, Setup, repair};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn setups(most_tables: u32) -> impl Strategy<Value = Setup> {
    let copies = prop::option::of(8..12_u32);
    let formula = (formulas::settings(most_tables), any::<bool>(), copies).prop_map(
        |(settings, rover, copies)| {
            let roving = Setup { rover, copies, ..Setup::new(settings) };
            Setup { rover: roving.schedule().is_ok() && rover, ..roving }
        },
    );
    let shapes = (2..=most_tables.min(7))
        .flat_map(|tables| (tables + 1..2 * tables).map(move |rounds| (tables, u64::from(rounds))));
    let shapes = select(Vec::from_iter(shapes.chain([(2, 6), (3, 10)])));
    let howell = (shapes, any::<Option<Index>>()).prop_map(|((tables, rounds), absent)| Setup {
        rounds: Some(rounds),
        phantom: absent.map(|at| Phantom::Number(at.index(2 * tables as usize) as u64 + 1)),
        ..Setup::of(Family::Howell, tables)
    });
    prop_oneof![4 => formula, 1 => howell]
}

pub fn through(format: Format, schedule: &Schedule) -> Schedule {
    let mut file = Vec::new();
    format.write(schedule, &mut file).unwrap();
    format.read(str::from_utf8(&file).unwrap(), schedule.name()).unwrap()
}

/// With or without a phantom, a rover, switches and spare copies; now and then read from CSV.
pub fn schedules(most_tables: u32) -> impl Strategy<Value = Schedule> {
    (setups(most_tables), prop::bool::weighted(0.2)).prop_filter_map(
        "nobody plays",
        |(setup, is_read)| {
            let schedule = setup.schedule().ok().filter(|it| it.plays().next().is_some())?;
            Some(if is_read { through(Format::Csv, &schedule) } else { schedule })
        },
    )
}

/// A mishap that the indices choose, which may be impossible.
fn mishap(schedule: &Schedule, [when, kind, place, what, fix]: [Index; 5]) -> Mishap {
    let open = (schedule.rounds() - schedule.rounds_over()).max(1);
    let after = Round((schedule.rounds_over() + when.index(open as usize) as u64).max(1));
    let table = Table(place.index(schedule.tables() as usize) as u64 + 1);
    let (pair, set) = (*what.get(schedule.pairs()), what.get(schedule.sets()));
    let boards = |most| set.iter().take(most).collect::<Vec<Board>>();
    let incidents = [
        Incident::Played(after, table, boards(usize::MAX)),
        Incident::Played(after, table, boards(1)),
        Incident::Seated(after, table, pair),
        Incident::SkippedAfter(None),
        Incident::SkippedAfter(Some(after)),
        Incident::Relay(None),
        Incident::Relay(Some(table)),
        Incident::Left(pair),
        Incident::Late,
        Incident::StopAfter(Round(schedule.rounds() - 1)),
    ];
    let max_changes = *fix.get(&[Changes::None, Changes::UpTo(2), Changes::UpTo(2), Changes::All]);
    Mishap { max_changes, ..Mishap::new(after, vec![kind.get(&incidents).clone()]) }
}

/// A movement, and the same after one or more repairs.
pub fn evenings(most_tables: u32) -> impl Strategy<Value = (Schedule, Schedule)> {
    let choices = prop::collection::vec(any::<[Index; 5]>(), 1..4);
    (schedules(most_tables), choices).prop_filter_map("impossible", |(first, choices)| {
        let evening = choices.into_iter().fold(first.clone(), |evening, choice| {
            repair(&evening, &mishap(&evening, choice)).map_or(evening, |fix| fix.evening)
        });
        (1..evening.rounds()).contains(&evening.rounds_over()).then_some((first, evening))
    })
}
