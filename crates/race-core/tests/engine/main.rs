//! The engine against known games and a plain model.

#[cfg(feature = "serde")]
mod altered;
mod live;
mod model;
mod positions;
mod rules;
mod series;
#[cfg(feature = "serde")]
mod stored;
mod text;

use proptest::prelude::*;
use race_core::rand::SeedableRng;
use race_core::rand::rngs::SmallRng;
use race_core::{Dice, DiceSource, Event, Racer, Rules, Seat, Settings, State};

fn settings() -> impl Strategy<Value = Settings> {
    let players = prop_oneof![1..10_usize, 1..=64_usize];
    let targets = prop_oneof![12..30_u16, 12..300_u16];
    let named = prop_oneof![Just(Rules::Original), Just(Rules::DoublesToRestart)];
    let rules = prop_oneof![named, prop::sample::select(Vec::from_iter(Rules::all()))];
    (players, targets, rules)
        .prop_map(|(players, target, rules)| Settings::new(players, target, rules).unwrap())
}

/// The start of a game, or any position that the rules allow, whether or not play can reach it.
fn state() -> impl Strategy<Value = State> {
    let change = (any::<u8>(), prop_oneof![Just(0), any::<u16>()], -2..6_i8, any::<bool>());
    let changes = prop_oneof![Just(vec![]), prop::collection::vec(change, 0..200)];
    (settings(), any::<u8>(), changes).prop_map(|(settings, thrower, changes)| {
        let seat = |index: u8| Seat::new(usize::from(index) % settings.players() + 1).unwrap();
        let start = State::starting_at(settings, seat(thrower)).unwrap();
        changes.into_iter().fold(start, |state, (index, points, balance, grounded)| {
            let mut racers = Vec::from_iter(state.racers());
            let points = points % settings.target();
            racers[seat(index).index()] = Racer { points, balance, grounded };
            State::from_racers(settings, racers, state.thrower()).unwrap_or(state)
        })
    })
}

fn random_dice(seed: u64) -> impl Iterator<Item = Dice> + Clone {
    let mut source = SmallRng::seed_from_u64(seed);
    std::iter::from_fn(move || source.throw())
}

/// Each state of a random game, with the dice offered there.
fn walk(mut state: State, seed: u64) -> impl Iterator<Item = (State, Dice)> {
    random_dice(seed).map_while(move |dice| {
        let before = state;
        state = state.step(dice).0;
        before.winner().is_none().then_some((before, dice))
    })
}

fn throws(game: impl Iterator<Item = Event>) -> Vec<Dice> {
    let dice = |event| if let Event::Throw { throw, .. } = event { Some(throw.dice) } else { None };
    game.filter_map(dice).collect()
}
