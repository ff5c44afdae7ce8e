use martti_core::{Call, Direction, Player, Referee, RefereeError, Violation};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::{self, game};

#[test]
fn a_turn_stays_due_until_it_is_called() {
    let mut referee = Referee::new(game(3), Some(1));
    let slip = referee.hear(Player(2), Call::Number(1)).unwrap_err();
    assert_eq!((slip.kind().to_string().as_str(), referee.due()), ("out-of-turn", game(3).turn(1)));
    let turn = referee.hear(Player(1), Call::Number(1)).unwrap();
    assert_eq!((turn.direction.to_string().as_str(), referee.due()), ("clockwise", None));
}

#[test]
fn a_game_that_stops_early_is_too_short() {
    let mut referee = Referee::new(game(3), Some(3));
    for due in game(3).turns(..=3) {
        assert_eq!(referee.finish(), Err(Violation::TooShort { due, length: 3 }));
        referee.hear(due.player, due.call).unwrap();
    }
    assert_eq!((referee.accepted(), referee.finish()), (3, Ok(())));
}

#[test]
fn a_new_start_forgets_who_spoke_last() {
    let fresh = Referee::new(game(3), None);
    let mut used = fresh.clone();
    used.hear(Player(1), Call::Number(1)).unwrap();
    assert_eq!(used.starting_at(1, Player(1), Direction::Clockwise), Ok(fresh));
}

#[test]
fn impossible_starts_and_changes_are_refused() {
    const START: Referee = match martti_core::Game::new(1) {
        Ok(game) => Referee::new(game, Some(9)),
        Err(_) => unreachable!(),
    };
    let start = |turn, player| START.starting_at(turn, Player(player), Direction::Clockwise);
    let nobody = |player, players| RefereeError::NoSuchPlayer { player: Player(player), players };
    assert_eq!(start(0, 1), Err(RefereeError::NoSuchTurn { turn: 0, last: 9 }));
    assert_eq!(start(10, 1), Err(RefereeError::NoSuchTurn { turn: 10, last: 9 }));
    assert_eq!((start(9, 0), start(9, 2)), (Err(nobody(0, 1)), Err(nobody(2, 1))));
    assert_eq!(start(9, 1).unwrap().length(), Some(9));

    let mut referee = START;
    assert_eq!(referee.join(Player(3)), Err(nobody(3, 2)));
    assert_eq!(referee.leave(Player(2)), Err(nobody(2, 1)));
    assert_eq!(referee.leave(Player(1)), Err(RefereeError::LastPlayer));
    assert_eq!(referee, START);
    assert_eq!(Referee::new(game(u64::MAX), None).join(Player(1)), Err(RefereeError::RingFull));
}

#[derive(Debug, Clone, Copy)]
enum Event {
    Calls(u8),
    Join(Index),
    Leave(Index),
}

/// Plays beside a list of people, in which a finger points at someone.
fn assert_follows_people(players: u64, start: (u64, Index, Direction), events: &[Event]) {
    let (mut number, first, mut direction) = start;
    let mut ring: Vec<usize> = (0..players as usize).map(|person| 1000 + person).collect();
    let place = |ring: &[usize], person| ring.iter().position(|&p| p == person).unwrap();
    let next = |ring: &[usize], person, direction| {
        let step = if direction == Direction::Clockwise { 1 } else { ring.len() - 1 };
        ring[(place(ring, person) + step) % ring.len()]
    };
    // The finger is on whoever spoke last or, if nobody in the ring did, on whoever is due.
    let (mut finger, mut spoken) = (*first.get(&ring), false);
    let due = |ring: &[usize], finger, spoken, direction| {
        if spoken { next(ring, finger, direction) } else { finger }
    };

    let player = Player::from_index(place(&ring, finger));
    let mut referee =
        Referee::new(game(players), None).starting_at(number, player, direction).unwrap();
    for (newcomer, &event) in events.iter().enumerate() {
        match event {
            Event::Calls(calls) => {
                for _ in 0..calls {
                    (finger, spoken) = (due(&ring, finger, spoken, direction), true);
                    let turn = model::turn(number, place(&ring, finger) as u64 + 1, direction);
                    assert_eq!(referee.hear(turn.player, turn.call), Ok(turn));
                    let Some(later) = number.checked_add(1) else {
                        return assert_eq!(referee.due(), None);
                    };
                    (number, direction) = (later, turn.direction);
                }
            }
            Event::Join(at) => {
                let at = at.index(ring.len() + 1);
                ring.insert(at, newcomer);
                referee.join(Player::from_index(at)).unwrap();
            }
            Event::Leave(at) if ring.len() > 1 => {
                let at = at.index(ring.len());
                if ring[at] == finger {
                    (finger, spoken) = (next(&ring, finger, direction), false);
                }
                ring.remove(at);
                referee.leave(Player::from_index(at)).unwrap();
            }
            Event::Leave(_) => {}
        }
        let player = place(&ring, due(&ring, finger, spoken, direction)) as u64 + 1;
        assert_eq!(referee.due(), Some(model::turn(number, player, direction)));
        assert_eq!((referee.game(), referee.direction()), (game(ring.len() as u64), direction));
    }
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let calls = prop_oneof![0..3_u8, any::<u8>()].prop_map(Event::Calls);
    let (join, leave) =
        (any::<Index>().prop_map(Event::Join), any::<Index>().prop_map(Event::Leave));
    prop::collection::vec(prop_oneof![calls, join, leave], 0..40)
}

proptest! {
    #[test]
    fn people_come_and_go(
        players in 1..6_u64, start in (model::start(), any::<Index>(), model::directions()), events in events(),
    ) {
        assert_follows_people(players, start, &events);
    }
}
