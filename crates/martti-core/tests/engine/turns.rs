use std::ops::Bound;

use martti_core::{Call, Game, Player, Reasons, Violation, count_shouts};
use proptest::prelude::*;

use crate::model::{self, game};

#[test]
fn known_turns() {
    for row in crate::rows(include_str!("../data/turns.tsv")) {
        let turn = game(row[0].parse().unwrap()).turn(row[1].parse().unwrap()).unwrap();
        let found = format!("{} {} {}", turn.player, turn.call == Call::Shout, turn.reverses);
        assert_eq!(found, row[2..].join(" "), "{row:?}");
    }
}

#[test]
fn edges_of_ranges() {
    assert!(Game::new(0).is_err());
    assert_eq!(game(5).turn(0), None);
    assert_eq!(game(5).turns(0..3).count(), 2);
    assert_eq!(game(5).turns(..0).last(), None);
    assert_eq!(game(5).turns((Bound::Included(9), Bound::Included(3))).count(), 0);
    let past_the_end = (Bound::Excluded(u64::MAX), Bound::Unbounded);
    assert_eq!(game(5).turns(past_the_end).next(), None);
    assert_eq!(game(5).first_turn_of(Player(1), past_the_end), None);
    assert_eq!(count_shouts(past_the_end), 0);
    assert_eq!(game(5).turns(..).remaining(), u64::MAX);
    assert_eq!(game(5).turns(..).last(), game(5).turn(u64::MAX));
}

#[test]
fn reasons_read_as_sentences() {
    let reasons = [14, 17, 16, 77, 70, 88].map(|number| Reasons::of(number).to_string());
    assert_eq!(
        reasons[..5],
        [
            "is divisible by 7",
            "has a digit 7",
            "has digit sum 7",
            "is divisible by 7 and has a digit 7",
            "is divisible by 7, has a digit 7 and has digit sum 7"
        ]
    );
    assert!(reasons[5].starts_with("is not divisible by 7"));
}

#[test]
fn display_honours_width() {
    let due = game(u64::MAX).turn(18_000_000_000_000_000_002).unwrap();
    let longest = Violation::Slip { player: due.player, call: Call::Shout, due };
    let items: [&dyn std::fmt::Display; 8] = [
        &due,
        &due.call,
        &due.player,
        &due.direction,
        &Reasons::of(70),
        &Reasons::of(14),
        &longest,
        &longest.kind(),
    ];
    for item in items {
        assert_eq!(format!("{item:*^300}"), format!("{:*^300}", item.to_string()));
    }
}

#[test]
fn a_far_seat_is_found_at_once() {
    let (ring, far) = (game(10_u64.pow(18)), Player(5 * 10_u64.pow(17)));
    let turn = ring.first_turn_of(far, ..).unwrap();
    assert_eq!((turn.player, ring.first_turn_of(far, ..turn.number)), (far, None));
    assert_eq!(game(u64::MAX).first_turn_of(Player(1 << 63), ..), None);
}

fn assert_jumps_equal_steps(players: u64, start: u64) {
    let mut expected = game(players).turn(start);
    let range = start..=start.saturating_add(1600);
    for turn in game(players).turns(range.clone()) {
        assert_eq!(Some(turn), expected);
        assert_eq!(Some(turn), game(players).turn(turn.number));
        assert_eq!(Reasons::of(turn.number).any(), turn.call == Call::Shout);
        expected = model::after(&turn, players);
    }
    let forwards: Vec<_> = game(players).turns(range.clone()).collect();
    assert!(game(players).turns(range).rev().eq(forwards.into_iter().rev()));
}

/// Each move is from the back or not, and passes over so many turns.
fn assert_shortcuts_equal_a_list(players: u64, start: u64, len: u64, moves: &[(bool, usize)]) {
    let mut turns = game(players).turns(start..start.saturating_add(len));
    let mut plain = turns.clone().collect::<Vec<_>>().into_iter();
    for &(back, n) in moves {
        assert_eq!(turns.size_hint(), plain.size_hint());
        assert_eq!(turns.clone().count(), plain.len());
        assert_eq!(turns.clone().last(), plain.clone().next_back());
        match back {
            true => assert_eq!(turns.nth_back(n), plain.nth_back(n)),
            false => assert_eq!(turns.nth(n), plain.nth(n)),
        }
    }
    assert!(turns.eq(plain));
}

fn assert_first_turn_is_found(players: u64, player: Player, start: u64, len: u64) {
    let range = start..=start.saturating_add(len);
    let plain = game(players).turns(range.clone()).find(|turn| turn.player == player);
    assert_eq!(game(players).first_turn_of(player, range), plain);
}

#[test]
fn first_turns_are_found_from_every_early_start() {
    for (player, start) in (0..=6).flat_map(|player| (0..40).map(move |start| (player, start))) {
        assert_first_turn_is_found(5, Player(player), start, 6);
    }
}

proptest! {
    #[test]
    fn the_opening_follows_the_model(players in model::players()) {
        prop_assert!(game(players).turns(..=2500).eq(model::play(players).take(2500)));
    }

    #[test]
    fn jumping_equals_stepping(players in model::players(), start in model::start()) {
        assert_jumps_equal_steps(players, start);
    }

    #[test]
    fn shortcuts_equal_next(
        players in model::players(), start in model::start(), len in 0..80_u64,
        moves in prop::collection::vec((any::<bool>(), prop_oneof![0..3_usize, 0..40_usize]), 0..12),
    ) {
        assert_shortcuts_equal_a_list(players, start, len, &moves);
    }

    #[test]
    fn a_players_turn_is_found(
        players in 1..300_u64, player in 0..200_u64, start in model::start(), len in 0..1000_u64,
    ) {
        assert_first_turn_is_found(players, Player(player), start, len);
    }
}
