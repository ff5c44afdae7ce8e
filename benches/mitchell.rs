//! A million table-rounds of each family beside its formula, and the director's searches.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use mitchell_core::{Board, Family, Movement, Numbering, Round, Settings, Table};
use mitchell_director::howell::Howell;
use mitchell_director::{
    Changes, Incident, Mishap, Pack, Phantom, Setup, Switching, Wishes, balance, plan, repair,
};

const TABLES: i64 = 1000;

/// The formulas as they are usually written, with a remainder for every pair and set.
fn formula(family: Family, tables: i64, sets: i64, t: i64, k: i64) -> [i64; 3] {
    let w = |x: i64, n: i64| (x - 1).rem_euclid(n) + 1;
    let past_half = |x: i64, n: i64| i64::from(x > n / 2);
    let skipping = || w(t - k - past_half(k + 1, sets), tables);
    let web = |near| if t <= near { w(t + k, sets) } else { w(tables - t - k, sets) };
    let mover = |j: i64| tables + j.rem_euclid(tables + 1);
    match family {
        Family::Mitchell => [t, skipping(), w(t + k, tables)],
        Family::ShareRelay => [t, w(t - k, tables), w(t + k + past_half(t, tables), tables)],
        Family::DoubleWeave => {
            let (d, q) =
                (2 * ((t + k) % 2) - 1, if k < tables / 2 { k } else { k - tables / 2 + 1 });
            [t, w(t - d * k, tables), w(t + d * q, tables)]
        }
        Family::Web => [t, skipping(), web(tables / 2)],
        Family::Bowman => [t, skipping(), web(tables - 1)],
        Family::Hesitation => [
            if t == tables { mover(-k) } else { t },
            mover(t - k),
            w(t + k + 2 * past_half(t, tables), sets),
        ],
        _ => unimplemented!("the formula of {family}"),
    }
}

fn iterate(criterion: &mut Criterion, family: Family) {
    let rounds = (family == Family::Web).then_some(TABLES as u64 - 2);
    let movement = Settings { family, rounds, ..Settings::new(TABLES as u32) }.build().unwrap();
    let engine = || {
        let mut sum = 0;
        for sitting in black_box(movement).sittings() {
            if let Some((ns, ew)) = sitting.pairs() {
                sum += ns.number + (ew.number ^ sitting.boards.last().0);
            }
        }
        sum
    };
    let plain = || {
        let (tables, sets) = black_box((TABLES, movement.last_board().0 as i64 / 3));
        let round = |k| (1..tables + 1).map(move |t| formula(family, tables, sets, t, k));
        (0..movement.rounds() as i64)
            .flat_map(round)
            .map(|[ns, ew, set]| (ns + (ew ^ (3 * set))) as u64)
            .sum::<u64>()
    };
    assert_eq!(engine(), plain());
    criterion
        .benchmark_group(format!("mitchell/{family}"))
        .throughput(Throughput::Elements(movement.sittings().count() as u64))
        .bench_function("engine", |b| b.iter(engine))
        .bench_function("plain", |b| b.iter(plain));
}

fn direct(criterion: &mut Criterion) {
    let settings =
        Settings { numbering: Some(Numbering::OneWinner { ew_offset: None }), ..Settings::new(40) };
    let switched = |switching| Setup { switching, ..Setup::new(settings) }.schedule().unwrap();
    let twenty = Setup::new(Settings { family: Family::ShareRelay, ..Settings::new(20) });
    let twenty = twenty.schedule().unwrap();
    let played = |round, table, set: u64| {
        Incident::Played(Round(round), Table(table), (3 * set - 2..=3 * set).map(Board).collect())
    };
    let mishap = Mishap::new(Round(4), vec![played(2, 4, 11), played(3, 9, 17), played(4, 15, 2)]);
    let no_relay =
        Mishap { max_changes: Changes::All, ..Mishap::new(Round(5), vec![Incident::Relay(None)]) };
    let half_howell =
        Setup { phantom: Some(Phantom::Best), ..Setup::of(mitchell_director::Family::Howell, 14) };

    criterion
        .benchmark_group("mitchell/director")
        .sampling_mode(criterion::SamplingMode::Flat)
        .bench_function("plan", |b| {
            b.iter(|| plan(&Wishes { one_winner: true, copies: 2, ..Wishes::new(79) }))
        })
        .bench_function("balance", |b| b.iter(|| balance(&switched(Switching::Simple))))
        .bench_function("print", |b| {
            b.iter(|| Pack::new(&switched(Switching::Simple)).write(&mut Vec::new()))
        })
        .bench_function("switch-best", |b| b.iter(|| switched(Switching::Best)))
        .bench_function("repair", |b| b.iter(|| repair(&twenty, &mishap)))
        .bench_function("replan", |b| b.iter(|| repair(&twenty, &no_relay)))
        .bench_function("howell-phantom", |b| b.iter(|| half_howell.schedule()))
        .bench_function("howell-search", |b| {
            b.iter(|| Howell::search(8, 12, Howell::STORED_EFFORT))
        });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    Family::ALL.into_iter().for_each(|family| iterate(&mut criterion, family));

    direct(&mut criterion);

    for tables in [5, u32::MAX] {
        let movement = Movement::mitchell(tables).unwrap();
        criterion.bench_function(&format!("mitchell/who/{tables}"), |b| {
            b.iter(|| {
                black_box(movement).who(black_box(Round(4)), black_box(Board(12))).unwrap().next()
            })
        });
    }
}
