//! The formulas against a plain model, and the look-ups against each other.

mod arbitrary;
mod iterators;
mod model;
#[cfg(feature = "serde")]
mod stored;
mod text;

use std::collections::HashSet;

use mitchell_core::*;
use proptest::prelude::*;

fn movements(most_tables: u32) -> impl Strategy<Value = Movement> {
    arbitrary::settings(most_tables).prop_map(|settings| settings.build().unwrap())
}

fn plays(movement: Movement) -> impl Iterator<Item = (Sitting, Pair, Pair)> {
    movement.sittings().filter_map(|sitting| sitting.pairs().map(|(ns, ew)| (sitting, ns, ew)))
}

fn assert_sound(movement: Movement) {
    let (mut seated, mut played, mut met) = (HashSet::new(), HashSet::new(), HashSet::new());
    for (sitting, ns, ew) in plays(movement) {
        assert!(met.insert((ns.min(ew), ns.max(ew))), "a rematch in {movement:?}");
        for pair in [ns, ew] {
            assert!(seated.insert((pair, sitting.round)), "a double booking in {movement:?}");
            assert!(played.insert((pair, sitting.boards)), "a replay in {movement:?}");
        }
    }
}

#[test]
fn every_small_movement_is_sound_and_follows_the_model() {
    for (family, tables) in
        Family::ALL.into_iter().flat_map(|family| (1..=24).map(move |tables| (family, tables)))
    {
        for settings in arbitrary::variants(family, tables) {
            let one_field = Some(Numbering::OneWinner { ew_offset: None });
            let movement =
                Settings { boards_per_round: 1, numbering: one_field, ..settings }.build().unwrap();
            assert_sound(movement);
            let found = plays(movement).map(|(at, ns, ew)| {
                [ns.number, ew.number, at.boards.first().0].map(|n| n as usize)
            });
            assert_eq!(found.collect::<Vec<_>>(), model::play(settings), "{settings:?}");
        }
    }
}

#[test]
fn the_largest_movements_do_not_overflow() {
    for family in Family::ALL {
        for tables in u32::MAX - 3..=u32::MAX {
            let rounds = (family == Family::Web).then_some(u64::from(u32::MAX) - 4);
            let settings =
                Settings { family, rounds, boards_per_round: u32::MAX, ..Settings::new(tables) };
            let Ok(movement) = settings.build() else {
                assert!(tables % 4 != 0);
                continue;
            };
            let last = movement.sittings().last().unwrap();
            assert_eq!((last.round.0, last.table.0), (movement.rounds(), movement.tables().into()));
            assert_eq!(movement.find(last.round, last.east_west.unwrap()), Ok(last));
            assert!(
                movement
                    .who(last.round, last.boards.last())
                    .unwrap()
                    .any(|sitting| sitting == last)
            );
        }
    }
}

#[test]
fn refusals_name_the_nearest_settings() {
    let of = |family, tables, rounds| Settings { family, rounds, ..Settings::new(tables) };
    let skip = |round| Some(Round(round));
    for (settings, ending) in [
        (Settings::new(0), "1 or more tables, not 0: try 1"),
        (of(Family::ShareRelay, 2, None), "divisible by 2, not 2: try 4"),
        (of(Family::ShareRelay, 7, None), "try 6 or 8"),
        (of(Family::DoubleWeave, 6, None), "try 4 or 8"),
        (of(Family::Bowman, 4, None), "try 5"),
        (of(Family::Hesitation, 2, None), "try 3"),
        (of(Family::Web, 3, Some(2)), "try 4"),
        (of(Family::Mitchell, 8, Some(8)), "up to 7, not 8; share-relay plays one more"),
        (of(Family::Mitchell, 7, Some(8)), "up to 7, not 8; hesitation plays that many"),
        (of(Family::Mitchell, 2, Some(2)), "up to 1, not 2"),
        (of(Family::Mitchell, 2, Some(3)), "up to 1, not 3"),
        (of(Family::Bowman, 10, Some(10)), "up to 8, not 10"),
        (of(Family::Bowman, 10, Some(0)), "up to 8, not 0"),
        (of(Family::Web, 10, None), "a number of rounds from 2 to 9, and none is given"),
        (of(Family::Web, 10, Some(10)), "try 9"),
        (of(Family::Web, 11, Some(10)), "a number of rounds from 2 to 9, not 10: try 9"),
        (of(Family::Web, 11, Some(11)), "not 11: try 9"),
        (of(Family::Web, 11, Some(1)), "try 2"),
        (Settings { boards_per_round: 0, ..Settings::new(5) }, "1 or more boards"),
        (Settings { skip_after: skip(2), ..Settings::new(5) }, "a skip to choose"),
        (Settings { skip_after: skip(4), ..of(Family::Bowman, 10, None) }, "a skip to choose"),
        (
            Settings { skip_after: skip(2), ..Settings::new(8) },
            "3 at the earliest and 4 at the latest, not 2",
        ),
        (
            Settings { skip_after: skip(0), ..of(Family::Mitchell, 8, Some(4)) },
            "1 at the earliest and 4 at the latest, not 0",
        ),
        (
            Settings { phantom: "EW6".parse().ok(), ..Settings::new(5) },
            "EW6: the tables are 1 to 5",
        ),
        (
            Settings { numbering: Some(Numbering::TwoWinners), ..of(Family::Hesitation, 5, None) },
            "both directions",
        ),
        (
            Settings {
                numbering: Some(Numbering::OneWinner { ew_offset: Some(4) }),
                ..Settings::new(5)
            },
            "5 or more",
        ),
    ] {
        let message = settings.build().unwrap_err().to_string();
        assert!(message.ends_with(ending), "{message}");
    }
    assert_eq!(arbitrary::variants(Family::Mitchell, 8).len(), 7 + 4 * 5 + 3 + 2);
}

#[test]
fn each_family_starts_at_its_fewest_tables() {
    let fewest = |family: Family| {
        let rounds = (family == Family::Web).then_some(2);
        let builds =
            |&tables: &u32| Settings { family, rounds, ..Settings::new(tables) }.build().is_ok();
        format!("{family} {}", (0..).find(builds).unwrap())
    };
    assert_eq!(
        Family::ALL.map(fewest).join(", "),
        "mitchell 1, share-relay 4, double-weave 4, web 4, bowman 5, hesitation 3"
    );
}

#[test]
fn look_ups_outside_the_movement_are_refused() {
    let movement = Settings { phantom: "NS8".parse().ok(), ..Settings::new(8) }.build().unwrap();
    assert_eq!(movement.at(Round(8), Table(1)), Err(LookupError::Round(Round(8), Round(7))));
    assert_eq!(movement.at(Round(1), Table(0)), Err(LookupError::Table(Table(0), Table(8))));
    assert_eq!(
        movement.who(Round(1), Board(25)).err(),
        Some(LookupError::Board(Board(25), Board(24)))
    );
    for pair in ["NS8", "EW9", "EW0", "3"].map(|text| text.parse().unwrap()) {
        assert_eq!(
            movement.find(Round(1), pair),
            Err(LookupError::Pair(pair, "EW8".parse().unwrap()))
        );
    }
    assert_eq!(
        movement.at(Round(1), Table(8)).unwrap().to_string(),
        "round 1, table 8: EW8 sits out"
    );
}

#[test]
fn a_movement_describes_itself() {
    let phantom = "EW2".parse().ok();
    let numbering = Some(Numbering::OneWinner { ew_offset: Some(20) });
    let web =
        Settings { family: Family::Web, rounds: Some(8), phantom, numbering, ..Settings::new(12) }
            .build()
            .unwrap();
    assert_eq!(
        (web.family(), web.boards_per_round(), web.skip_after()),
        (Family::Web, 3, Some(Round(4)))
    );
    assert_eq!((web.phantom(), web.has_one_winner()), ("22".parse().ok(), true));
    assert_eq!(web.second_half(), Some(Table(7)));

    let short = Settings { rounds: Some(4), ..Settings::new(8) }.build().unwrap();
    assert_eq!((short.skip_after(), short.phantom(), short.has_one_winner()), (None, None, false));
    let one_field = Settings { numbering, ..Settings::new(8) }.build().unwrap();
    for (movement, pair, ending) in [
        (one_field, "29", "the last is 28"),
        (one_field, "EW3", "by number alone, up to 28"),
        (web, "22", "that number is not used"),
        (
            Settings { phantom: "EW8".parse().ok(), ..Settings::new(8) }.build().unwrap(),
            "EW8",
            "that number is not used",
        ),
        (short, "3", "write NS3 or EW3"),
    ] {
        let error = movement.find(Round(1), pair.parse().unwrap()).unwrap_err();
        assert!(error.to_string().ends_with(ending), "{error}");
    }
    assert_eq!(Side::BOTH.map(Side::opposite), [Side::EastWest, Side::NorthSouth]);
    assert_eq!(Boards::new(Board(4), Board(4)).unwrap().to_string(), "4");
    assert!(["9", "NS", "N9", "é9", ""].iter().all(|text| text.parse::<Seat>().is_err()));
}

#[test]
fn an_odd_web_of_even_rounds_is_the_next_longer_stopped_early() {
    let web = |rounds| Settings { family: Family::Web, rounds: Some(rounds), ..Settings::new(15) };
    let (even, odd) = (web(8).build().unwrap(), web(9).build().unwrap());
    assert_eq!((even.rounds(), even.sets(), even.last_board()), (8, 9, Board(27)));
    assert!(even.sittings().eq(odd.sittings().take(8 * 15)));
}

#[test]
fn relays_and_pivots_are_where_the_sittings_show_them() {
    for (family, tables) in
        Family::ALL.into_iter().flat_map(|family| (1..=13).map(move |tables| (family, tables)))
    {
        for movement in arbitrary::variants(family, tables).iter().flat_map(|it| it.build()) {
            let set = |at: &Sitting| at.boards.last().0 / 3;
            let one_circuit = !matches!(family, Family::Web | Family::Bowman | Family::DoubleWeave);
            for round in (1..=movement.rounds()).map(Round) {
                let room: Vec<_> = movement.round(round).unwrap().collect();
                let gaps = room.windows(2).map(|two| {
                    (
                        two[0].table,
                        (set(&two[1]) + movement.sets() - set(&two[0]) - 1) % movement.sets(),
                    )
                });
                assert!(movement.relays().eq(gaps.filter(|&(_, sets)| one_circuit && sets > 0)));
            }
            let hosts_change = |&table: &Table| {
                let hosts = movement.table(table).unwrap().map(|at| at.north_south);
                hosts.collect::<HashSet<_>>().len() > 1
            };
            if movement.rounds() > 1 {
                assert_eq!(movement.pivot(), (1..=tables.into()).map(Table).find(hosts_change));
            }
        }
    }
}

fn assert_one_sit_out_a_round(movement: Movement) {
    let sit_outs = movement.sittings().count() - plays(movement).count();
    assert_eq!(sit_outs as u64, movement.phantom().map_or(0, |_| movement.rounds()));
}

fn assert_look_ups_agree(movement: Movement) {
    let only = |keep: &dyn Fn(&Sitting) -> bool| {
        movement.sittings().filter(|sitting| keep(sitting)).collect::<Vec<_>>()
    };
    for sitting @ Sitting { round, table, boards, .. } in movement.sittings() {
        assert_eq!(movement.at(round, table), Ok(sitting));
        assert!(movement.round(round).unwrap().eq(only(&|other| other.round == round)));
        assert!(movement.table(table).unwrap().eq(only(&|other| other.table == table)));
        for pair in sitting.north_south.into_iter().chain(sitting.east_west) {
            assert_eq!(movement.find(round, pair), Ok(sitting));
            assert_eq!(movement.pair(pair).unwrap().nth(round.0 as usize - 1), Some(sitting));
        }
        let sharing = only(&|other| {
            let same_copy = movement
                .second_half()
                .is_none_or(|second| (other.table < second) == (table < second));
            (other.round, other.boards) == (round, boards)
                && other.table != table
                && other.pairs().is_some()
                && same_copy
        });
        assert!(
            movement.sharing(round, table).unwrap().eq(sharing.iter().map(|other| other.table))
        );
    }
    for board in (1..=movement.last_board().0).map(Board) {
        let plays = only(&|sitting| sitting.boards.contains(board) && sitting.pairs().is_some());
        let by_round =
            (1..=movement.rounds()).flat_map(|round| movement.who(Round(round), board).unwrap());
        assert_eq!(by_round.collect::<Vec<_>>(), plays);
        assert!(movement.board(board).unwrap().eq(plays));
    }
}

proptest! {
    #[test]
    fn no_replay_double_booking_or_rematch(movement in movements(30)) {
        assert_sound(movement);
        assert_one_sit_out_a_round(movement);
    }

    #[test]
    fn look_ups_agree(movement in movements(16)) {
        assert_look_ups_agree(movement);
    }

    #[test]
    fn its_settings_build_a_movement_again(movement in movements(16)) {
        assert_eq!(movement.settings().build(), Ok(movement));
    }
}
