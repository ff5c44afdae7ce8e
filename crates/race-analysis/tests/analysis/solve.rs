use race_analysis::race_core::{Dice, Racer, Rules, Seat, Settings, State, Step};
use race_analysis::{Odds, Oddsmaker, Solver, TooLarge, solve};

use crate::{known, sample};

#[test]
fn the_solver_finds_the_known_values() {
    for (settings, exact) in known() {
        let found = solve(settings, |done| assert!((0.0..=1.0).contains(&done))).unwrap();
        assert!((found.mean_throws / exact.mean_throws - 1.0).abs() < 1e-9, "{settings:?}");
        assert_eq!(found.win_probability.len(), settings.players());
        for (found, exact) in found.win_probability.iter().zip(exact.win_probability) {
            assert!((found - exact).abs() < 1e-9, "{settings:?}");
        }
    }
}

#[test]
fn the_solver_settles_on_every_small_race() {
    for (players, target) in
        (1..=3).flat_map(|players| (12..=16).map(move |target| (players, target)))
    {
        for rules in Rules::all() {
            let settings = Settings::new(players, target, rules).unwrap();
            let (exact, played) = (solve(settings, |_| {}).unwrap(), sample(settings, 20_000, 1));
            let estimates = played.win_shares().chain([played.mean_throws()]);
            for (estimate, exact) in
                estimates.zip([exact.win_probability, vec![exact.mean_throws]].concat())
            {
                // Five standard errors.
                assert!(
                    (estimate.value - exact).abs() <= 1.25 * (estimate.high - estimate.low),
                    "{settings:?}"
                );
            }
        }
    }
}

#[test]
fn the_solver_refuses_large_races() {
    for (players, target) in [(2, 1001), (3, 101), (4, 12)] {
        let settings = Settings::new(players, target, Rules::Original).unwrap();
        assert_eq!(solve(settings, |_| {}), Err(TooLarge(settings)));
    }
}

/// Positions of three players to 14 with every kind of standing. Play cannot reach most of them.
fn positions(rules: Rules) -> impl Iterator<Item = State> {
    let settings = Settings::new(3, 14, rules).unwrap();
    let standings = [
        (0, 0, false),
        (0, -2, true),
        (0, 4, true),
        (1, 0, false),
        (7, -1, false),
        (9, 2, false),
        (13, 0, false),
    ]
    .map(|(points, balance, grounded)| Racer { points, balance, grounded });
    (0..7 * 7 * 7).filter_map(move |n| {
        let racers = [n % 7, n / 7 % 7, n / 49].map(|index| standings[index]);
        State::from_racers(settings, racers, Seat::new(n % 3 + 1).unwrap()).ok()
    })
}

#[test]
fn every_position_is_worth_the_mean_of_what_follows_it() {
    for rules in Rules::all().step_by(5) {
        let solver = Solver::new(Settings::new(3, 14, rules).unwrap(), |_| {}).unwrap();
        let worth = |state: &State| {
            let throws = solver.at(state).unwrap().mean_throws;
            [solver.chances(state).unwrap(), vec![throws / 100.0]].concat()
        };
        assert!(positions(rules).count() > 10);
        for state in positions(rules) {
            let mut rest = worth(&state);
            for (next, step) in Dice::all().map(|dice| state.step(dice)) {
                rest.iter_mut().zip(worth(&next)).for_each(|(rest, part)| *rest -= part / 36.0);
                rest[3] -= f64::from(step != Step::Skip) / 3600.0;
            }
            assert!(rest.iter().all(|rest| rest.abs() < 1e-9), "{state:?}: {rest:?}");
        }
        assert_eq!(solver.at(&State::new(Settings::default())), None);
    }
}

#[test]
fn simulated_odds_agree_with_exact_ones_on_any_threads() {
    let simulator =
        Oddsmaker::new(Settings::default(), 1, |_| {}).with_games(20_000.try_into().unwrap());
    let single = simulator.clone().with_threads(1.try_into().ok());
    for rules in Rules::all().step_by(5) {
        let solved = Oddsmaker::new(Settings::new(3, 14, rules).unwrap(), 1, |_| {});
        assert!(solved.is_exact() && !simulator.is_exact());
        for state in positions(rules) {
            let odds = [&solved, &simulator, &single].map(|maker| maker.odds(&state, |_| {}));
            let [Odds::Exact(chances), Odds::Simulated(shares), _] = &odds else {
                panic!("{odds:?}")
            };
            assert_eq!(odds[1], odds[2]);
            for (chance, share) in chances.iter().zip(shares) {
                // Four standard errors.
                assert!((share.value - chance).abs() <= share.high - share.low, "{state:?}");
            }
        }
    }
}
