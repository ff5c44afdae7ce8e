use std::ops::Bound;

use martti_core::{Call, Game, NoPlayers, Reasons};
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
    assert_eq!(Game::new(0), Err(NoPlayers));
    assert_eq!(game(5).turn(0), None);
    assert_eq!(game(5).turns(0..3).count(), 2);
    assert_eq!(game(5).turns(..0).last(), None);
    assert_eq!(game(5).turns((Bound::Included(9), Bound::Included(3))).count(), 0);
    assert_eq!(game(5).turns((Bound::Excluded(u64::MAX), Bound::Unbounded)).next(), None);
    assert_eq!(game(5).turns(..).remaining(), u64::MAX);
    assert_eq!(game(5).turns(..).last(), game(5).turn(u64::MAX));
}

#[test]
fn reasons_read_as_sentences() {
    let reasons = [14, 17, 16, 77, 88].map(|number| Reasons::of(number).to_string());
    assert_eq!(
        reasons[..4],
        [
            "is divisible by 7",
            "has a digit 7",
            "has digit sum 7",
            "is divisible by 7 and has a digit 7"
        ]
    );
    assert!(reasons[4].starts_with("is not divisible by 7"));
}

proptest! {
    #[test]
    fn the_opening_follows_the_model(players in model::players()) {
        prop_assert!(game(players).turns(..=2500).eq(model::play(players).take(2500)));
    }

    #[test]
    fn jumping_equals_stepping(players in model::players(), start in model::start()) {
        let mut expected = game(players).turn(start);
        for turn in game(players).turns(start..).take(1600) {
            prop_assert_eq!(Some(turn), expected);
            prop_assert_eq!(Some(turn), game(players).turn(turn.number));
            prop_assert_eq!(Reasons::of(turn.number).any(), turn.call == Call::Shout);
            expected = model::after(&turn, players);
        }
    }

    #[test]
    fn shortcuts_equal_next(players in model::players(), start in model::start(), len in 0..80_u64, n in 0..60_usize) {
        let mut turns = game(players).turns(start..start.saturating_add(len));
        let all: Vec<_> = turns.clone().collect();
        let mut plain = all.into_iter();
        for _ in 0..3 {
            prop_assert_eq!(turns.size_hint(), plain.size_hint());
            prop_assert_eq!(turns.clone().count(), plain.len());
            prop_assert_eq!(turns.clone().last(), plain.clone().next_back());
            prop_assert_eq!(turns.nth(n), plain.nth(n));
        }
    }
}
