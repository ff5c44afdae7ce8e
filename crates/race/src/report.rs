//! The pieces that several reports share.

use race_analysis::Summary;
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

/// `1st`, `2nd`, … for the indices 0, 1, …
pub fn place(index: usize) -> String {
    let number = index + 1;
    let suffix = match (number / 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{suffix}")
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
