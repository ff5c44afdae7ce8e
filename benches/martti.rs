//! A million Martti turns, each job beside the obvious way to do it.

use std::hint::black_box;
use std::io::Write;

use criterion::{Criterion, Throughput};
use martti_core::{Call, Checker, Format, Game, Renderer, Tally};

const TURNS: u64 = 1_000_000;

/// The player and call of each turn, from a loop over each number's digits.
fn digit_loop(players: u64) -> impl Iterator<Item = (u64, Call)> {
    let (mut player, mut clockwise) = (1, true);
    (1..TURNS + 1).map(move |number| {
        let (mut rest, mut sum, mut seven, mut same) = (number, 0, false, number > 9);
        while rest > 0 {
            sum += rest % 10;
            seven |= rest % 10 == 7;
            same &= rest % 10 == number % 10;
            rest /= 10;
        }
        let speaker = player;
        clockwise ^= same;
        player = match clockwise {
            true if player == players => 1,
            true => player + 1,
            false if player == 1 => players,
            false => player - 1,
        };
        let shout = number % 7 == 0 || seven || sum == 7;
        (speaker, if shout { Call::Shout } else { Call::Number(number) })
    })
}

fn checksum(turns: impl Iterator<Item = (u64, Call)>) -> u64 {
    let mut sum = 0;
    for (player, call) in turns {
        sum += player ^ u64::from(call == Call::Shout);
    }
    sum
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("martti");
    group.throughput(Throughput::Elements(TURNS));
    let game = || Game::new(black_box(5)).unwrap();

    let engine = || checksum(game().turns(1..=TURNS).map(|turn| (turn.player.0, turn.call)));
    let plain = || checksum(digit_loop(black_box(5)));
    assert_eq!(engine(), plain());
    group.bench_function("iterate/engine", |b| b.iter(engine));
    group.bench_function("iterate/plain", |b| b.iter(plain));

    let mut buffer = vec![0; 256 << 10];
    group.bench_function("render/engine", |b| {
        b.iter(|| {
            let mut renderer = Renderer::new(game(), 1..=TURNS, Format::Text);
            while renderer.fill(black_box(&mut buffer)) > 0 {}
        })
    });
    let mut text = Vec::new();
    let print = |text: &mut Vec<u8>| {
        text.clear();
        digit_loop(black_box(5))
            .try_for_each(|(player, call)| writeln!(text, "P: {player} \"{call}\""))
            .unwrap();
    };
    group.bench_function("render/plain", |b| b.iter(|| print(&mut text)));

    print(&mut text);
    group.bench_function("check/engine", |b| {
        b.iter(|| assert!(Checker::new(Some(game())).read(&text).is_continue()))
    });
    group.bench_function("check/plain", |b| {
        b.iter(|| {
            let expected =
                digit_loop(black_box(5)).map(|(player, call)| format!("P: {player} \"{call}\""));
            assert!(expected.eq(str::from_utf8(&text).unwrap().lines()));
        })
    });

    group.bench_function("tally/engine", |b| {
        let (mut tallies, mut scratch) = ([Tally::default(); 5], [0; 5 * Tally::SCRATCH]);
        b.iter(|| game().tally(..=black_box(TURNS), black_box(&mut tallies), &mut scratch))
    });
    group.bench_function("tally/plain", |b| {
        b.iter(|| {
            let mut shouts = [0; 5];
            digit_loop(black_box(5)).for_each(|(player, call)| {
                shouts[player as usize - 1] += u64::from(call == Call::Shout)
            });
            shouts
        })
    });
    group.finish();
}
