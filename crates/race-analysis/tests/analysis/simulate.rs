use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering};

use race_analysis::race_core::{Rules, Series, Settings};
use race_analysis::{Bins, compare, rank, simulate, solve};

use crate::{known, sample};

#[test]
fn simulation_agrees_with_the_known_values() {
    for (settings, exact) in known() {
        let summary = sample(settings, 1_000_000, 0);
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
            outcomes.iter().filter(|outcome| outcome.winner.after_first() == 2).count() as u64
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
fn the_gap_is_covered_at_least_95_times_in_100_even_when_it_is_noise() {
    for (rules, games) in
        [("original", 30), ("original", 1000), ("overshoot=win,collision=none", 300)]
    {
        let settings = Settings::new(3, 30, rules.parse().unwrap()).unwrap();
        let mut chances = solve(settings, |_| {}).unwrap().win_probability;
        chances.sort_by(f64::total_cmp);
        let gap = |seed| {
            simulate(Series::new(settings, seed), games.try_into().unwrap(), None, |_| {}).gap()
        };
        let covered = (0..2000).filter(|&seed| gap(seed).covers(chances[2] - chances[0])).count();
        // 1900 of 2000, less three standard deviations. An interval that never misses is too wide.
        assert!((1870..2000).contains(&covered), "{rules}, {games} games: {covered}");
    }
}

#[test]
fn a_ranking_holds_each_simulation_fairest_first() {
    let series = Series::new(Settings::default(), 1);
    let ranking = rank(series, Rules::all(), 2000.try_into().unwrap(), None, |_| {});
    assert!(ranking.is_sorted_by_key(|summary| summary.gap().value));
    assert!(Rules::all().all(|rules| ranking.contains(&sample(
        series.settings().with_rules(rules),
        2000,
        1
    ))));
}
