//! The stored Howells and their search, against a plain model that sees only the seatings.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_director::howell::{Howell, Seating};

fn stored(tables: u32, rounds: u32) -> Howell {
    Howell::stored(tables, rounds).unwrap()
}

fn all() -> impl Iterator<Item = Howell> {
    Howell::shapes().map(|(tables, rounds)| stored(tables, rounds))
}

fn round(howell: &Howell, round: u32) -> impl Iterator<Item = Seating> {
    (1..=howell.tables()).map(move |table| howell.seating(round, table))
}

fn seatings(howell: &Howell) -> impl Iterator<Item = Seating> {
    (1..=howell.rounds()).flat_map(|number| round(howell, number))
}

fn pairs(at: Seating) -> [u32; 2] {
    [at.north_south, at.east_west]
}

fn shares(howell: &Howell) -> u32 {
    howell.tables() - round(howell, 1).map(|at| at.set).collect::<BTreeSet<_>>().len() as u32
}

/// Qf in hundredths, as the manual defines it.
fn qf(howell: &Howell) -> i64 {
    let mut scores = BTreeMap::<_, i64>::new();
    for set in 1..=howell.rounds() {
        let plays: Vec<_> = seatings(howell).filter(|at| at.set == set).collect();
        let seats: Vec<_> =
            plays.iter().flat_map(|&at| pairs(at).into_iter().zip([(at, 1), (at, -1)])).collect();
        for (a, (table_a, side_a)) in &seats {
            for (b, (table_b, side_b)) in seats.iter().filter(|(b, _)| a < b) {
                *scores.entry((*a, *b)).or_default() +=
                    if table_a == table_b { plays.len() as i64 - 1 } else { side_a * side_b };
            }
        }
    }
    let (count, total) = (scores.len() as i64, scores.values().sum::<i64>());
    let (each, over) = (total / count, total % count);
    let squares: i64 = scores.values().map(|score| score * score).sum();
    (10_000.0 * (each * each * count + (2 * each + 1) * over) as f64 / squares as f64).round()
        as i64
}

fn assert_sound(howell: &Howell) {
    let (tables, rounds) = (howell.tables(), howell.rounds());
    let everyone: Vec<_> = (1..=2 * tables).collect();
    let sorted = |mut pairs: Vec<u32>| {
        pairs.sort();
        pairs
    };
    for number in 1..=rounds {
        assert_eq!(sorted(round(howell, number).flat_map(pairs).collect()), everyone, "{howell}");
        let on_set = seatings(howell).filter(|at| at.set == number);
        assert_eq!(sorted(on_set.flat_map(pairs).collect()), everyone, "{howell}");
    }
    let mut meetings = BTreeMap::<_, u32>::new();
    for at in seatings(howell) {
        *meetings.entry(sorted(pairs(at).into())).or_default() += 1;
    }
    let times = if rounds < 2 * tables { 1 } else { 2 };
    assert!(meetings.values().all(|&met| met == times), "{howell}");
}

fn assert_rotates(howell: &Howell) {
    let (tables, rounds) = (howell.tables(), howell.rounds());
    let movers = rounds.min(2 * tables - 1);
    assert!(howell.stationary().map(|(pair, _)| pair).eq((movers + 1..=2 * tables).rev()));
    let unswitched =
        |at: Seating| if at.switched { [at.east_west, at.north_south] } else { pairs(at) };
    for table in 1..=tables {
        let host = howell.stationary().find(|&(_, at)| at == table).map(|(pair, _)| pair);
        let first = howell.seating(1, table);
        assert!(!first.switched && host.is_none_or(|host| host == first.north_south), "{howell}");
        for number in 2..=rounds {
            let [before, now] = [number - 1, number].map(|number| howell.seating(number, table));
            let follower = |pair| if Some(pair) == host { pair } else { pair % movers + 1 };
            assert_eq!(unswitched(now), unswitched(before).map(follower), "{howell}");
            assert_eq!(now.set, before.set % rounds + 1, "{howell}");
            assert!(host.is_some() || !now.switched, "{howell}");
        }
    }
    assert!(round(howell, 1).is_sorted_by_key(|at| at.set), "{howell}");
    let first = Seating { north_south: 2 * tables, east_west: 1, set: 1, switched: false };
    assert_eq!(howell.seating(1, 1), first);
}

#[test]
fn every_stored_howell_is_sound_and_rotates() {
    for howell in all() {
        assert_sound(&howell);
        assert_rotates(&howell);
    }
}

#[test]
fn so_is_whatever_the_least_effort_finds() {
    for (tables, rounds) in Howell::shapes().step_by(3) {
        let howell = Howell::search(tables, rounds, 1).unwrap();
        assert_sound(&howell);
        assert_rotates(&howell);
    }
}

#[test]
fn there_are_no_other_shapes() {
    for (tables, rounds) in (0..=22).flat_map(|tables| (0..=45).map(move |rounds| (tables, rounds)))
    {
        let is_shape = (2..=20).contains(&tables) && (tables + 1..2 * tables).contains(&rounds)
            || [(2, 6), (3, 10)].contains(&(tables, rounds));
        assert_eq!(Howell::stored(tables, rounds).is_some(), is_shape);
        assert!(is_shape || Howell::search(tables, rounds, 1).is_none());
    }
    assert_eq!(Howell::stored(u32::MAX, u32::MAX), None);
    assert_eq!(Howell::search(4, 7, 0), None);
}

#[test]
fn rounds_and_tables_go_round_in_a_ring() {
    let howell = stored(5, 7);
    assert_eq!(howell.seating(8, 6), howell.seating(1, 1));
    assert_eq!(howell.seating(0, 0), howell.seating(7, 5));
    assert_eq!(howell.seating(u32::MAX, u32::MAX), howell.seating(3, 5));
}

#[test]
fn none_is_less_fair_than_the_published_cards() {
    let rows =
        include_str!("data/howell.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let mut beaten = 0;
    for row in rows {
        // Without its point, a Qf is in hundredths.
        let numbers: Vec<u32> =
            row.split('\t').map(|n| n.replace('.', "").parse().unwrap()).collect();
        let [tables, rounds, most_shares, published, trial] = numbers.try_into().unwrap();
        let howell = stored(tables, rounds);
        let qf = qf(&howell);
        assert!(
            shares(&howell) <= most_shares && qf >= published.max(trial - 50).into(),
            "{row}: {qf}"
        );
        beaten += u32::from(qf > published.into());
    }
    assert_eq!(beaten, 27);
}

#[test]
fn tables_share_only_where_they_must_and_then_at_table_1() {
    for howell in all() {
        let forced = match (howell.tables(), howell.rounds()) {
            (3, 5) => 2,
            (3, 10) | (4, 6) | (5, 8) => 1,
            (tables, rounds) => u32::from(tables % 2 == 0 && rounds == tables + 1),
        };
        assert_eq!(shares(&howell), forced, "{howell}");
        assert!((1..=forced + 1).all(|table| howell.seating(1, table).set == 1), "{howell}");
    }
}

/// Perfect balance in rotation needs a cyclic difference set, and there is none modulo 27 or 39.
#[test]
fn full_howells_of_even_tables_are_perfect_where_a_rotation_can_be() {
    for tables in [2, 4, 6, 8, 10, 12, 16, 18] {
        assert_eq!(qf(&stored(tables, 2 * tables - 1)), 10_000, "{tables} tables");
    }
    assert_eq!(qf(&stored(2, 6)), 10_000);
    assert!([14, 20].into_iter().all(|tables| qf(&stored(tables, 2 * tables - 1)) > 9850));
}

#[test]
fn the_search_finds_the_stored_howells_again() {
    for (tables, rounds) in [(2, 6), (4, 7), (5, 8), (7, 11)] {
        assert_eq!(
            Howell::search(tables, rounds, Howell::STORED_EFFORT),
            Some(stored(tables, rounds))
        );
    }
}

#[test]
fn a_howell_displays_as_it_is_stored() {
    let lines: String = all().map(|howell| format!("{howell}\n")).collect();
    assert_eq!(lines, include_str!("../src/howell/found.txt"));
}

/// Clubs laminate their cards, so no seating may ever change.
#[test]
fn every_seating_is_pinned() {
    let mut fnv_1a = 0xcbf2_9ce4_8422_2325_u64;
    for howell in all() {
        for at in seatings(&howell) {
            for number in [at.north_south, at.east_west, at.set, at.switched.into()] {
                fnv_1a = (fnv_1a ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    assert_eq!(fnv_1a, 0xd043_cb63_536e_700e);
}
