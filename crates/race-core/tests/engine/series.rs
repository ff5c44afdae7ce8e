use proptest::prelude::*;
use race_core::rand::rngs::SmallRng;
use race_core::rand::{Rng, SeedableRng};
use race_core::{Dice, DiceSource, Game, Rules, Series, Settings, State};

use crate::throws;

/// A seed must name the same games in every release: never update these figures.
#[test]
fn seeds_are_pinned() {
    let pin = |players, target, rules, seed, game: u64| {
        let series = Series::new(Settings::new(players, target, rules).unwrap(), seed);
        let replay = series.game(game);
        let first = replay.state().thrower();
        let opening: Vec<_> = throws(replay)[..3].iter().map(Dice::to_string).collect();
        let total: u64 = series
            .outcomes(game - game.min(1500)..game)
            .map(|outcome| u64::from(outcome.throws))
            .sum();
        format!("batch {}, seat {first}, {}, {total}", series.batch_len(), opening.join(", "))
    };
    assert_eq!(
        [
            pin(5, 64, Rules::DoublesToRestart, 1, 0),
            pin(5, 64, Rules::Original, 1, 9000),
            pin(1, 12, Rules::DoublesToRestart, u64::MAX, u64::MAX),
            pin(10, 10_000, Rules::DoublesToRestart, 1 << 40, 2100),
        ],
        [
            "batch 8192, seat 1, 2 4, 6 4, 3 5, 0",
            "batch 8192, seat 3, 4 3, 4 2, 2 1, 121012",
            "batch 8192, seat 1, 6 1, 2 6, 1 2, 19215",
            "batch 2048, seat 8, 6 5, 5 6, 3 3, 27442167"
        ]
    );
    let largest = Settings::new(64, 10_000, Rules::Original).unwrap();
    let series = Series::new(largest, 7);
    assert_eq!((series.batch_len(), series.seed()), (1024, 7));
    assert_eq!(series.settings().rules().to_string(), "original");
}

#[test]
fn dice_and_first_seats_are_uniform() {
    let mut generator = SmallRng::seed_from_u64(1);
    let mut counts = [0_i32; 36];
    for [first, second] in (0..360_000).map(|_| generator.throw().unwrap().faces()) {
        counts[usize::from(6 * first + second - 7)] += 1;
    }
    assert!(counts.iter().all(|count| (count - 10_000).abs() < 400), "{counts:?}");

    let mut seats = [0_i32; 5];
    (0..1000).for_each(|seed| {
        seats[Series::new(Settings::default(), seed).game(0).state().thrower().index()] += 1
    });
    assert!(seats.iter().all(|count| (count - 200).abs() < 50), "{seats:?}");
}

/// As above: never update these figures.
#[test]
fn the_seeds_of_house_rules_and_of_positions_are_pinned() {
    let total = |games: race_core::Outcomes| games.map(|game| game.throws).sum::<u32>();
    let usual = Series::new(Settings::default(), 1);
    let totals = Rules::all().map(|rules| total(usual.with_rules(rules).outcomes(0..1000)));
    assert_eq!(
        Vec::from_iter(totals),
        [
            91144, 94037, 78202, 79732, 62479, 63920, 64104, 68736, 60072, 62436, 50334, 51669,
            34294, 37589, 34444, 37626, 36144, 39637
        ]
    );
    assert_eq!(total(State::new(Settings::default()).outcomes(1, 0..1000)), 89234);
}

#[test]
fn house_rules_have_the_documented_key() {
    let mut key = [0; 32];
    (key[0], key[8]) = (9, 64 + 16 + 4 * 2 + 1);
    let byte = rand_chacha::ChaCha8Rng::from_seed(key).next_u32() as u8;
    let rules = "overshoot=bounce,collision=none,doubles=none".parse().unwrap();
    let mut dice = Series::new(Settings::default().with_rules(rules), 9).dice(0);
    assert_eq!(dice.throw().unwrap().faces(), [byte / 42 + 1, byte % 6 + 1]);
}

fn check_replay(series: Series, game: u64, more: u64) {
    let mut replay = series.game(game);
    assert_eq!(replay.state().thrower(), series.first_seat(game));
    let dice = throws(&mut replay);
    let outcome = series.outcomes(game..game + more).next().unwrap();
    assert_eq!((outcome.game, outcome.throws as usize), (game, dice.len()));
    assert_eq!(Some(series.winning_seat(outcome)), replay.state().winner());
    assert_eq!(throws(Game::from_state(State::new(series.settings()), series.dice(game))), dice);
}

fn check_shortcuts(seed: u64, games: std::ops::Range<u64>, n: usize) {
    let mut outcomes = Series::new(Settings::default(), seed).outcomes(games);
    let mut singly = outcomes.clone();
    let mut plain = Vec::from_iter(std::iter::from_fn(|| singly.next())).into_iter();
    for _ in 0..3 {
        assert_eq!(outcomes.size_hint(), plain.size_hint());
        assert_eq!(outcomes.clone().count(), plain.len());
        assert_eq!(outcomes.clone().last(), plain.clone().next_back());
        let mut folded = Vec::new();
        outcomes.clone().for_each(|outcome| folded.push(outcome));
        assert_eq!(folded, plain.as_slice());
        assert_eq!(outcomes.nth(n), plain.nth(n));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_replay_is_the_game_that_the_kernel_played(
        settings in crate::settings(),
        seed: u64,
        game in prop_oneof![0..9000_u64, 0..u64::MAX - 999],
        more in 1..999_u64,
    ) {
        check_replay(Series::new(settings, seed), game, more);
    }

    #[test]
    fn shortcuts_equal_next(seed: u64, start in 0..20_000_u64, len in 0..20_000_u64, n in 0..9000_usize) {
        check_shortcuts(seed, start..start + len, n);
    }
}
