extern crate std;

use std::vec::Vec;

use proptest::prelude::*;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{Dice, Rules, Series, Settings, Step};

/// Every instruction set that this CPU has.
fn levels() -> Vec<Level> {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    let mut levels = std::vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

/// The documented layout, one lane at a time.
fn play_singly(start: State, mut rows: ChaCha8Rng, games: usize) -> Vec<Finish> {
    let players = start.settings().players();
    let mut finishes: Vec<Finish> = Vec::new();
    let mut lanes = [None; LANES];
    for row in 0.. {
        if finishes.len() == games && lanes == [None; LANES] {
            break;
        }
        let mut bytes = [0; 128];
        rows.fill_bytes(&mut bytes);
        for (lane, byte) in lanes.iter_mut().zip(bytes) {
            if row % 8 == 0 && lane.is_none() && finishes.len() < games {
                *lane = Some((finishes.len(), start));
                finishes.push(Finish::default());
            }
            if let Some(((game, state), dice)) = lane.zip(Dice::new(byte / 42 + 1, byte % 6 + 1)) {
                let (next, step) = state.step(dice);
                let place = (next.thrower().index() + players - start.thrower().index()) % players;
                finishes[game].throws += u32::from(matches!(step, Step::Throw(_)));
                finishes[game].winner = place as u8;
                *lane = next.winner().is_none().then_some((game, next));
            }
        }
    }
    finishes
}

/// Games go on from the position after `events` events of the seed's first game.
fn check_every_width(series: Series, events: usize, games: usize) {
    let mut game = series.game(0);
    game.by_ref().take(events).for_each(drop);
    let rows = series.rows().of_batch(0);
    let expected = play_singly(*game.state(), rows.clone(), games);
    for level in levels() {
        let mut finishes = std::vec![Finish::default(); games];
        play_at(level, game.state(), rows.clone(), &mut finishes);
        assert_eq!(finishes, expected, "{level:?}");
    }
}

fn series() -> impl Strategy<Value = Series> {
    let players = prop_oneof![1..10_usize, 1..=64_usize, Just(64)];
    let targets = prop_oneof![12..70_u16, 242..246_u16, 12..600_u16];
    let rules = prop::sample::select(Vec::from_iter(Rules::all()));
    (players, targets, rules, any::<u64>()).prop_map(|(players, target, rules, seed)| {
        Series::new(Settings::new(players, target, rules).unwrap(), seed)
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn every_vector_width_plays_the_games_of_one_lane(
        series in series(), events in prop_oneof![Just(0), 0..100_usize], games in 1..400_usize,
    ) {
        check_every_width(series, events, games);
    }
}
