use race_analysis::race_core::{Names, Rules, Settings, State};
use race_analysis::{Odds, plot, plot_odds};

use crate::sample;

#[test]
fn plots_are_labelled_for_any_sample() {
    for (players, games) in [(1, 1), (5, 1000), (64, 2)] {
        let mut svg = Vec::new();
        plot(&[&sample(Settings::new(players, 64, Rules::Original).unwrap(), games, 1)], &mut svg)
            .unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(
            ["Throws", "Throwing order", "original", "</svg>"]
                .iter()
                .all(|text| svg.contains(text))
        );
    }
    assert!(plot(&[], &mut Vec::new()).is_err());
}

#[test]
fn many_rule_sets_get_a_row_each() {
    for (players, games) in [(1, 1), (5, 100)] {
        let under = |rules| sample(Settings::new(players, 64, rules).unwrap(), games, 1);
        let mut svg = Vec::new();
        plot(&Vec::from_iter(&Vec::from_iter(Rules::all().map(under))), &mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert_eq!((svg.matches("<circle").count(), svg.matches("overshoot=win").count()), (36, 6));
    }
}

#[test]
fn odds_name_the_leaders_and_keep_names_as_text() {
    let end = &State::new(Settings::new(10, 64, Rules::default()).unwrap());
    let names = Names::new(["<b>&", "Wolfeschlegelsteinhausen"]).unwrap();
    let last_wins = Vec::from_iter((0..10).map(|seat| f64::from(seat == 9)));
    let course = [vec![0.1; 10], last_wins].map(Odds::Exact);
    let mut svg = Vec::new();
    plot_odds(end, &names, &course, &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    for text in ["&lt;b&gt;&amp;", "Wolfeschlegel…", "Player10", "others"] {
        assert!(svg.contains(text), "{text}");
    }
    assert!(!svg.contains("Player9"));
    assert!(plot_odds(end, &names, &[], &mut Vec::new()).is_err());
    assert!(plot_odds(&State::new(Settings::default()), &names, &course, &mut Vec::new()).is_err());
}
