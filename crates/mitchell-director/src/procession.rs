use mitchell_core::{Pair, Round, Side};

use crate::{Row, Schedule};

/// How the moving pairs go round, in a schedule where they all go up a table each round, or skip one.
pub(crate) struct Procession<'a> {
    schedule: &'a Schedule,
    /// The rounds after which they skip.
    pub(crate) skips: Vec<Round>,
}

impl Schedule {
    /// Marks the rows of a file where the moving pair sits North-South.
    pub(crate) fn with_switches_marked(mut self) -> Self {
        if let Some(procession) = Procession::of(&self).filter(|_| self.has_one_winner()) {
            let sides = self.each_round().flat_map(|rows| rows.iter().enumerate());
            let sides: Vec<_> = sides.map(|(table, row)| procession.side(row, table)).collect();
            for (row, side) in self.grid.iter_mut().zip(sides) {
                row.switched = side == Some(Side::NorthSouth);
            }
        }
        self
    }
}

impl<'a> Procession<'a> {
    /// Reads it from the rows, so it works for a file too.
    pub(crate) fn of(schedule: &'a Schedule) -> Option<Self> {
        let mut procession = Self { schedule, skips: Vec::new() };
        for rows in schedule.each_round().skip(1) {
            if !procession.explains(rows) {
                procession.skips.push(Round(rows[0].round.0 - 1));
                procession.explains(rows).then_some(())?;
            }
        }
        Some(procession)
    }

    /// Whether the boards too just go down a table each round, as in a plain Mitchell.
    pub(crate) fn is_mitchell(&self) -> bool {
        self.schedule.each_round().zip(self.schedule.each_round().skip(1)).all(|(before, after)| {
            let above = before.iter().cycle().skip(1);
            after
                .iter()
                .zip(above)
                .all(|(row, above)| row.boards.zip(above.boards).is_none_or(|(a, b)| a == b))
        })
    }

    /// The schedule's grid, had the pairs skipped after these rounds instead.
    pub(crate) fn with_skips(&self, skips: &[Round]) -> Vec<Row> {
        let reseat = |(table, &(mut row)): (usize, &Row)| {
            let side = self.side(&row, table).unwrap_or(Side::EastWest);
            *row.seat_mut(side) = self.mover(row.round, table, skips);
            row
        };
        self.schedule.each_round().flat_map(|rows| rows.iter().enumerate().map(reseat)).collect()
    }

    fn explains(&self, rows: &[Row]) -> bool {
        rows.iter().enumerate().all(|(table, row)| self.side(row, table).is_some())
    }

    /// Where the mover that is due sits: North-South after an arrow switch.
    fn side(&self, row: &Row, table: usize) -> Option<Side> {
        let mover = self.mover(row.round, table, &self.skips);
        [Side::EastWest, Side::NorthSouth].into_iter().find(|&side| row.seat(side) == mover)
    }

    fn mover(&self, round: Round, table: usize, skips: &[Round]) -> Option<Pair> {
        let starts = self.schedule.round(Round(1));
        let travelled = round.0 as usize - 1 + skips.iter().filter(|&&skip| skip < round).count();
        let start = starts[(table + starts.len() - travelled % starts.len()) % starts.len()];
        if start.switched { start.north_south } else { start.east_west }
    }
}
