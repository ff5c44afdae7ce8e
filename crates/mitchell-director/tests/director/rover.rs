use std::collections::HashSet;

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Family, Round, Settings};
use mitchell_director::{Incident, Mishap, Row, Schedule, Setup, Warning, check, repair};

use crate::model::{digest, grid};
use crate::written;

/// The fewest rematches of any route through North-South seats that goes on from `route`.
fn fewest_rematches<'a>(rounds: &'a [Vec<Row>], route: &mut Vec<&'a Row>) -> Option<usize> {
    let Some((seats, later)) = rounds.split_first() else {
        return Some(
            route.len() - route.iter().map(|row| row.east_west).collect::<HashSet<_>>().len(),
        );
    };
    let mut fewest = None;
    for seat in seats {
        if fewest != Some(0)
            && route.iter().all(|row| row.table != seat.table && row.boards != seat.boards)
        {
            route.push(seat);
            fewest = fewest.into_iter().chain(fewest_rematches(later, route)).min();
            route.pop();
        }
    }
    fewest
}

/// Checks that the rover plays every round after this one and displaces nobody twice; counts rematches.
fn rematches(schedule: &Schedule, after: u64) -> usize {
    assert_eq!(schedule.rovers()[0].number, u64::from(schedule.tables()) + 1);
    let away = (after + 1..=schedule.rounds()).flat_map(|round| schedule.away(Round(round)));
    let away: HashSet<_> = away.collect();
    assert!(
        away.len() as u64 + after == schedule.rounds() && !away.contains(&schedule.rovers()[0])
    );
    let findings = check(schedule);
    assert_eq!(findings.errors, []);
    findings.warnings.iter().filter(|warning| matches!(warning, Warning::Rematch { .. })).count()
}

#[test]
fn routes_are_sound_and_have_the_fewest_rematches() {
    for family in [Family::Mitchell, Family::ShareRelay, Family::Web] {
        for settings in (1..=10).flat_map(|tables| crate::arbitrary::variants(family, tables)) {
            let roving = Setup { rover: true, ..Setup::new(settings) }.schedule().ok();
            let fewest =
                fewest_rematches(&grid(&crate::unswitched(settings))[1..], &mut Vec::new());
            assert_eq!(roving.map(|schedule| rematches(&schedule, 1)), fewest, "{settings:?}");
        }
    }
}

#[test]
fn a_late_rover_has_the_fewest_rematches() {
    for family in [Family::Mitchell, Family::ShareRelay, Family::DoubleWeave, Family::Bowman] {
        for schedule in (3..=9).flat_map(|tables| Setup::of(family.into(), tables).schedule()) {
            for after in 1..schedule.rounds() {
                let late =
                    repair(&schedule, &Mishap::new(Round(after), vec![Incident::Late])).unwrap();
                let fewest = fewest_rematches(&grid(&schedule)[after as usize..], &mut Vec::new());
                if let Some(fewest) = fewest {
                    assert_eq!(rematches(&late.evening, after), fewest, "{}", schedule.name());
                    assert_eq!(late.rematches.len(), fewest);
                }
            }
        }
    }
}

#[test]
fn the_largest_movement_has_a_route() {
    let largest = Setup { rover: true, ..Setup::new(Settings::new(100)) }.schedule().unwrap();
    assert_eq!(check(&largest).errors, []);
}

/// These are the routes of 0.1.0.
#[test]
fn routes_are_pinned() {
    let web = Settings { family: Family::Web, rounds: Some(9), ..Settings::new(14) };
    let relay = Settings { family: Family::ShareRelay, ..Settings::new(10) };
    let digests =
        [Settings::new(7), Settings::new(9), Settings::new(12), relay, web].map(|settings| {
            digest(&written(
                Format::Csv,
                &Setup { rover: true, ..Setup::new(settings) }.schedule().unwrap(),
            ))
        });
    assert_eq!(
        digests,
        [
            15678907482105292913,
            12439747000129468835,
            15573048233731220385,
            10448219618341702012,
            9634162132814539933
        ]
    );
}
