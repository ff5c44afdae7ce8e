//! What a repair has made different from the first cards.

use std::collections::BTreeSet;

use mitchell_core::{Board, Pair, Round, Table};

use super::options::Part;
use super::route::{PairMove, Routes, Score};
use super::typeset;
use crate::schedule::row::Row;
use crate::words;

#[derive(Default)]
pub(super) struct Changes {
    pub(super) tables: Marks<Table, Round>,
    pub(super) pairs: Marks<Pair, Round>,
    /// By board and copy. A line that has gone is marked too.
    pub(super) travellers: Marks<(Board, u32), [Pair; 2]>,
}

/// The lines that have changed, on one kind of card.
pub(super) struct Marks<Card, Line>(BTreeSet<(Card, Option<Line>)>);

impl<Card, Line> Default for Marks<Card, Line> {
    fn default() -> Self {
        Self(BTreeSet::new())
    }
}

impl<Card: Copy + Ord, Line: Ord> Marks<Card, Line> {
    fn mark(&mut self, card: Card, line: Line) {
        self.0.extend([(card, None), (card, Some(line))]);
    }

    pub(super) fn on_card(&self, card: Card) -> bool {
        self.0.contains(&(card, None))
    }

    pub(super) fn on_line(&self, card: Card, line: Line) -> bool {
        self.0.contains(&(card, Some(line)))
    }

    pub(super) fn lines(&self, card: Card) -> impl Iterator<Item = &Line> {
        let own = self.0.range((card, None)..).take_while(move |(other, _)| *other == card);
        own.filter_map(|(_, line)| line.as_ref())
    }

    fn cards(&self) -> impl Iterator<Item = Card> {
        self.0.iter().filter(|(_, line)| line.is_none()).map(|&(card, _)| card)
    }
}

impl Changes {
    pub(super) fn new(now: &Routes) -> Self {
        let (schedule, mut changes) = (now.schedule, Self::default());
        let progress = &schedule.conduct().progress;
        if progress.replaced.is_empty() && progress.arrivals.is_empty() {
            return changes;
        }
        let mut draft = schedule.to_draft();
        draft.grid = schedule.first_cards().cloned().collect();
        // The first cards can only have more pairs than the limit if the file was made by hand.
        let Ok(original) = draft.finish() else { return changes };
        let first = Routes::new(&original);
        // An amendment may have been printed and then undone, so it counts even if it looks the same.
        let is_amended =
            |row: &Row| !schedule.is_over(row.round) && schedule.replaced(row).is_some();

        for (row, was) in schedule.grid().iter().zip(original.grid()) {
            let moved = first.pairs_from(was);
            let is_new = |&(pair, go): &(Pair, PairMove)| {
                let was_told =
                    moved.contains(&(pair, go)) && was.side_of(pair) == row.side_of(pair);
                !was_told && go != PairMove::GoHome
            };
            let is_played_otherwise = || {
                !schedule.sharing(row).eq(original.sharing(was))
                    || now.first_board(row) != first.first_board(was)
                    || now.is_fed_by_a_relay(row) != first.is_fed_by_a_relay(was)
            };
            if is_amended(row)
                || now.pairs_from(row).iter().any(is_new)
                || now.boards_from(row) != first.boards_from(was)
                || !schedule.is_over(row.round) && is_played_otherwise()
            {
                changes.tables.mark(row.table, row.round);
            }
        }

        for round in now.to_come().iter().map(|rows| rows[0].round) {
            for &pair in schedule.pairs() {
                let row = now.row_of(pair, round);
                let differs = row.is_some_and(is_amended)
                    || row != first.row_of(pair, round)
                    || progress.arrivals.iter().any(|&(late, _)| late == pair);
                if differs && schedule.conduct().is_in_the_room(pair, round) {
                    changes.pairs.mark(pair, round);
                }
            }
        }

        let first_lines = first.scores();
        for (board, lines) in now.scores() {
            let before = first_lines.get(&board).map_or(&[][..], Vec::as_slice);
            // Two pairs may have played a board twice by mistake.
            let count =
                |lines: &[Score], pairs| lines.iter().filter(|at| at.pairs == pairs).count();
            let differs = |line: &&Score| count(&lines, line.pairs) != count(before, line.pairs);
            let amended = lines.iter().filter(|line| is_amended(line.row));
            for line in lines.iter().chain(before).filter(differs).chain(amended) {
                changes.travellers.mark(board, line.pairs);
            }
        }
        changes
    }

    /// Which cards of a part have changed, if any: `table cards 3 and 4`.
    pub(super) fn summary(&self, part: Part) -> Option<String> {
        match part {
            Part::Director => None,
            Part::Tables => {
                self.tables.cards().next().map(|_| {
                    words::numbered("table card", self.tables.cards().map(|table| table.0))
                })
            }
            Part::Pairs => self
                .pairs
                .cards()
                .next()
                .map(|_| format!("the cards of {}", typeset::pairs(self.pairs.cards()))),
            Part::Travellers => self.travellers.cards().next().map(|_| {
                let boards: BTreeSet<_> = self.travellers.cards().map(|(board, _)| board).collect();
                format!("travellers for {}", words::boards(boards))
            }),
        }
    }
}
