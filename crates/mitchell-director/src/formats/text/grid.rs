//! Tables down, and rounds across in bands that fit a terminal.

use std::io;

use mitchell_core::{Pair, Round, Table};

use super::cell::{Cell, digits, put_number};
use crate::formats::page::{Page, Pen};
use crate::schedule::Schedule;
use crate::setup::excerpt::{Excerpt, Source};
use crate::setup::explain::explanation;

/// The columns of a terminal that a grid may fill before its rounds go on below.
const TERMINAL: usize = 100;

/// Some rounds side by side.
struct Band {
    /// Each round, the column where it starts, and whether a skip comes before it.
    rounds: Vec<(Round, usize, bool)>,
}

#[derive(Default)]
struct Marks {
    switched: bool,
    shared: bool,
}

pub(super) fn write(movement: Excerpt, page: &mut Page) -> io::Result<()> {
    explanation(movement).iter().try_for_each(|sentence| page.text(&format!("{sentence}\n")))?;

    let heading = movement.heading();
    let (highest, longest) = match movement.source {
        Source::Computed(computed) => {
            let last = computed.movement.at(Round(1), Table(heading.tables)).ok();
            let pairs = last.and_then(|last| last.east_west).or(computed.movement.phantom());
            (pairs.map(|pair| pair.number), None)
        }
        Source::Listed(schedule) => (
            schedule.pairs().iter().map(|pair| pair.number).max(),
            schedule.plays().map(|row| row.played().to_string().len() + 3).max(),
        ),
    };
    let widest = digits(highest.unwrap_or(0).max(heading.tables).max(heading.last_board.0));
    let width = (2 * widest + 4).max(longest.unwrap_or(0));
    let margin = "Table ".len() + digits(heading.tables) + 2;
    let bands =
        heading.rounds.div_ceil((TERMINAL.saturating_sub(margin + 2) / width).max(1) as u64);
    let per_band = heading.rounds.div_ceil(bands);

    let mut marks = Marks::default();
    for first in (1..=heading.rounds).step_by(per_band as usize) {
        let mut column = margin;
        let rounds = (first..=heading.rounds.min(first + per_band - 1)).map(|round| {
            let (start, skips) = (column, heading.skips.contains(&Round(round - 1)));
            column += width + if skips { SKIP.len() } else { 0 };
            (Round(round), start, skips)
        });
        let band = Band { rounds: rounds.collect() };
        page.text("\n")?;
        band.line(&mut page.pen()?, b"Round", |index, pen| pen.number(band.rounds[index].0.0));
        let rounds = band.rounds.iter().map(|&(round, ..)| round);
        match movement.source {
            Source::Computed(computed) => {
                let rounds = rounds.flat_map(|round| computed.movement.round(round));
                let columns = rounds.map(|tables| tables.map(|at| Cell::of_sitting(computed, at)));
                band.write_tables(columns.collect(), &mut marks, page)?;
            }
            Source::Listed(schedule) => {
                let rounds = rounds.map(|round| schedule.round(round).iter());
                let columns = rounds.map(|rows| rows.map(|row| Cell::of_row(schedule, row)));
                band.write_tables(columns.collect(), &mut marks, page)?;
                band.write_away(schedule, page)?;
            }
        }
    }

    page.text("\nEach cell is NS v EW, above their boards.")?;
    let marks = [
        (!heading.skips.is_empty(), "   | skip"),
        (marks.switched, "   * arrow switch"),
        (marks.shared, "   = shared boards"),
    ];
    marks.iter().filter(|(used, _)| *used).try_for_each(|(_, mark)| page.text(mark))?;
    page.text("\n")
}

const SKIP: &[u8; 2] = b"| ";

impl Band {
    #[inline(always)]
    fn line(&self, pen: &mut Pen, label: &[u8], mut put: impl FnMut(usize, &mut Pen)) {
        pen.text(label);
        for (index, &(_, column, skips)) in self.rounds.iter().enumerate() {
            pen.pad_to(column);
            if skips {
                pen.text(SKIP);
            }
            put(index, pen);
        }
        pen.text(b"\n");
    }

    /// Each of `columns` has the cells of one round, by table.
    fn write_tables<'a>(
        &self,
        mut columns: Vec<impl Iterator<Item = Cell<'a>>>,
        marks: &mut Marks,
        page: &mut Page,
    ) -> io::Result<()> {
        let mut cells = Vec::new();
        for table in 1.. {
            cells.clear();
            cells.extend(columns.iter_mut().map_while(Iterator::next));
            if cells.is_empty() {
                break;
            }
            let mut pen = page.pen()?;
            pen.text(b"Table ");
            pen.number(table);
            self.line(
                &mut pen,
                b"",
                #[inline(always)]
                |index, pen| {
                    let Cell { seats: [ns, ew], switched, .. } = cells[index];
                    put_number(pen, ns.map(|pair| pair.number));
                    pen.text(b"v");
                    put_number(pen, ew.map(|pair| pair.number));
                    if switched {
                        pen.text(b"*");
                        marks.switched = true;
                    }
                },
            );
            drop(pen);
            self.line(
                &mut page.pen()?,
                b"",
                #[inline(always)]
                |index, pen| {
                    cells[index].put_boards(pen, b"out");
                    if cells[index].shared {
                        pen.text(b"=");
                        marks.shared = true;
                    }
                },
            );
        }
        Ok(())
    }

    /// The pairs at no table, a line for each where a round has several.
    fn write_away(&self, schedule: &Schedule, page: &mut Page) -> io::Result<()> {
        let away = self.rounds.iter().map(|&(round, ..)| schedule.away(round).collect());
        let away: Vec<Vec<Pair>> = away.collect();
        for line in 0..away.iter().map(Vec::len).max().unwrap_or(0) {
            let last = away.iter().rposition(|pairs| pairs.len() > line).unwrap_or(0);
            let used = Self { rounds: self.rounds[..=last].to_vec() };
            used.line(&mut page.pen()?, b"Sits out", |index, pen| {
                pen.text(away[index].get(line).map(Pair::to_string).unwrap_or_default().as_bytes());
            });
        }
        Ok(())
    }
}
