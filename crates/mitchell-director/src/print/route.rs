//! Where pairs and boards go between rounds.

use std::collections::BTreeMap;

use mitchell_core::{Boards, Pair, Round, Table};

use crate::procession::Procession;
use crate::prose::{capitalised, numbered};
use crate::{Row, Schedule};

pub(super) struct Routes<'a> {
    schedule: &'a Schedule,
    /// Each pair's row in every round.
    pub(super) evenings: BTreeMap<Pair, Vec<Row>>,
    /// The rows that each set reaches, in order.
    pub(super) journeys: BTreeMap<Boards, Vec<Row>>,
    skips: Vec<Round>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(schedule: &'a Schedule) -> Self {
        let mut evenings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in schedule.rows() {
            row.pairs().for_each(|pair| evenings.entry(pair).or_default().push(row));
        }
        let mut journeys: BTreeMap<_, Vec<_>> = BTreeMap::new();
        // Boards pass through a table where nobody plays, unless it would only have borrowed them.
        for rows in schedule.each_round() {
            for (row, boards) in rows.iter().filter_map(|row| Some((row, row.boards?))) {
                let lends = |other: &Row| {
                    other.play().is_some_and(|play| {
                        play.boards == boards
                            && row.table.is_some_and(|table| schedule.same_copy(table, play.table))
                    })
                };
                if row.play().is_some() || !rows.iter().any(lends) {
                    journeys.entry(boards).or_default().push(*row);
                }
            }
        }
        let skips = Procession::of(schedule).map(|procession| procession.skips).unwrap_or_default();
        Self { schedule, evenings, journeys, skips }
    }

    pub(super) fn skips_after(&self, round: Round) -> bool {
        self.skips.contains(&round)
    }

    /// Where `pair` goes from `row`, and whether that is a skip.
    pub(super) fn pair(&self, row: &Row, pair: Pair) -> (String, bool) {
        let later = self.evenings[&pair].iter().filter(|next| next.round > row.round);
        let Some(next) = later.clone().find(|next| next.table.is_some()) else {
            return (if later.count() == 0 { "" } else { "Sit out" }.to_owned(), false);
        };
        let seat = next
            .table
            .zip(next.side_of(pair))
            .map(|(table, side)| format!("{table} {side}"))
            .unwrap_or_default();
        let words = match (next.round.0 == row.round.0 + 1, next.table == row.table) {
            (false, _) => format!("Sit out; round {}: table {seat}", next.round),
            (true, true) if next.side_of(pair) == row.side_of(pair) => "Stay".to_owned(),
            (true, true) => format!("Stay, as {}", seat.split_once(' ').unwrap_or_default().1),
            (true, false) => format!("Table {seat}"),
        };
        let is_rover = self.schedule.rover == Some(pair);
        (
            words,
            self.skips_after(row.round)
                && next.table != row.table
                && !is_rover
                && next.round.0 == row.round.0 + 1,
        )
    }

    /// Where the boards go from `row`.
    pub(super) fn boards(&self, row: &Row) -> String {
        let Some((journey, table)) =
            row.boards.and_then(|boards| self.journeys.get(&boards)).zip(row.table)
        else {
            return String::new();
        };
        if !journey.contains(row) || row.round.0 == self.schedule.rounds() {
            return String::new();
        }
        match self.next_stop(journey, row.round, table) {
            None => "Finished".to_owned(),
            Some((round, tables)) if round.0 > row.round.0 + 1 => {
                format!("Relay; round {round}: {}", numbered("table", tables))
            }
            Some((_, tables)) if tables == [table.0] => "Stay".to_owned(),
            Some((_, tables)) => capitalised(numbered("table", tables)),
        }
    }

    /// The first round after `after` that needs the copy which `table` uses, and the tables that do.
    pub(super) fn next_stop(
        &self,
        journey: &[Row],
        after: Round,
        table: Table,
    ) -> Option<(Round, Vec<u64>)> {
        let stops = journey.iter().filter_map(|stop| Some((stop.round, stop.table?)));
        let mut stops = stops
            .filter(|&(round, other)| round > after && self.schedule.same_copy(table, other))
            .peekable();
        let round = stops.peek()?.0;
        Some((round, stops.take_while(|stop| stop.0 == round).map(|stop| stop.1.0).collect()))
    }
}
