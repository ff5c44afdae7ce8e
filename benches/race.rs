//! A million throws or more, through the engines and through the obvious loop.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use race_core::rand::{RngExt, SeedableRng};
use race_core::{Event, Game, Rules, Series, Settings};
use rand_chacha::ChaCha8Rng;

const THROWS: u64 = 1_000_000;

/// Plays one game, and returns its throws.
fn plain_game(settings: Settings, dice: &mut ChaCha8Rng) -> u64 {
    let (players, target) = (settings.players(), settings.target());
    let (mut points, mut balance, mut grounded) = ([0; 64], [0_i8; 64], [false; 64]);
    let (mut seat, mut throws) = (0, 0);
    loop {
        if balance[seat] < 0 {
            balance[seat] += 1;
            seat = (seat + 1) % players;
            continue;
        }
        let (first, second) = (dice.random_range(1..=6), dice.random_range(1..=6));
        throws += 1;
        if !grounded[seat] || first == second {
            grounded[seat] = false;
            points[seat] += first + second;
            if points[seat] == target {
                return throws;
            }
            if points[seat] > target {
                points[seat] /= 2;
                balance[seat] -= 1;
            }
            balance[seat] += i8::from(first == second);
            if let Some(hit) =
                (0..players).find(|&other| other != seat && points[other] == points[seat])
            {
                (points[hit], grounded[hit]) = (0, settings.rules() == Rules::DoublesToRestart);
                balance[hit] -= 1;
                balance[seat] += 1;
            }
        }
        if balance[seat] > 0 {
            balance[seat] -= 1;
        } else {
            seat = (seat + 1) % players;
        }
    }
}

/// Measures whole games of `play`, to a million throws.
fn bench_games(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    play: impl Fn(&mut ChaCha8Rng) -> u64,
) {
    let run = || {
        let (mut dice, mut throws) = (ChaCha8Rng::seed_from_u64(1), 0);
        while throws < THROWS {
            throws += play(&mut dice);
        }
        throws
    };
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(run())).bench_function(name, |b| b.iter(run));
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();

    let usual = black_box(Settings::default());
    bench_games(&mut criterion, "race/events", "engine", |dice| {
        Game::new(usual, dice).filter(|event| matches!(event, Event::Throw { .. })).count() as u64
    });
    bench_games(&mut criterion, "race/events", "plain", |dice| plain_game(usual, dice));

    for (players, target) in
        [(5, 64), (1, 12), (1, 10_000), (2, 12), (12, 500), (64, 12), (64, 243), (64, 10_000)]
    {
        let settings = black_box(Settings::new(players, target, Rules::DoublesToRestart).unwrap());
        let name = format!("race/{players}-to-{target}");
        let series = Series::new(settings, 1);
        let throws =
            |games| series.outcomes(0..games).map(|outcome| u64::from(outcome.throws)).sum::<u64>();
        let games = THROWS.div_ceil(throws(series.batch_len())) * series.batch_len();
        criterion
            .benchmark_group(&name)
            .throughput(Throughput::Elements(throws(games)))
            .bench_function("engine", |b| b.iter(|| throws(games)));
        bench_games(&mut criterion, &name, "plain", |dice| plain_game(settings, dice));
    }

    let two = black_box(Settings::new(2, 64, Rules::DoublesToRestart).unwrap());
    criterion
        .bench_function("race/solve-2-to-64", |b| b.iter(|| race_analysis::solve(two, |_| {})));
}
