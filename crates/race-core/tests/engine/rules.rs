use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use race_core::rand::SeedableRng;
use race_core::rand::rngs::SmallRng;
use race_core::{
    Dice, DiceSource, Ending, Game, Position, Racer, Rules, Settings, SettingsError, State, Step,
};

/// The rules, step by step as they are stated.
struct Model {
    settings: Settings,
    racers: Vec<Racer>,
    thrower: usize,
}

impl Model {
    /// Returns whether the thrower has won.
    fn step(&mut self, dice: Dice) -> bool {
        let (mut own, target) = (self.racers[self.thrower], self.settings.target());
        if own.balance < 0 {
            self.racers[self.thrower].balance += 1;
            self.thrower = (self.thrower + 1) % self.racers.len();
            return false;
        }
        if !own.grounded || dice.is_double() {
            own.grounded = false;
            own.points += u16::from(dice.sum());
            if own.points == target {
                return true;
            }
            if own.points > target {
                own.points /= 2;
                own.balance -= 1;
            }
            own.balance += i8::from(dice.is_double());
            for (seat, other) in self.racers.iter_mut().enumerate() {
                if seat != self.thrower && other.points == own.points {
                    own.balance += 1;
                    let grounded = self.settings.rules() == Rules::DoublesToRestart;
                    *other = Racer { points: 0, balance: other.balance - 1, grounded };
                }
            }
        }
        self.racers[self.thrower] = own;
        if own.balance > 0 {
            self.racers[self.thrower].balance -= 1;
        } else {
            self.thrower = (self.thrower + 1) % self.racers.len();
        }
        false
    }
}

/// Each state of a random game, with the dice offered there.
fn walk(mut state: State, seed: u64) -> impl Iterator<Item = (State, Dice)> {
    let mut source = SmallRng::seed_from_u64(seed);
    std::iter::from_fn(move || {
        let (before, dice) = (state, source.throw()?);
        state = state.step(dice).0;
        before.winner().is_none().then_some((before, dice))
    })
}

proptest! {
    #[test]
    fn steps_follow_the_model(settings in crate::settings(), first: prop::sample::Index, seed: u64) {
        let thrower = first.index(settings.players());
        let racers = vec![Racer { points: 0, balance: 0, grounded: false }; settings.players()];
        let mut model = Model { settings, racers, thrower };
        for (state, dice) in walk(State::starting_at(settings, thrower + 1).unwrap(), seed) {
            prop_assert_eq!(state.thrower().index(), model.thrower);
            prop_assert_eq!(&state.racers().collect::<Vec<_>>(), &model.racers);
            let (next, step) = state.step(dice);
            prop_assert_eq!(step == Step::Skip, state.must_skip());
            prop_assert_eq!(next.winner(), model.step(dice).then_some(state.thrower()));
        }
    }

    #[test]
    fn invariants_hold(settings in crate::settings(), seed: u64) {
        for (state, dice) in walk(State::new(settings), seed) {
            let (next, _) = state.step(dice);
            let mut scores = HashSet::new();
            for (before, after) in state.racers().zip(next.racers()) {
                prop_assert!(after.points == 0 || scores.insert(after.points), "a shared score");
                prop_assert!(!before.grounded || dice.is_double() || after.grounded && after.points == 0);
                prop_assert!((-2..=settings.players() as i8).contains(&after.balance));
            }
        }
    }

    #[test]
    fn a_won_game_stays_won(settings in crate::settings(), seed: u64) {
        let mut game = Game::new(settings, SmallRng::seed_from_u64(seed));
        prop_assert_eq!(game.ending(), None);
        game.by_ref().count();
        let end = *game.state();
        prop_assert_eq!(game.ending(), Some(Ending::Won(end.thrower())));
        prop_assert_eq!(end.step(Dice::new(1, 2).unwrap()), (end, Step::Over));
        prop_assert_eq!(Game::from_state(end, SmallRng::seed_from_u64(seed)).next(), None);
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
    for seat in [0, 6] {
        assert_eq!(
            State::starting_at(Settings::default(), seat),
            Err(SettingsError::Seat { seat, players: 5 })
        );
    }
    assert_eq!(
        Settings::default().with_rules(Rules::Original),
        Settings::new(5, 64, Rules::Original).unwrap()
    );
}
