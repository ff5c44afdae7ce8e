//! The engine against known games and a plain model.

mod rules;
mod series;
mod text;

use proptest::prelude::*;
use race_core::{Rules, Settings};

fn settings() -> impl Strategy<Value = Settings> {
    let players = prop_oneof![1..7_usize, 1..=64_usize];
    let targets = prop_oneof![12..30_u16, 12..300_u16];
    let rules = prop_oneof![Just(Rules::Original), Just(Rules::DoublesToRestart)];
    (players, targets, rules)
        .prop_map(|(players, target, rules)| Settings::new(players, target, rules).unwrap())
}
