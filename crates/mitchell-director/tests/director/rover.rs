use std::collections::HashSet;

use mitchell_director::mitchell_core::{Family, Round, Settings};
use mitchell_director::{Play, Setup, Warning, check};

/// The fewest rematches of any route that goes on from `route`.
fn fewest_rematches(rounds: &[&[Play]], route: &mut Vec<Play>) -> Option<usize> {
    let Some((seats, later)) = rounds.split_first() else {
        return Some(
            route.len() - route.iter().map(|play| play.pairs[1]).collect::<HashSet<_>>().len(),
        );
    };
    let mut fewest = None;
    for seat in *seats {
        if fewest != Some(0)
            && route.iter().all(|play| play.table != seat.table && play.boards != seat.boards)
        {
            route.push(*seat);
            fewest = fewest.into_iter().chain(fewest_rematches(later, route)).min();
            route.pop();
        }
    }
    fewest
}

#[test]
fn routes_are_sound_and_have_the_fewest_rematches() {
    for family in [Family::Mitchell, Family::ShareRelay, Family::Web] {
        for settings in (1..=10).flat_map(|tables| crate::arbitrary::variants(family, tables)) {
            let plays: Vec<_> = crate::unswitched(settings).plays().collect();
            let rounds: Vec<_> = plays.chunks(settings.tables as usize).skip(1).collect();
            let built = Setup { rover: true, ..Setup::new(settings) }.build().ok();
            let schedule = built.map(|timetable| timetable.into_schedule().unwrap());

            let rematches = schedule.map(|schedule| {
                let away: Vec<_> = schedule.rows().filter(|row| row.table.is_none()).collect();
                assert_eq!(
                    (away[0].round, away[0].north_south.unwrap().number),
                    (Round(1), schedule.tables() + 1)
                );
                assert_eq!(
                    away.iter().map(|row| row.north_south).collect::<HashSet<_>>().len() as u64,
                    schedule.rounds()
                );
                let findings = check(&schedule);
                assert_eq!(findings.errors, []);
                findings
                    .warnings
                    .iter()
                    .filter(|warning| matches!(warning, Warning::Rematch { .. }))
                    .count()
            });
            assert_eq!(rematches, fewest_rematches(&rounds, &mut Vec::new()), "{settings:?}");
        }
    }
}

#[test]
fn the_largest_movement_has_a_route() {
    let timetable = Setup { rover: true, ..Setup::new(Settings::new(100)) }.build().unwrap();
    assert_eq!(check(&timetable.into_schedule().unwrap()).errors, []);
}
