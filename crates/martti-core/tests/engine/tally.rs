use std::ops::RangeInclusive;

use martti_core::{Call, Tally, count_shouts};
use proptest::prelude::*;

use crate::model::{self, game};

fn tally(players: u64, range: RangeInclusive<u64>) -> Vec<Tally> {
    // Neither slice has to start clean.
    let mut tallies = vec![Tally { turns: 9, shouts: 9 }; players as usize];
    let mut scratch = vec![9; tallies.len() * Tally::SCRATCH + 3];
    game(players).tally(range, &mut tallies, &mut scratch).unwrap();
    tallies
}

#[test]
fn known_tallies() {
    for row in crate::rows(include_str!("../data/tallies.tsv")) {
        let turns = row[1].parse().unwrap();
        let tallies = tally(row[0].parse().unwrap(), 1..=turns);
        let shouts: Vec<_> = tallies.iter().map(|tally| tally.shouts.to_string()).collect();
        assert_eq!(shouts.join(","), row[2]);
        assert_eq!(tallies.iter().map(|tally| tally.turns).sum::<u64>(), turns);
    }
}

#[test]
fn unsuitable_slices_are_refused() {
    let mut tallies = [Tally::default(); 3];
    let mut scratch = [0; 3 * Tally::SCRATCH];
    assert_eq!(game(2).tally(.., &mut tallies, &mut scratch).unwrap_err().players, 2);
    assert_eq!(game(3).tally(.., &mut tallies, &mut scratch[1..]).unwrap_err().players, 3);
    assert_eq!(count_shouts(..1), 0);
}

fn assert_plain(players: u64, range: RangeInclusive<u64>) {
    let mut plain = vec![Tally::default(); players as usize];
    for turn in game(players).turns(range.clone()) {
        let tally = &mut plain[turn.player.index().unwrap()];
        tally.turns += 1;
        tally.shouts += u64::from(turn.call == Call::Shout);
    }
    assert_eq!(count_shouts(range.clone()), plain.iter().map(|tally| tally.shouts).sum::<u64>());
    assert_eq!(tally(players, range), plain);
}

#[test]
fn every_early_range_equals_plain_counting() {
    for last in 0..=120 {
        (0..=last).for_each(|first| assert_plain(3, first..=last));
    }
}

proptest! {
    #[test]
    fn tallies_equal_plain_counting(
        players in prop_oneof![1..15_u64, 1..300_u64], first in prop_oneof![Just(1), model::start()], more in 0..120_000_u64,
    ) {
        assert_plain(players, first..=first.saturating_add(more));
    }
}
