use std::cmp::Reverse;

use mitchell_director::mitchell_core::{Numbering, Round, Settings};
use mitchell_director::{Schedule, Switching, balance, check};
use proptest::prelude::*;

/// The sd, straight from its definition.
fn plain_sd(schedule: &Schedule) -> f64 {
    let mut scores = Vec::new();
    for (index, a) in schedule.pairs().iter().enumerate() {
        for b in &schedule.pairs()[..index] {
            let mut score = 0.0;
            for ours in schedule.plays().filter(|play| play.pairs.contains(a)) {
                let same_set = schedule.plays().filter(|play| play.boards == ours.boards);
                score += match same_set.clone().find(|play| play.pairs.contains(b)) {
                    Some(theirs) if theirs == ours => same_set.count() as f64 - 1.0,
                    Some(theirs) if (ours.pairs[0] == *a) == (theirs.pairs[0] == *b) => 1.0,
                    Some(_) => -1.0,
                    None => 0.0,
                };
            }
            scores.push(score);
        }
    }
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / scores.len() as f64).sqrt()
}

fn switched(settings: Settings, switching: Switching) -> Schedule {
    let mut schedule = crate::unswitched(Settings {
        numbering: Some(Numbering::OneWinner { ew_offset: None }),
        ..settings
    });
    schedule.switch(&switching).unwrap();
    schedule
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn sd_follows_its_definition(schedule in crate::schedules(9)) {
        prop_assert!((balance(&schedule).unwrap().sd - plain_sd(&schedule)).abs() < 1e-9);
    }

    #[test]
    fn simple_is_the_best_choice_of_whole_rounds(settings in crate::arbitrary::settings(8)) {
        let rounds = settings.rounds.unwrap();
        let choices = (0..1_u32 << rounds).step_by(2).map(|bits| {
            let chosen = (1..=rounds).filter(|round| bits >> (round - 1) & 1 == 1).map(Round).collect();
            let schedule = switched(settings, Switching::Rounds(chosen));
            ((balance(&schedule).unwrap().sd.to_bits(), bits.count_ones(), Reverse(bits)), schedule)
        });
        prop_assert_eq!(switched(settings, Switching::Simple), choices.min_by_key(|choice| choice.0).unwrap().1);
    }

    #[test]
    fn best_is_no_worse_than_simple(settings in crate::arbitrary::settings(6)) {
        let best = switched(settings, Switching::Best);
        prop_assert!(balance(&best).unwrap().sd <= balance(&switched(settings, Switching::Simple)).unwrap().sd);
        prop_assert!(best.rows().all(|row| row.round > Round(1) || !row.switched));
        prop_assert_eq!(check(&best).errors, []);
    }
}
