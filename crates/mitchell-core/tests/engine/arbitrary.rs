//! Valid settings of every kind. The tests of `mitchell-director` include this file too.

use mitchell_core::{Family, Numbering, Round, Seat, Settings, Side, Table};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::Union;

/// Every valid choice of rounds and skip for a family and its tables.
pub fn variants(family: Family, tables: u32) -> Vec<Settings> {
    let skips = || (1..u64::from(tables)).map(|round| Some(Round(round))).chain([None]);
    (1..=u64::from(tables) + 1)
        .flat_map(|rounds| {
            skips().map(move |skip_after| Settings {
                family,
                rounds: Some(rounds),
                skip_after,
                ..Settings::new(tables)
            })
        })
        .filter(|settings| settings.build().is_ok())
        .collect()
}

pub fn settings(most_tables: u32) -> impl Strategy<Value = Settings> {
    let families = Family::ALL.map(|family| {
        (1..=most_tables).flat_map(|tables| variants(family, tables)).collect::<Vec<_>>()
    });
    let shape = Union::new(families.into_iter().filter(|all| !all.is_empty()).map(select));
    let phantom = proptest::option::of((select(&Side::BOTH[..]), any::<Index>()));
    (shape, 1..5_u32, phantom, 0..4_u32).prop_map(
        |(shape, boards_per_round, phantom, numbering)| Settings {
            boards_per_round,
            phantom: phantom.map(|(side, at)| Seat {
                side,
                table: Table(at.index(shape.tables as usize) as u64 + 1),
            }),
            numbering: [None, None, Some(None), Some(Some(100))][numbering as usize]
                .map(|ew_offset| Numbering::OneWinner { ew_offset }),
            ..shape
        },
    )
}
