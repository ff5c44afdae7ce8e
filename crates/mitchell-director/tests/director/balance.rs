use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Board, Round, Settings};
use mitchell_director::{Family, Phantom, Row, Schedule, Setup, Switching, balance, check};
use proptest::prelude::*;

use crate::model::digest;
use crate::{ONE_WINNER, written};

/// The sd, straight from its definition.
pub fn plain_sd(schedule: &Schedule) -> f64 {
    let mut uses = BTreeMap::<Board, Vec<&Row>>::new();
    for row in schedule.plays() {
        row.played().iter().for_each(|board| uses.entry(board).or_default().push(row));
    }
    let mut sets: Vec<_> = uses.into_values().collect();
    sets.sort_by_key(|rows| rows.iter().map(|row| (row.round, row.table)).collect::<Vec<_>>());
    sets.dedup();

    let mut scores = Vec::new();
    for (index, &a) in schedule.pairs().iter().enumerate() {
        for &b in &schedule.pairs()[..index] {
            let score = |set: &Vec<&Row>| {
                let seat = |pair| set.iter().find_map(|&row| Some((row, row.side_of(pair)?)));
                match (seat(a), seat(b)) {
                    (Some(ours), Some(theirs)) if ours.0 == theirs.0 => set.len() as f64 - 1.0,
                    (Some(ours), Some(theirs)) if ours.1 == theirs.1 => 1.0,
                    (Some(_), Some(_)) => -1.0,
                    _ => 0.0,
                }
            };
            scores.push(sets.iter().map(score).sum::<f64>());
        }
    }
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / scores.len() as f64).sqrt()
}

fn switched(settings: Settings, switching: Switching) -> Schedule {
    Setup { switching, numbering: ONE_WINNER, ..Setup::new(settings) }.schedule().unwrap()
}

fn sd(schedule: &Schedule) -> f64 {
    balance(schedule).unwrap().sd
}

fn assert_simple_is_the_best_choice_of_few_rounds(settings: Settings) {
    let rounds = settings.rounds.unwrap();
    let choices = (0..1_u32 << rounds).step_by(2).map(|bits| {
        let chosen = (1..=rounds).filter(|round| bits >> (round - 1) & 1 == 1).map(Round).collect();
        let schedule = switched(settings, Switching::Rounds(chosen));
        ((sd(&schedule).to_bits(), bits.count_ones(), Reverse(bits)), schedule)
    });
    let choices: BTreeMap<_, _> = choices.collect();
    let best = choices.values().next().unwrap();
    let few = choices.iter().find(|(rank, _)| 2 * u64::from(rank.1) <= rounds).unwrap().1;
    let [best_qf, few_qf] = [best, few].map(|schedule| balance(schedule).unwrap().qf.floor());
    assert_eq!(
        &switched(settings, Switching::Simple),
        if best_qf - few_qf > 5.0 { best } else { few }
    );
}

fn assert_best_is_no_worse_than_simple(settings: Settings) {
    let best = switched(settings, Switching::Best);
    assert!(sd(&best) <= sd(&switched(settings, Switching::Simple)));
    assert!(best.rows().all(|row| row.round > Round(1) || !row.switched));
    assert_eq!(check(&best).errors, []);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn sd_follows_its_definition(schedule in crate::schedules(9)) {
        prop_assert!((sd(&schedule) - plain_sd(&schedule)).abs() < 1e-9);
    }

    #[test]
    fn simple_is_the_best_choice_of_few_rounds(settings in crate::arbitrary::settings(8)) {
        assert_simple_is_the_best_choice_of_few_rounds(settings);
    }

    #[test]
    fn best_is_no_worse_than_simple(settings in crate::arbitrary::settings(6)) {
        assert_best_is_no_worse_than_simple(settings);
    }
}

/// Clubs keep their cards, so what a search found must stay.
#[test]
fn searched_switches_are_pinned() {
    let best = |family, tables| Setup { switching: Switching::Best, ..Setup::of(family, tables) };
    let half = |tables| Setup { phantom: Some(Phantom::Best), ..Setup::of(Family::Howell, tables) };
    let setups = [
        best(Family::Mitchell, 7),
        best(Family::ShareRelay, 8),
        best(Family::Hesitation, 7),
        best(Family::Howell, 5),
        half(4),
        half(7),
        Setup { rounds: Some(9), ..half(6) },
    ];
    let digests = setups.map(|setup| digest(&written(Format::Csv, &setup.schedule().unwrap())));
    assert_eq!(
        digests,
        [
            16141381499633517447,
            6783837458522807920,
            14366986919673147753,
            5474821322255526355,
            16706204897919191588,
            16918273565729366881,
            1256381865443553924
        ]
    );
}

#[test]
fn a_howells_best_phantom_leaves_the_least_sharing_and_then_the_best_balance() {
    for (tables, rounds) in [(3, 5), (4, 6), (4, 7), (5, 8), (6, 7), (6, 9), (7, 9)] {
        let with = |phantom| {
            let setup = Setup {
                rounds: Some(rounds),
                phantom: Some(phantom),
                ..Setup::of(Family::Howell, tables)
            };
            let schedule = setup.schedule().unwrap();
            let shares = schedule.plays().filter(|row| schedule.sharing(row).count() > 0).count();
            let turning: BTreeSet<_> =
                schedule.rows().filter(|row| row.switched).map(|row| row.table).collect();
            assert!(turning.iter().all(|&table| schedule.stationary().any(|host| host.1 == table)));
            (shares, Reverse(balance(&schedule).unwrap().qf.to_bits()))
        };
        let each = (1..=2 * u64::from(tables)).map(|number| with(Phantom::Number(number)));
        assert_eq!(with(Phantom::Best), each.min().unwrap());
    }
}

#[test]
fn howells_played_twice_are_perfectly_fair() {
    for (tables, rounds) in [(2, 6), (3, 10)] {
        let twice =
            Setup { rounds: Some(rounds), ..Setup::of(Family::Howell, tables) }.schedule().unwrap();
        assert_eq!((balance(&twice).unwrap().qf, check(&twice).errors), (100.0, Vec::new()));
    }
}

#[test]
fn sets_are_the_boards_that_are_always_played_together() {
    // Each table plays one more board with the second set: 12 at the odd tables, and 11 at the other.
    let howell =
        Setup { boards_per_round: Some(2), ..Setup::of(Family::Howell, 3) }.schedule().unwrap();
    let rows = howell.rows().cloned().map(|mut row| {
        if row.boards.contains(Board(3)) {
            row.boards = row.boards.with(&[Board(11 + row.table.0 % 2)].into_iter().collect());
        }
        row
    });
    let schedule = Schedule::from_rows("", rows, None, 1.try_into().unwrap()).unwrap();
    let sets: Vec<_> = schedule.sets().iter().map(ToString::to_string).collect();
    assert_eq!(sets, ["1-2", "3-4", "5-6", "7-8", "9-10", "11", "12"]);
    assert_eq!(crate::through(Format::Csv, &schedule), schedule);
    assert!((sd(&schedule) - plain_sd(&schedule)).abs() < 1e-9);
    let best =
        Setup { switching: Switching::Best, ..Setup::from(schedule.clone()) }.schedule().unwrap();
    assert!(sd(&best) < sd(&schedule) && (sd(&best) - plain_sd(&best)).abs() < 1e-9);
}
