use proptest::prelude::*;
use race_analysis::race_core::{Rules, Settings};
use race_analysis::{Bins, Solution, Summary, solve};

use crate::altered::{Damage, damage, reload};
use crate::sample;

const SUMMARY: &str = concat!(
    r#"{"series":{"settings":{"players":2,"target":12,"rules":"original"},"seed":1},"#,
    r#""wins":[3,1],"lengths":[0,1,0,3],"longest":{"game":2,"throws":3,"winner":1}}"#
);
const SOLUTION: &str = r#"{"win_probability":[0.25,0.75],"mean_throws":9.5}"#;

/// These must load in every later version: never update them.
#[test]
fn forms_are_pinned() {
    let summary: Summary = serde_json::from_str(SUMMARY).unwrap();
    assert_eq!((summary.games(), summary.throws(), summary.percentile(50)), (4, 10, 3));
    assert_eq!(serde_json::to_string(&summary).unwrap(), SUMMARY);
    let solution: Solution = serde_json::from_str(SOLUTION).unwrap();
    assert_eq!(serde_json::to_string(&solution).unwrap(), SOLUTION);
}

#[test]
fn what_breaks_an_invariant_is_refused() {
    for changes in [
        &[("[3,1]", "[2,1,1]")][..],
        &[("[3,1]", "[3,2]")],
        &[("[3,1]", "[4,0]")],
        &[("[0,1,0,3]", "[1,0,0,3]")],
        &[("[0,1,0,3]", "[0,1,3,0]")],
        &[("[0,1,0,3]", "[0,1,0,2,1]")],
        &[(r#""game":2"#, r#""game":4"#)],
        &[("[3,1]", "[9223372036854775807,1]"), ("0,3]", "0,9223372036854775807]")],
    ] {
        let text =
            changes.iter().fold(SUMMARY.to_owned(), |text, (old, new)| text.replace(old, new));
        let error = serde_json::from_str::<Summary>(&text).unwrap_err();
        assert!(error.to_string().starts_with("a summary"), "{text}: {error}");
    }
    for (old, new) in [("0.25", "0.5"), ("0.25,0.75", "-1,2"), ("0.25,0.75", ""), ("9.5", "-1")] {
        assert!(serde_json::from_str::<Solution>(&SOLUTION.replace(old, new)).is_err(), "{new}");
    }
}

fn check_results(players: usize, games: u64, damage: &Damage) {
    let settings = Settings::new(players, 12, Rules::Original).unwrap();
    if let Some(summary) = reload(&sample(settings, games, 1), damage) {
        assert_eq!(summary.percentile(100), summary.longest().throws);
        assert!(summary.mean_throws().value >= 1.0 && summary.gap().high <= 1.0);
        assert_eq!(summary.win_shares().len(), summary.series().settings().players());
        let binned: u64 = summary.histogram(Bins::covering(&[&summary], 9)).map(|bin| bin.2).sum();
        assert!((1..=summary.games()).contains(&binned));
    }
    if let Some(solution) = reload(&solve(settings, |_| {}).unwrap(), damage) {
        assert!((solution.win_probability.iter().sum::<f64>() - 1.0).abs() < 1e-6);
    }
}

proptest! {
    #[test]
    fn results_load_only_if_they_add_up(players in 1..3_usize, games in 1..9_u64, damage in damage()) {
        check_results(players, games, &damage);
    }
}
