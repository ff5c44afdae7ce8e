//! Simulation and the solver, against an independent solver's values and against each other.

#[cfg(feature = "serde")]
#[path = "../../../race-core/tests/engine/altered.rs"]
mod altered;
#[cfg(feature = "plot")]
mod plot;
mod simulate;
mod solve;
#[cfg(feature = "serde")]
mod stored;

use std::num::NonZeroUsize;

use race_analysis::race_core::{Series, Settings};
use race_analysis::{Solution, Summary};

fn known() -> impl Iterator<Item = (Settings, Solution)> {
    // The two files have their last columns the other way round.
    let files =
        [(include_str!("../data/exact.tsv"), 4, 3), (include_str!("../data/house.tsv"), 3, 4)];
    files.into_iter().flat_map(|(text, chances, mean)| {
        text.lines().filter(|line| line.starts_with(char::is_numeric)).map(move |line| {
            let row: Vec<_> = line.split('\t').collect();
            let win_probability = row[chances].split(',').map(|it| it.parse().unwrap()).collect();
            let (players, target) = (row[0].parse().unwrap(), row[1].parse().unwrap());
            let settings = Settings::new(players, target, row[2].parse().unwrap()).unwrap();
            (settings, Solution { win_probability, mean_throws: row[mean].parse().unwrap() })
        })
    })
}

fn sample(settings: Settings, games: u64, threads: usize) -> Summary {
    let (series, threads) = (Series::new(settings, 1), NonZeroUsize::new(threads));
    race_analysis::simulate(series, games.try_into().unwrap(), threads, |_| {})
}
