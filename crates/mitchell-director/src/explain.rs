//! A movement in words, for the grid and the director's sheet.

use mitchell_core::{Family, Movement, Table};

use crate::prose::{counted, named, numbered};
use crate::{Row, Schedule, Timetable};

impl Timetable {
    /// `9 rounds of 3 boards, one winner`.
    pub(crate) fn outline(&self) -> String {
        let boards =
            self.boards_per_round().map(|boards| format!(" of {}", counted(boards, "board")));
        let winners = if self.has_one_winner() { "one winner" } else { "two winners" };
        format!("{}{}, {winners}", counted(self.size().1, "round"), boards.unwrap_or_default())
    }

    /// Sentences on how a generated movement runs.
    pub(crate) fn explanation(&self) -> Vec<String> {
        let Some(movement) = self.origin() else { return Vec::new() };
        let mut sentences = how_it_moves(&movement);
        sentences.extend(
            movement
                .skip_after()
                .map(|round| format!("After round {round}, East-West skip a table.")),
        );
        sentences.extend(
            movement
                .phantom()
                .map(|pair| format!("There is no {}: its opponents sit out.", named(pair))),
        );
        if let Self::Listed(schedule) = self {
            sentences.extend(schedule.circuits_in_words());
            sentences.extend(schedule.rover.map(|pair| {
                format!("The rover, {}, sits out round 1, then takes the place of a different stationary pair each round.", named(pair))
            }));
            sentences
                .extend(schedule.switches().map(|switches| format!("Arrow switch {switches}.")));
        }
        sentences
    }
}

fn how_it_moves(movement: &Movement) -> Vec<String> {
    let (last, half) = (u64::from(movement.tables()), u64::from(movement.tables()) / 2);
    let usual = "East-West move up a table each round, and boards move down.".to_owned();
    let relay = |sets| format!("{sets} on a relay between tables {half} and {}.", half + 1);
    let is_idle = |table| {
        movement
            .table(Table(table))
            .is_ok_and(|rounds| rounds.take(2).all(|at| at.pairs().is_none()))
    };
    let ends_share = |top| {
        if is_idle(1) || is_idle(top) {
            String::new()
        } else {
            format!("Tables 1 and {top} share boards. ")
        }
    };
    match movement.family() {
        Family::ShareRelay => {
            vec![usual, format!("{}{}", ends_share(last), relay("One set rests"))]
        }
        Family::DoubleWeave => {
            let weave = "East-West who start at odd tables move up each round, and the others move down; boards go the other way.";
            let crossing =
                format!("After round {half}, the boards cross the room, by {half} tables.");
            [weave.to_owned()]
                .into_iter()
                .chain((half < movement.rounds()).then_some(crossing))
                .collect()
        }
        Family::Web => {
            let second = movement.second_half().map_or(last, |table| table.0);
            let halves = format!(
                "The sets come in rising order up to table {}, and from separate copies in falling order above it.",
                second - 1
            );
            vec![usual, halves]
        }
        Family::Bowman if is_idle(last) => vec![usual, ends_share(last - 1).trim_end().to_owned()],
        Family::Bowman => vec![
            usual,
            format!(
                "{}Table {last} shares with a different table each round.",
                ends_share(last - 1)
            ),
        ],
        Family::Hesitation => {
            let pivot = format!(
                "At table {last}, East-West stay to play North-South, then go East-West to table 1."
            );
            let relays = match last % 2 {
                0 => format!("{}{}", ends_share(last), relay("Two sets rest")),
                _ => relay("One set rests"),
            };
            vec![usual, pivot, relays]
        }
        _ => vec![usual],
    }
}

impl Schedule {
    fn circuits_in_words(&self) -> Option<String> {
        let firsts = || self.circuits.iter().map(|first| first.0);
        let ends = firsts().skip(1).chain([self.tables() + 1]);
        let runs: Vec<_> =
            firsts().zip(ends).map(|(first, end)| numbered("table", first..end)).collect();
        (runs.len() > 1)
            .then(|| format!("One copy of the boards serves each of: {}.", runs.join("; ")))
    }

    /// `in rounds 8 and 9`, or `table by table, 17 times in all`.
    pub(crate) fn switches(&self) -> Option<String> {
        let switched = |rows: &[Row]| rows.iter().filter(|row| row.switched).count();
        let rounds = self.each_round().filter(|rows| switched(rows) > 0);
        let pivot = self.pivot;
        let whole = rounds.clone().flatten().all(|row| row.switched == (row.table != pivot));
        let except = pivot.map(|table| format!(", except at table {table}")).unwrap_or_default();
        match switched(&self.grid) {
            0 => None,
            _ if whole => Some(format!(
                "in {}{except}",
                numbered("round", rounds.map(|rows| rows[0].round.0))
            )),
            count => Some(format!("table by table, {} in all", counted(count as u64, "time"))),
        }
    }
}
