//! Every shortcut of every iterator, against plain `next`.

use std::fmt::Debug;
use std::iter::{FusedIterator, from_fn};

use mitchell_core::*;
use proptest::prelude::*;

#[derive(Debug, Clone, Copy)]
enum Step {
    Next,
    NextBack,
    Nth(usize),
    NthBack(usize),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let jump = || prop_oneof![8 => 0..3_usize, 4 => 0..30_usize, 1 => Just(usize::MAX)];
    let step = prop_oneof![
        Just(Step::Next),
        Just(Step::NextBack),
        jump().prop_map(Step::Nth),
        jump().prop_map(Step::NthBack),
    ];
    prop::collection::vec(step, 8)
}

fn assert_like_a_vec<I>(mut fast: I, steps: &[Step], is_exact: bool)
where
    I: DoubleEndedIterator<Item: PartialEq + Debug + Clone> + FusedIterator + Clone + Send + Sync,
{
    let by_next = |mut items: I| from_fn(|| items.next()).collect::<Vec<_>>();
    let mut plain = by_next(fast.clone()).into_iter();
    for &step in steps {
        match step {
            Step::Next => assert_eq!(fast.next(), plain.next()),
            Step::NextBack => assert_eq!(fast.next_back(), plain.next_back()),
            Step::Nth(n) => assert_eq!(fast.nth(n), plain.nth(n)),
            Step::NthBack(n) => assert_eq!(fast.nth_back(n), plain.nth_back(n)),
        }
        let (fewest, most) = fast.size_hint();
        assert!((fewest..=most.unwrap()).contains(&plain.len()));
        assert!(!is_exact || Some(fewest) == most);
        let mut folded = Vec::new();
        fast.clone().for_each(|item| folded.push(item));
        assert_eq!(folded, plain.as_slice());
        assert_eq!(by_next(fast.clone()), plain.as_slice());
        assert!(fast.clone().rev().eq(plain.clone().rev()));
        assert_eq!(fast.clone().count(), plain.len());
        assert_eq!(fast.clone().last(), plain.clone().next_back());
    }
}

fn assert_shortcuts_equal_next(movement: Movement, steps: &[Step]) {
    let is_regular = matches!(movement.family(), Family::Mitchell | Family::DoubleWeave)
        && movement.phantom().is_none();
    assert_like_a_vec(movement.sittings(), steps, true);
    for Sitting { round, table, boards, north_south, east_west } in movement.sittings() {
        assert_like_a_vec(movement.who(round, boards.last()).unwrap(), steps, true);
        if table == Table(1) {
            assert_like_a_vec(movement.round(round).unwrap(), steps, true);
            assert_like_a_vec(movement.board(boards.first()).unwrap(), steps, is_regular);
            assert_like_a_vec(boards.into_iter(), steps, true);
            assert_eq!(boards.count(), u64::from(movement.boards_per_round()));
        }
        if round == Round(1) {
            assert_like_a_vec(movement.table(table).unwrap(), steps, true);
            for pair in north_south.into_iter().chain(east_west) {
                assert_like_a_vec(movement.pair(pair).unwrap(), steps, true);
            }
        }
    }
}

proptest! {
    #[test]
    fn shortcuts_equal_next(movement in crate::movements(14), steps in steps()) {
        assert_shortcuts_equal_next(movement, &steps);
    }
}

/// Step by step, these would take hours.
#[test]
fn the_largest_movements_are_crossed_in_a_jump() {
    let (most, far) = (u32::MAX as usize, 4_000_000_000);
    let movement = Movement::mitchell(u32::MAX).unwrap();
    let (pair, round) = ("EW3".parse().unwrap(), Round(far as u64 + 1));
    assert_eq!(movement.pair(pair).unwrap().nth(far), movement.find(round, pair).ok());
    assert_eq!(
        movement.table(Table(2)).unwrap().nth_back(most - far - 1),
        movement.at(round, Table(2)).ok()
    );
    assert_eq!(movement.sittings().rev().nth(most * most - 1), movement.sittings().next());
    let plays = movement.board(Board(9)).unwrap();
    assert_eq!(plays.clone().nth(far), movement.who(round, Board(9)).unwrap().next());
    assert_eq!(plays.clone().nth_back(most - 1), plays.clone().next());
    assert_eq!(plays.count(), most);

    let phantom = "NS3".parse().ok();
    let web =
        Settings { family: Family::Web, rounds: Some(2), phantom, ..Settings::new(u32::MAX - 1) };
    let mut plays = web.build().unwrap().who(Round(1), Board(1)).unwrap();
    assert_eq!(plays.len(), most / 2 - 1);
    assert_eq!(plays.nth(1_000_000_000).unwrap().table, Table(2_000_000_003));

    let all = Boards::new(Board(1), Board(u64::MAX)).unwrap();
    assert_eq!((all.iter().nth(far), all.iter().last()), (Some(Board(round.0)), Some(all.last())));
}
