//! The pieces that several reports share.

use race_analysis::{Estimate, Summary};
use race_core::Settings;
use serde_json::{Value, json};

/// The percentiles of game length that reports show.
pub const PERCENTILES: [(&str, u8); 3] =
    [("median", 50), ("90th percentile", 90), ("99th percentile", 99)];

/// `5 players to 64`.
pub fn race(settings: Settings) -> String {
    let players = settings.players();
    format!("{players} player{} to {}", if players == 1 { "" } else { "s" }, settings.target())
}

/// ` 18.77%  18.69 to 18.85`.
pub fn share(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| 100.0 * share);
    format!("{value:6.2}%  {low:.2} to {high:.2}")
}

pub fn summary_json(summary: &Summary) -> Value {
    let settings = summary.series().settings();
    let longest = summary.longest();
    json!({
        "players": settings.players(),
        "target": settings.target(),
        "rules": settings.rules(),
        "seed": summary.series().seed(),
        "games": summary.games(),
        "throws": summary.throws(),
        "wins": summary.wins(),
        "longest": { "game": longest.game, "throws": longest.throws },
    })
}
