use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use race_core::rand::SeedableRng;
use race_core::rand::rngs::SmallRng;
use race_core::{
    Collision, Dice, Ending, Event, Game, Position, Rules, Script, Seat, Settings, SettingsError,
    State, Step,
};

use crate::model::Model;
use crate::{random_dice, walk};

fn check_against_the_model(start: State, seed: u64) {
    let mut model = Model::new(&start);
    for (state, dice) in walk(start, seed) {
        assert_eq!(state.thrower().index(), model.thrower);
        assert_eq!(Vec::from_iter(state.racers()), model.racers);
        let (next, step) = state.step(dice);
        assert_eq!(step == Step::Skip, state.must_skip());
        assert_eq!(next.winner(), model.step(dice).then_some(state.thrower()));
    }
}

fn check_invariants(settings: Settings, seed: u64) {
    let may_share = settings.rules().collision() == Collision::None;
    for (state, dice) in walk(State::new(settings), seed) {
        let (next, _) = state.step(dice);
        let mut scores = HashSet::new();
        for (before, after) in state.racers().zip(next.racers()) {
            assert!(
                may_share || after.points == 0 || scores.insert(after.points),
                "a shared score"
            );
            assert!(!before.grounded || dice.is_double() || after.grounded && after.points == 0);
            assert!((-2..=settings.players() as i8).contains(&after.balance));
        }
    }
}

fn check_the_end(settings: Settings, seed: u64) {
    let mut game = Game::new(settings, SmallRng::seed_from_u64(seed));
    assert_eq!(game.ending(), None);
    let throws = crate::throws(&mut game).len() as u64;
    let end = *game.state();
    assert_eq!((game.ending(), game.throws()), (Some(Ending::Won(end.thrower())), throws));
    assert_eq!(end.step(Dice::new(1, 2).unwrap()), (end, Step::AlreadyWon));
    assert_eq!(Game::from_state(end, SmallRng::seed_from_u64(seed)).next(), None);
}

/// A game's events are those of pure steps, whether it is read one by one or folded from any point.
fn check_events(start: State, seed: u64, throws: usize, read_singly: usize) {
    let mut game = Game::from_state(start, Script(random_dice(seed).take(throws)));
    let (mut folded, mut events, mut state) = (game.clone(), Vec::new(), start);
    while let Some(event) = game.next() {
        let step = match event {
            Event::Skip { .. } => Some((Dice::new(1, 1).unwrap(), Step::Skip)),
            Event::Throw { throw, .. } => Some((throw.dice, Step::Throw(throw))),
            _ => None,
        };
        if let Some((dice, step)) = step {
            assert_eq!((event.seat(), state.step(dice)), (state.thrower(), (*game.state(), step)));
            state = *game.state();
        }
        events.push(event);
    }
    let mut again = Vec::from_iter(folded.by_ref().take(read_singly));
    folded.for_each(|event| again.push(event));
    assert_eq!(again, events);
}

proptest! {
    #[test]
    fn steps_follow_the_model(start in crate::state(), seed: u64) {
        check_against_the_model(start, seed);
    }

    #[test]
    fn invariants_hold(settings in crate::settings(), seed: u64) {
        check_invariants(settings, seed);
    }

    #[test]
    fn a_won_game_stays_won(settings in crate::settings(), seed: u64) {
        check_the_end(settings, seed);
    }

    #[test]
    fn events_are_steps(start in crate::state(), seed: u64, throws in 0..900_usize, n in 0..60_usize) {
        check_events(start, seed, throws, n);
    }
}

#[test]
fn every_row_of_the_state_table_holds() {
    let settings = Settings::new(5, 30, Rules::Original).unwrap();
    let mut seen = BTreeSet::new();
    for (state, dice) in (0..300).flat_map(|seed| walk(State::new(settings), seed)) {
        let (next, Step::Throw(throw)) = state.step(dice) else { continue };
        let [before, after] =
            [state, next].map(|at| at.racers().nth(state.thrower().index()).unwrap());
        let spent = i8::from(next.thrower() == state.thrower());
        let late_hit = throw.position == Position::Over && throw.victim.is_some();
        let turns = after.balance + spent - before.balance - i8::from(late_hit);
        let halved = after.points == throw.points / 2;
        let hit = throw.victim.is_some() && !late_hit;
        seen.insert(throw.state());
        match throw.state() {
            1 | 7 => assert_eq!(next.winner(), Some(state.thrower())),
            0 => assert_eq!((turns, halved, hit), (0, false, false)),
            2 => assert_eq!((turns, halved, hit), (-1, true, false)),
            3 => assert_eq!((turns, halved, hit), (1, false, true)),
            6 => assert_eq!((turns, halved, hit), (1, false, false)),
            8 => assert_eq!((turns, halved, hit), (0, true, false)),
            9 => assert_eq!((turns, halved, hit), (2, false, true)),
            impossible => panic!("state {impossible}"),
        }
        assert_eq!(throw.state() >= 6, dice.is_double());
    }
    assert_eq!(Vec::from_iter(seen), [0, 1, 2, 3, 6, 7, 8, 9]);
}

#[test]
fn settings_outside_their_limits_are_refused() {
    for players in [0, 65] {
        assert_eq!(
            Settings::new(players, 64, Rules::Original),
            Err(SettingsError::Players(players))
        );
    }
    for target in [11, 10_001] {
        assert_eq!(Settings::new(5, target, Rules::Original), Err(SettingsError::Target(target)));
    }
    for seat in [0, 6, 65] {
        assert_eq!(Settings::default().seat(seat), Err(SettingsError::Seat { seat, players: 5 }));
    }
    assert!(State::starting_at(Settings::default(), Seat::new(6).unwrap()).is_err());
    assert_eq!(
        Settings::default().with_rules(Rules::Original),
        Settings::new(5, 64, Rules::Original).unwrap()
    );
}
