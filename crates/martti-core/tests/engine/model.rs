//! The rules as they are stated, and the inputs most likely to break anything cleverer.

use martti_core::{Call, Direction, Format, Game, Player, Turn};
use proptest::prelude::*;

pub fn game(players: u64) -> Game {
    Game::new(players).unwrap()
}

/// Turn `number`, which `player` calls while play goes in `direction`.
pub fn turn(number: u64, player: u64, direction: Direction) -> Turn {
    let digits: Vec<u64> =
        number.to_string().bytes().map(|digit| u64::from(digit - b'0')).collect();
    let shout = number.is_multiple_of(7) || digits.contains(&7) || digits.iter().sum::<u64>() == 7;
    let reverses = digits.len() > 1 && digits.iter().all(|&digit| digit == digits[0]);
    let clockwise = (direction == Direction::Clockwise) != reverses;
    Turn {
        number,
        player: Player(player),
        call: if shout { Call::Shout } else { Call::Number(number) },
        reverses,
        direction: if clockwise { Direction::Clockwise } else { Direction::Anticlockwise },
    }
}

pub fn after(previous: &Turn, players: u64) -> Option<Turn> {
    let player = match (previous.direction, previous.player.0) {
        (Direction::Clockwise, player) => player % players + 1,
        (Direction::Anticlockwise, 1) => players,
        (Direction::Anticlockwise, player) => player - 1,
    };
    Some(turn(previous.number.checked_add(1)?, player, previous.direction))
}

pub fn play(players: u64) -> impl Iterator<Item = Turn> {
    std::iter::successors(Some(turn(1, 1, Direction::Clockwise)), move |turn| after(turn, players))
}

pub fn line(turn: Turn, format: Format) -> String {
    let Turn { number, player, call, reverses, .. } = turn;
    let shout = call == Call::Shout;
    match format {
        Format::Text => format!("{turn}\n"),
        Format::Csv => format!("{number},{player},{call}\n"),
        Format::Jsonl => format!(
            "{{\"turn\":{number},\"player\":{player},\"shout\":{shout},\"reverses\":{reverses}}}\n"
        ),
        _ => unimplemented!("{format:?}"),
    }
}

pub fn formats() -> impl Strategy<Value = Format> {
    prop_oneof![Just(Format::Text), Just(Format::Csv), Just(Format::Jsonl)]
}

pub fn directions() -> impl Strategy<Value = Direction> {
    prop_oneof![Just(Direction::Clockwise), Just(Direction::Anticlockwise)]
}

fn any_magnitude() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..64_u32).prop_map(|(value, shift)| (value >> shift).max(1))
}

pub fn players() -> impl Strategy<Value = u64> {
    prop_oneof![1..13_u64, 1..2100_u64, 998..1003_u64, any_magnitude(), Just(u64::MAX)]
}

/// A turn anywhere, but often shortly before a reversal, a longer number or the end.
pub fn start() -> impl Strategy<Value = u64> {
    let repeated = (2..=20_usize, 1..=9_u8)
        .prop_map(|(len, digit)| digit.to_string().repeat(len).parse().unwrap_or(u64::MAX));
    let round =
        (1..20_u32, 1..=9_u64).prop_map(|(zeros, digit)| 10_u64.pow(zeros).saturating_mul(digit));
    (prop_oneof![any_magnitude(), repeated, round], prop_oneof![0..3_u64, 0..1500_u64])
        .prop_map(|(landmark, before)| landmark.saturating_sub(before).max(1))
}
