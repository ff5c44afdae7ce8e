use proptest::prelude::*;
use race_core::rand::SeedableRng;
use race_core::rand::rngs::SmallRng;
use race_core::{Dice, DiceSource, Event, Game, Outcome, Rules, Series, Settings, State};

fn throws(game: impl Iterator<Item = Event>) -> Vec<Dice> {
    game.filter_map(
        |event| if let Event::Throw { throw, .. } = event { Some(throw.dice) } else { None },
    )
    .collect()
}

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

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_replay_is_the_game_that_the_kernel_played(
        settings in crate::settings(), seed: u64, game in prop_oneof![0..9000_u64, 0..u64::MAX - 999], more in 1..999_u64,
    ) {
        let series = Series::new(settings, seed);
        let mut replay = series.game(game);
        let first = replay.state().thrower().index();
        let dice = throws(&mut replay);
        let winner = (replay.state().thrower().index() + settings.players() - first) % settings.players();
        let expected = Outcome { game, throws: dice.len() as u32, winner: winner as u8 };
        prop_assert_eq!(series.outcomes(game..game + more).next(), Some(expected));
        prop_assert_eq!(throws(Game::from_state(State::new(settings), series.dice(game))), dice);
    }

    #[test]
    fn shortcuts_equal_next(seed: u64, start in 0..20_000_u64, len in 0..20_000_u64, n in 0..9000_usize) {
        let mut outcomes = Series::new(Settings::default(), seed).outcomes(start..start + len);
        let mut plain = outcomes.clone().collect::<Vec<_>>().into_iter();
        for _ in 0..3 {
            prop_assert_eq!(outcomes.size_hint(), plain.size_hint());
            prop_assert_eq!(outcomes.clone().count(), plain.len());
            prop_assert_eq!(outcomes.clone().last(), plain.clone().next_back());
            prop_assert_eq!(outcomes.nth(n), plain.nth(n));
        }
    }
}
