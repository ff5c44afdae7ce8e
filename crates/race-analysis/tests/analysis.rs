//! Simulation and the solver, against an independent solver's values and against each other.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering};

use race_analysis::race_core::{Rules, Series, Settings};
use race_analysis::{Bins, Solution, Summary, TooLarge, compare, plot, simulate, solve};

fn known() -> impl Iterator<Item = (Settings, Solution)> {
    include_str!("data/exact.tsv").lines().skip(1).map(|line| {
        let row: Vec<_> = line.split('\t').collect();
        let rules = if row[2] == "original" { Rules::Original } else { Rules::DoublesToRestart };
        let win_probability = row[4].split(',').map(|chance| chance.parse().unwrap()).collect();
        let settings = Settings::new(row[0].parse().unwrap(), row[1].parse().unwrap(), rules);
        (settings.unwrap(), Solution { win_probability, mean_throws: row[3].parse().unwrap() })
    })
}

fn sample(settings: Settings, games: u64, threads: usize) -> Summary {
    simulate(
        Series::new(settings, 1),
        games.try_into().unwrap(),
        NonZeroUsize::new(threads),
        |_| {},
    )
}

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
        (1..=3).flat_map(|players| (12..=24).map(move |target| (players, target)))
    {
        for rules in [Rules::Original, Rules::DoublesToRestart] {
            let solution = solve(Settings::new(players, target, rules).unwrap(), |_| {}).unwrap();
            assert!((solution.win_probability.iter().sum::<f64>() - 1.0).abs() < 1e-9);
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

#[test]
fn simulation_agrees_with_the_known_values() {
    for (settings, exact) in known() {
        let summary = sample(settings, 2_000_000, 0);
        let estimates = summary.win_shares().chain([summary.mean_throws()]);
        for (estimate, exact) in
            estimates.zip(exact.win_probability.into_iter().chain([exact.mean_throws]))
        {
            // Four standard errors.
            assert!((estimate.value - exact).abs() <= estimate.high - estimate.low, "{settings:?}");
        }
    }
}

#[test]
fn a_summary_equals_plain_counting_on_any_threads() {
    let settings = Settings::new(3, 12, Rules::Original).unwrap();
    for games in [1, 10, 50_001] {
        let outcomes: Vec<_> = Series::new(settings, 1).outcomes(0..games).collect();
        let mut lengths: Vec<_> = outcomes.iter().map(|outcome| outcome.throws).collect();
        lengths.sort_unstable();

        let summary = sample(settings, games, 1);
        assert_eq!(summary, sample(settings, games, 5));
        assert_eq!(summary.throws(), lengths.iter().map(|&length| u64::from(length)).sum::<u64>());
        assert_eq!(
            summary.wins()[2],
            outcomes.iter().filter(|outcome| outcome.winner == 2).count() as u64
        );
        assert_eq!(
            Some(&summary.longest()),
            outcomes.iter().rev().max_by_key(|outcome| outcome.throws)
        );
        for percent in [0, 50, 90, 99, 100] {
            let rank = (lengths.len() * usize::from(percent)).div_ceil(100).max(1);
            assert_eq!(summary.percentile(percent), lengths[rank - 1]);
        }
        for (first, last, count) in summary.histogram(Bins::covering(&[&summary], 10)) {
            assert_eq!(
                count,
                lengths.iter().filter(|length| (first..=last).contains(length)).count() as u64
            );
        }
    }
}

#[test]
fn intervals_cover_the_exact_differences_95_times_in_100() {
    let [old, new] = [Rules::Original, Rules::DoublesToRestart]
        .map(|rules| known().find(|known| Ok(known.0) == Settings::new(2, 64, rules)).unwrap());
    let (mut lengths, mut wins, played) = (0, 0, AtomicU64::new(0));
    for seed in 0..2000 {
        let progress = |games| _ = played.fetch_add(games, Ordering::Relaxed);
        let comparison = compare(
            Series::new(old.0, seed),
            NonZeroU64::new(1000).unwrap(),
            NonZeroUsize::new(1),
            progress,
        );
        lengths += u32::from(
            comparison.mean_throws_difference().covers(new.1.mean_throws - old.1.mean_throws),
        );
        let first = comparison.win_share_differences().next().unwrap();
        wins += u32::from(first.covers(new.1.win_probability[0] - old.1.win_probability[0]));
    }
    // 1900 of 2000, give or take three standard deviations.
    assert!(lengths.abs_diff(1900) < 30 && wins.abs_diff(1900) < 30, "{lengths} {wins}");
    assert_eq!(played.into_inner(), 2 * 2000 * 1000);
}

#[test]
fn plots_are_labelled_for_any_sample() {
    for (players, games) in [(1, 1), (5, 1000), (64, 2)] {
        let mut svg = Vec::new();
        plot(&[&sample(Settings::new(players, 64, Rules::Original).unwrap(), games, 1)], &mut svg)
            .unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(
            ["Throws", "Throwing order", "original", "</svg>"]
                .iter()
                .all(|text| svg.contains(text))
        );
    }
    assert!(plot(&[], &mut Vec::new()).is_err());
}
