//! The formulas against a plain model, and the look-ups against each other.

mod arbitrary;
mod model;

use std::collections::HashSet;

use mitchell_core::*;
use proptest::prelude::*;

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
            assert_eq!((last.round.0, last.table.0), (movement.rounds(), movement.tables()));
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
        (of(Family::Web, 11, Some(8)), "an odd number of rounds from 3 to 9, not 8: try 7 or 9"),
        (of(Family::Web, 11, Some(2)), "try 3"),
        (of(Family::Web, 11, Some(4)), "try 3 or 5"),
        (Settings { boards_per_round: 0, ..Settings::new(5) }, "1 or more boards"),
        (Settings { skip_after: skip(2), ..Settings::new(5) }, "a skip to choose"),
        (Settings { skip_after: skip(4), ..of(Family::Bowman, 10, None) }, "a skip to choose"),
        (
            Settings { skip_after: skip(2), ..Settings::new(8) },
            "3 at the earliest and 4 at the latest, not 2",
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

proptest! {
    #[test]
    fn no_replay_double_booking_or_rematch(settings in arbitrary::settings(30)) {
        let movement = settings.build().unwrap();
        assert_sound(movement);
        let sit_outs = movement.sittings().count() - plays(movement).count();
        prop_assert_eq!(sit_outs as u64, if settings.phantom.is_some() { movement.rounds() } else { 0 });
    }

    #[test]
    fn look_ups_agree(settings in arbitrary::settings(16)) {
        let movement = settings.build().unwrap();
        let only = |keep: &dyn Fn(&Sitting) -> bool| movement.sittings().filter(|sitting| keep(sitting)).collect::<Vec<_>>();
        for sitting @ Sitting { round, table, boards, .. } in movement.sittings() {
            prop_assert_eq!(movement.at(round, table), Ok(sitting));
            prop_assert!(movement.round(round).unwrap().eq(only(&|other| other.round == round)));
            prop_assert!(movement.table(table).unwrap().eq(only(&|other| other.table == table)));
            for pair in sitting.north_south.into_iter().chain(sitting.east_west) {
                prop_assert_eq!(movement.find(round, pair), Ok(sitting));
                prop_assert_eq!(movement.pair(pair).unwrap().nth(round.0 as usize - 1), Some(sitting));
            }
            let sharing = only(&|other| {
                let same_copy = movement.second_half().is_none_or(|second| (other.table < second) == (table < second));
                (other.round, other.boards) == (round, boards) && other.table != table && other.pairs().is_some() && same_copy
            });
            prop_assert!(movement.sharing(round, table).unwrap().eq(sharing.iter().map(|other| other.table)));
        }
        for board in (1..=movement.last_board().0).map(Board) {
            let plays = only(&|sitting| sitting.boards.iter().any(|other| other == board) && sitting.pairs().is_some());
            let by_round = (1..=movement.rounds()).flat_map(|round| movement.who(Round(round), board).unwrap());
            prop_assert_eq!(&by_round.collect::<Vec<_>>(), &plays);
            prop_assert!(movement.board(board).unwrap().eq(plays));
        }
    }

    #[test]
    fn shortcuts_equal_next(settings in arbitrary::settings(12), jumps in prop::array::uniform6(0..30_usize)) {
        let mut sittings = settings.build().unwrap().sittings();
        let mut plain = sittings.clone().collect::<Vec<_>>().into_iter();
        for n in jumps {
            prop_assert_eq!(sittings.size_hint(), plain.size_hint());
            let mut folded = Vec::new();
            sittings.clone().for_each(|sitting| folded.push(sitting));
            prop_assert_eq!(folded, plain.as_slice());
            prop_assert_eq!(sittings.clone().count(), plain.len());
            prop_assert_eq!(sittings.clone().last(), plain.clone().next_back());
            prop_assert_eq!(sittings.nth(n), plain.nth(n));
        }
    }
}
