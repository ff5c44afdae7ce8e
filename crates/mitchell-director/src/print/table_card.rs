//! The page that lies on a table.

use mitchell_core::{Board, Round, Table};

use super::changes::Changes;
use super::instructions::{Headline, Usual};
use super::options::Paper;
use super::route::Routes;
use super::typeset::{self, evenly};
use crate::schedule::row::Row;

/// The most rounds that are legible on one page.
const ROUNDS_PER_PAGE: usize = 40;
/// The millimetres across the narrower paper.
const WIDTH: f32 = 184.0;
/// The millimetres of a page that the heading, the usual moves and the key may take.
const AROUND_THE_ROWS: f32 = 80.0;
/// The points of the smallest figures that every player can read without picking the card up.
const READ_ACROSS_A_TABLE: f32 = 16.0;
/// The letters of a list of boards that stay on one line.
pub(super) const BOARDS_ACROSS: usize = 14;
const MM_PER_POINT: f32 = 25.4 / 72.0;

pub(super) struct TableCard {
    pub(super) table: Table,
    pub(super) changed: bool,
    pub(super) copy: Option<u32>,
    pub(super) headlines: Vec<Headline>,
    pub(super) standing_orders: Vec<String>,
    pub(super) pages: Vec<Page>,
}

pub(super) struct Page {
    rounds: Vec<TableRound>,
    /// How many lists of rounds stand side by side.
    columns: usize,
    pub(super) sizes: Sizes,
}

/// Of the type, in points.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) figures: f32,
    pub(super) notes: f32,
}

#[derive(Clone)]
pub(super) struct TableRound {
    pub(super) round: Round,
    pub(super) is_over: bool,
    pub(super) changed: bool,
    pub(super) switched: bool,
    pub(super) seats: [String; 2],
    /// Or why there are none.
    pub(super) boards: Result<String, &'static str>,
    pub(super) first_board: Option<Board>,
    pub(super) during: Vec<String>,
    pub(super) after: Vec<String>,
}

impl TableCard {
    pub(super) fn all(routes: &Routes, changes: &Changes, paper: Paper) -> Vec<Self> {
        routes.tables.iter().map(|&table| Self::new(routes, changes, paper, table)).collect()
    }

    fn new(routes: &Routes, changes: &Changes, paper: Paper, table: Table) -> Self {
        let schedule = routes.schedule;
        let rows: Vec<_> = routes.rounds.iter().map(|rows| &rows[table.0 as usize - 1]).collect();
        let usual = Usual::new(routes, &rows);
        let round = |row: &&Row| {
            let is_over = schedule.is_over(row.round);
            let boards = if is_over { &row.played() } else { &row.boards };
            TableRound {
                round: row.round,
                is_over,
                changed: changes.tables.on_line(table, row.round),
                switched: row.switched && row.is_occupied(),
                seats: typeset::seats(row),
                boards: row.is_played().then(|| typeset::boards(boards)).ok_or(typeset::idle(row)),
                first_board: routes.first_board(row).filter(|_| !is_over),
                during: usual.during(row),
                after: usual.after(row),
            }
        };
        let rounds: Vec<_> = rows.iter().map(round).collect();
        let own_copy = schedule.replaced(rows[0]).unwrap_or(rows[0]).copy;
        Self {
            table,
            changed: changes.tables.on_card(table),
            copy: routes.has_copies().then_some(own_copy + 1),
            headlines: usual.headlines(),
            standing_orders: usual.standing_orders(),
            pages: evenly(&rounds, ROUNDS_PER_PAGE).map(|page| Page::new(page, paper)).collect(),
        }
    }
}

impl Page {
    /// In the largest type that fits.
    fn new(rounds: &[TableRound], paper: Paper) -> Self {
        let sizes = |figures: u8| {
            let figures = f32::from(figures);
            Sizes { figures, notes: (figures / 2.0).clamp(figures.min(9.0), 15.0) }
        };
        let largest = |columns| {
            let mut page = Self { rounds: rounds.to_vec(), columns, sizes: sizes(5) };
            let fits = |&sizes: &Sizes| page.height(sizes) <= paper.height() - AROUND_THE_ROWS;
            page.sizes = (6..=54).rev().map(sizes).find(fits).unwrap_or(page.sizes);
            page
        };
        let single = largest(1);
        let double = (single.sizes.figures < READ_ACROSS_A_TABLE).then(|| largest(2));
        double.filter(|double| double.sizes.figures > single.sizes.figures).unwrap_or(single)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &[TableRound]> {
        self.rounds.chunks(self.rounds.len().div_ceil(self.columns))
    }

    pub(super) fn shares(&self) -> bool {
        self.rounds.iter().any(|round| round.first_board.is_some())
    }

    pub(super) fn switches(&self) -> bool {
        self.rounds.iter().any(|round| round.switched)
    }

    pub(super) fn has_notes(&self) -> bool {
        self.rounds.iter().any(|round| round.notes().next().is_some())
    }

    /// The millimetres that the rows need at most, as `pack.css` sets them in Helvetica.
    fn height(&self, sizes: Sizes) -> f32 {
        let (figure, note) = (sizes.figures * MM_PER_POINT, sizes.notes * MM_PER_POINT);
        let column = |heading: f32, length: fn(&TableRound) -> usize| {
            let longest = self.rounds.iter().map(length).max().unwrap_or(0);
            heading.max(figure * (0.56 * longest as f32 + 0.7))
        };
        let figures = column(15.0, |at| digits(at.round.0))
            + column(9.0, |at| at.seats[0].chars().count())
            + column(9.0, |at| at.seats[1].chars().count())
            + column(17.0, |at| at.boards.as_ref().map_or(5, |set| set.len().min(BOARDS_ACROSS)))
            + if self.shares() {
                column(21.0, |at| at.first_board.map_or(0, |board| digits(board.0)))
            } else {
                0.0
            };
        // In letters. A note is broken only if it is longer than a line.
        let width = (WIDTH + 4.0) / self.columns as f32 - 4.0;
        let line = (width - figures - 4.0) / (0.54 * note);
        let longest = self.rounds.iter().flat_map(TableRound::notes).max().unwrap_or(0);
        if line < longest.min(if self.columns == 1 { 32 } else { 18 }) as f32 {
            return f32::INFINITY;
        }
        let row = |round: &TableRound| {
            let (mut lines, mut left) = (0.0, 0.0);
            for letters in round.notes().map(|letters| letters as f32 + 1.0) {
                (lines, left) = if letters <= left {
                    (lines, left - letters)
                } else if letters <= line + 1.0 {
                    (lines + 1.0, line - letters)
                } else {
                    (lines + (letters / (0.8 * line)).ceil(), 0.0)
                };
            }
            let boards = round.boards.as_ref().map_or(1, |set| set.len().div_ceil(BOARDS_ACROSS));
            (figure * 1.3 * boards as f32).max(note * 1.15 * lines + 0.6) + 0.3
        };
        self.columns().map(|column| column.iter().map(row).sum()).fold(0.0, f32::max)
    }
}

impl TableRound {
    /// The length of each, in letters of average width.
    fn notes(&self) -> impl Iterator<Item = usize> {
        let badges = [self.changed.then_some(12), self.switched.then_some(10)];
        let sentences = self.during.iter().chain(&self.after).map(String::len);
        badges.into_iter().flatten().chain(sentences)
    }
}

fn digits(number: u64) -> usize {
    number.ilog10() as usize + 1
}
