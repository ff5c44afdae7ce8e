use proptest::prelude::*;
use race_core::{Racer, Seat, Settings, State, StateError};

use crate::walk;

fn check_that_play_stays_allowed(start: State, seed: u64) {
    for (state, dice) in walk(start, seed).take(300) {
        let (next, _) = state.step(dice);
        assert_eq!(State::from_racers(next.settings(), next.racers(), next.thrower()), Ok(next));
    }
}

proptest! {
    #[test]
    fn play_never_leaves_the_allowed_positions(start in crate::state(), seed: u64) {
        check_that_play_stays_allowed(start, seed);
    }
}

#[test]
fn forbidden_positions_are_refused_with_the_reason() {
    let [one, two] = [1, 2].map(|number| Seat::new(number).unwrap());
    let racer = |points, balance, grounded| Racer { points, balance, grounded };
    let at = Racer::at;
    let usual = "doubles-to-restart";
    for (rules, racers, expected) in [
        (usual, &[at(5)][..], Some(StateError::Racers(2))),
        (usual, &[at(5), at(6), at(7)], Some(StateError::Racers(2))),
        (usual, &[at(64), at(6)], None),
        (usual, &[at(6), at(64)], Some(StateError::Points { seat: two, points: 64, target: 64 })),
        (usual, &[at(65), at(6)], Some(StateError::Points { seat: one, points: 65, target: 64 })),
        (usual, &[at(6), at(6)], Some(StateError::SharedPoints(one, two))),
        ("collision=none", &[at(6), at(6)], None),
        (usual, &[at(0), racer(6, 0, true)], Some(StateError::GroundedWithPoints(two))),
        ("original", &[at(0), racer(0, 0, true)], Some(StateError::NoGrounding(two))),
        (usual, &[racer(0, -2, true), racer(6, -1, false)], None),
        (usual, &[at(0), racer(6, -2, false)], Some(StateError::Debt(two))),
        (usual, &[racer(0, -3, false), at(0)], Some(StateError::Debt(one))),
        (usual, &[at(0), racer(6, 1, false)], Some(StateError::UnspentTurn(two))),
        (usual, &[racer(6, 3, false), at(0)], None),
        (usual, &[racer(6, 3, false), at(7)], Some(StateError::ExtraTurns { seat: one, most: 2 })),
    ] {
        let settings = Settings::new(2, 64, rules.parse().unwrap()).unwrap();
        assert_eq!(
            State::from_racers(settings, racers.to_vec(), one).err(),
            expected,
            "{racers:?}"
        );
    }
    let alone = Settings::new(1, 64, Default::default()).unwrap();
    assert_eq!(
        State::from_racers(alone, [racer(0, 0, true)], one),
        Err(StateError::NoGrounding(one))
    );
    let state = State::from_racers(alone, [at(9)], one).unwrap();
    assert_eq!([one, two].map(|seat| state.racer(seat)), [Some(at(9)), None]);
    let sixth = State::from_racers(Settings::default(), [at(0); 5], Seat::new(6).unwrap());
    assert_eq!(sixth.unwrap_err().to_string(), "there is no seat 6: the seats are 1 to 5");
}

#[test]
fn places_count_on_from_whoever_starts() {
    let (settings, fourth) = (Settings::default(), Seat::new(4).unwrap());
    let seated =
        |place: race_core::Place| (place.after_first(), settings.seat_at(place, fourth).number());
    assert_eq!(
        Vec::from_iter(settings.places().map(seated)),
        [(0, 4), (1, 5), (2, 1), (3, 2), (4, 3)]
    );
}
