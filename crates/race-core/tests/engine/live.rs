use proptest::prelude::*;
use race_core::{Event, Game, LiveGame, Script, State};

use crate::random_dice;

fn check_against_a_recording(start: State, seed: u64) {
    let mut game = LiveGame::resume(start, 0);
    let (mut events, mut dice) = (Vec::new(), random_dice(seed));
    while let Some(thrower) = game.thrower() {
        let (next, mut unread) = (dice.next().unwrap(), game);
        let first = events.len();
        events.extend(game.throw(next).unwrap());
        let Event::Throw { seat, number, throw } = events[first] else { panic!("no throw") };
        assert_eq!((seat, number, throw.dice), (thrower, game.throws(), next));
        unread.throw(next).unwrap();
        assert_eq!(unread, game);
    }
    let recording = Game::from_state(start.after_skips(), Script(random_dice(seed)));
    assert_eq!(events, Vec::from_iter(recording));

    let end = game;
    assert_eq!(Some(game.throw(dice.next().unwrap()).unwrap_err().winner), end.state().winner());
    assert_eq!(game, end);
}

proptest! {
    #[test]
    fn throws_handed_in_one_by_one_play_the_same_game(start in crate::state(), seed: u64) {
        check_against_a_recording(start, seed);
    }
}
