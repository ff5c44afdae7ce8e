use martti_core::{Format, Renderer};
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::model::{self, formats, game};

pub fn render(players: u64, first: u64, last: u64, format: Format, size: usize) -> String {
    let mut renderer = Renderer::new(game(players), first..=last, format);
    let (mut text, mut buffer) = (Vec::new(), vec![0; size]);
    assert_eq!(renderer.fill(&mut []), 0);
    while let filled @ 1.. = renderer.fill(&mut buffer) {
        assert!(text.len().is_multiple_of(size), "only the last buffer may be short");
        text.extend_from_slice(&buffer[..filled]);
    }
    String::from_utf8(text).unwrap()
}

fn plain(players: u64, first: u64, last: u64, format: Format) -> String {
    let header = match format {
        Format::Text => format!("nPlayers: {players} nRounds: {last}\n"),
        Format::Csv => "turn,player,call\n".to_owned(),
        _ => String::new(),
    };
    game(players).turns(first..=last).fold(header, |text, turn| text + &model::line(turn, format))
}

fn sizes() -> impl Strategy<Value = usize> {
    prop_oneof![1..200_usize, 200..70_000_usize]
}

#[test]
fn the_original_samples() {
    assert_eq!(render(5, 1, 20, Format::Text, 4096), include_str!("../data/sample-5-20.txt"));
    assert_eq!(render(7, 1, 30, Format::Text, 4096), include_str!("../data/sample-7-30.txt"));
}

#[cfg(feature = "serde")]
#[test]
fn turns_serialize_as_their_json_lines() {
    let turns = model::game(5).turns(..=80).map(|turn| serde_json::to_string(&turn).unwrap());
    assert!(turns.eq(render(5, 1, 80, Format::Jsonl, 4096).lines()));
}

#[test]
fn known_transcripts() {
    for row in crate::rows(include_str!("../data/transcripts.tsv")) {
        let text =
            render(row[0].parse().unwrap(), 1, row[1].parse().unwrap(), Format::Text, 1 << 16);
        assert_eq!(format!("{} {:x}", text.len(), Sha256::digest(&text)), row[2..].join(" "));
    }
}

fn assert_plain(players: u64, first: u64, more: u64, format: Format, size: usize) {
    let last = first.saturating_add(more);
    let (ours, plain) =
        (render(players, first, last, format, size), plain(players, first, last, format));
    assert_eq!(ours.lines().zip(plain.lines()).find(|(ours, plain)| ours != plain), None);
    assert!(ours == plain);
}

/// Long enough for pages to be printed from forms, across all that ends a set of forms.
#[test]
fn long_runs_of_every_small_ring() {
    let landmarks = [1_000_000, 11_111_111, 300_000_000, 6_999_900_000, 10_u64.pow(19), u64::MAX];
    let formats = [Format::Text, Format::Csv, Format::Jsonl];
    for (case, players) in (1..=12).chain([14, 15, 20, 25, 100, 200, 300]).enumerate() {
        let reach = if players < 11 { 40_000 } else { 110_000 };
        let first = landmarks[case % 6] - reach;
        assert_plain(players, first, 2 * reach, formats[case / 2 % 3], 8191);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn the_renderer_equals_the_iterator(
        players in model::players(), first in model::start(), more in 0..3000_u64, format in formats(), size in sizes(),
    ) {
        assert_plain(players, first, more, format, size);
    }

    #[test]
    fn the_renderer_reaches_the_last_turn(players in model::players(), format in formats(), size in sizes()) {
        assert_plain(players, u64::MAX - 700, 700, format, size);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn long_runs_equal_the_iterator(
        players in 1..13_u64, first in model::start(), more in 30_000..130_000_u64, format in formats(), size in sizes(),
    ) {
        assert_plain(players, first, more, format, size);
    }
}
