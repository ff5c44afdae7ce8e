//! A million throws or more, through the engines and through the obvious loop.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use race_analysis::{Oddsmaker, Solver};
use race_core::rand::{RngExt, SeedableRng};
use race_core::{
    Collision, Dice, Doubles, Event, Game, Overshoot, Racer, Rules, Script, Series, Settings, State,
};
use rand_chacha::ChaCha8Rng;

const THROWS: u64 = 1_000_000;

fn roll(dice: &mut ChaCha8Rng) -> (u16, u16) {
    (dice.random_range(1..=6), dice.random_range(1..=6))
}

/// Plays one game, and returns its throws and the winner's index.
fn plain_game(settings: Settings, dice: &mut ChaCha8Rng) -> (u64, usize) {
    let (players, target, rules) = (settings.players(), settings.target(), settings.rules());
    let (mut points, mut balance, mut grounded) = ([0; 64], [0_i8; 64], [false; 64]);
    let (mut seat, mut throws) = (0, 0);
    loop {
        if balance[seat] < 0 {
            balance[seat] += 1;
            seat = (seat + 1) % players;
            continue;
        }
        let (first, second) = roll(dice);
        throws += 1;
        if !grounded[seat] || first == second {
            grounded[seat] = false;
            points[seat] += first + second;
            if points[seat] == target {
                return (throws, seat);
            }
            if points[seat] > target {
                match rules.overshoot() {
                    Overshoot::Halve => {
                        points[seat] /= 2;
                        balance[seat] -= 1;
                    }
                    Overshoot::Bounce => points[seat] = 2 * target - points[seat],
                    _ => return (throws, seat),
                }
            }
            balance[seat] += i8::from(first == second && rules.doubles() == Doubles::Extra);
            if rules.collision() != Collision::None
                && let Some(hit) =
                    (0..players).find(|&other| other != seat && points[other] == points[seat])
            {
                (points[hit], grounded[hit]) = (0, rules.collision() == Collision::Ground);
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

/// Checks that the plain loop and the engine make the same games of the same dice.
fn assert_same_games(settings: Settings) {
    for seed in 0..10 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let plain = plain_game(settings, &mut dice.clone());
        let throws = std::iter::repeat_with(|| roll(&mut dice));
        let script =
            Script(throws.map_while(|(first, second)| Dice::new(first as u8, second as u8)));
        let mut game = Game::new(settings, script);
        let winner = game.by_ref().last().unwrap().seat();
        assert_eq!((game.throws(), winner.index()), plain, "{settings:?}");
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

fn bench_events(criterion: &mut Criterion, settings: Settings) {
    assert_same_games(settings);
    let name = format!("race/events/{}-to-{}", settings.players(), settings.target());
    let is_throw = |event: &Event| matches!(event, Event::Throw { .. });
    bench_games(criterion, &name, "fold", |dice| {
        Game::new(settings, dice).filter(is_throw).count() as u64
    });
    bench_games(criterion, &name, "for", |dice| {
        let mut throws = 0;
        for event in Game::new(settings, dice) {
            throws += u64::from(is_throw(&event));
        }
        throws
    });
    bench_games(criterion, &name, "plain", |dice| plain_game(settings, dice).0);
}

fn bench_outcomes(criterion: &mut Criterion, name: &str, settings: Settings) {
    assert_same_games(settings);
    let series = Series::new(settings, 1);
    let throws =
        |games| series.outcomes(0..games).map(|outcome| u64::from(outcome.throws)).sum::<u64>();
    let games = THROWS.div_ceil(throws(series.batch_len())) * series.batch_len();
    criterion
        .benchmark_group(name)
        .throughput(Throughput::Elements(throws(games)))
        .bench_function("engine", |b| b.iter(|| throws(games)));
    bench_games(criterion, name, "plain", |dice| plain_game(settings, dice).0);
}

fn bench_odds(criterion: &mut Criterion) {
    let position = |points: &[u16]| {
        let (settings, racers) = (race(points.len(), 64), points.iter().copied().map(Racer::at));
        State::from_racers(settings, racers, settings.seat(2).unwrap()).unwrap()
    };
    let mut group = criterion.benchmark_group("race/odds");
    group.bench_function("solve-2-to-64", |b| b.iter(|| Solver::new(race(2, 64), |_| {})));
    group.bench_function("solve-3-to-64", |b| b.iter(|| Solver::new(race(3, 64), |_| {})));

    let solver = Solver::new(race(3, 64), |_| {}).unwrap();
    for (name, state) in
        [("look-up", position(&[57, 33, 48])), ("unreachable", position(&[1, 33, 48]))]
    {
        group.bench_function(name, |b| b.iter(|| solver.chances(black_box(&state))));
    }
    let five = position(&[57, 20, 33, 48, 12]);
    let oddsmaker = Oddsmaker::new(five.settings(), 1, |_| {}).with_threads(1.try_into().ok());
    group.bench_function("simulate-5-to-64", |b| b.iter(|| oddsmaker.odds(&five, |_| {})));
}

fn race(players: usize, target: u16) -> Settings {
    black_box(Settings::new(players, target, Rules::DoublesToRestart).unwrap())
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (players, target) in [(5, 64), (12, 500), (64, 243)] {
        bench_events(&mut criterion, race(players, target));
    }
    for (players, target) in
        [(5, 64), (1, 12), (1, 10_000), (2, 12), (12, 500), (64, 12), (64, 243), (64, 10_000)]
    {
        bench_outcomes(
            &mut criterion,
            &format!("race/{players}-to-{target}"),
            race(players, target),
        );
    }
    for rules in ["original", "overshoot=bounce", "overshoot=win", "collision=none", "doubles=none"]
    {
        let settings = race(5, 64).with_rules(black_box(rules).parse().unwrap());
        bench_outcomes(&mut criterion, &format!("race/rules/{rules}"), settings);
    }
    bench_odds(&mut criterion);
}
