//! Finds the shortest of a million races, and replays it.

use race_core::{Series, Settings};

fn main() {
    let series = Series::new(Settings::default(), 1);
    if let Some(shortest) = series.outcomes(0..1_000_000).min_by_key(|outcome| outcome.throws) {
        println!("Game {} is the shortest:", shortest.game);
        series.game(shortest.game).for_each(|event| println!("{event}"));
    }
}
