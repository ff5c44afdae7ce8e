//! A million Martti turns, each job beside the obvious way to do it.

use std::fmt::Write as _;
use std::hint::black_box;
use std::io::{Cursor, Write as _};

use criterion::{Criterion, Throughput};
use martti_core::{Call, Checker, Format, Game, Referee, Renderer, Tally};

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

fn render(game: Game, buffer: &mut [u8], mut take: impl FnMut(&[u8])) {
    let mut renderer = Renderer::new(game, 1..=TURNS, Format::Text);
    while let filled @ 1.. = renderer.fill(buffer) {
        take(&buffer[..filled]);
    }
}

fn print(players: u64, buffer: &mut [u8], mut take: impl FnMut(&[u8])) {
    let mut out = Cursor::new(buffer);
    writeln!(out, "nPlayers: {players} nRounds: {TURNS}").unwrap();
    for (player, call) in digit_loop(players) {
        writeln!(out, "P: {player} \"{call}\"").unwrap();
        if out.position() as usize + 64 > out.get_ref().len() {
            take(&out.get_ref()[..out.position() as usize]);
            out.set_position(0);
        }
    }
    take(&out.get_ref()[..out.position() as usize]);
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
    group.bench_function("iterate/engine, backwards", |b| {
        b.iter(|| checksum(game().turns(1..=TURNS).rev().map(|turn| (turn.player.0, turn.call))))
    });
    group.bench_function("iterate/referee", |b| {
        b.iter(|| {
            let mut referee = Referee::new(game(), Some(TURNS));
            let turns = std::iter::from_fn(|| {
                let due = referee.due()?;
                referee.hear(black_box(due.player), due.call).ok()
            });
            checksum(turns.map(|turn| (turn.player.0, turn.call)))
        })
    });
    group.bench_function("iterate/plain", |b| b.iter(plain));

    // Both fill the same buffer again and again, and must make the same text.
    let mut buffer = vec![0; 256 << 10];
    let (mut text, mut plain_text) = (Vec::new(), Vec::new());
    render(game(), &mut buffer, |piece| text.extend_from_slice(piece));
    print(5, &mut buffer, |piece| plain_text.extend_from_slice(piece));
    assert!(text == plain_text);
    let discard = |piece: &[u8]| _ = black_box(piece);
    group.bench_function("render/engine", |b| b.iter(|| render(game(), &mut buffer, discard)));
    group.bench_function("render/plain", |b| b.iter(|| print(black_box(5), &mut buffer, discard)));
    group.bench_function("render/engine, 1500 players", |b| {
        b.iter(|| render(Game::new(black_box(1500)).unwrap(), &mut buffer, discard))
    });

    let check = |text: &[u8]| assert!(Checker::new(None).read(text).is_continue());
    let padded = str::from_utf8(&text).unwrap().replace('\n', " \n");
    group.bench_function("check/engine", |b| b.iter(|| check(&text)));
    group.bench_function("check/engine, padded lines", |b| b.iter(|| check(padded.as_bytes())));
    group.bench_function("check/plain", |b| {
        b.iter(|| {
            let mut expected = String::new();
            let lines = str::from_utf8(&text).unwrap().lines().skip(1);
            for (line, (player, call)) in lines.zip(digit_loop(black_box(5))) {
                expected.clear();
                write!(expected, "P: {player} \"{call}\"").unwrap();
                assert!(line == expected);
            }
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
