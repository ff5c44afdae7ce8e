//! Everything that the evening needs on paper, as one HTML file.

mod cards;
mod route;
mod sheet;
mod traveller;

use std::io::{self, Write};

use askama::Template;

use self::cards::{PairCard, TableCard};
use self::route::Routes;
use self::sheet::Sheet;
use self::traveller::Traveller;
use crate::{Schedule, Timetable};

/// A size of paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Paper {
    /// 210 × 297 mm.
    A4,
    /// 8½ × 11 inches.
    Letter,
}

/// A part of a [`Pack`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// Where the boards start, what to announce, and the grid.
    Director,
    /// A page for each table, with where everything goes next.
    Tables,
    /// A card for each pair.
    Pairs,
    /// A score sheet for each board.
    Travellers,
}

/// What to print. It comes out in black and white, with no card split across pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pack<'a> {
    /// The movement.
    pub schedule: &'a Schedule,
    /// The heading of every card.
    pub title: &'a str,
    /// The paper.
    pub paper: Paper,
    /// The parts to include.
    pub parts: &'a [Part],
}

#[derive(Template)]
#[template(path = "pack.html", whitespace = "minimize")]
struct Document<'a> {
    title: &'a str,
    paper: &'static str,
    outline: String,
    sheet: Option<Sheet>,
    tables: Vec<TableCard>,
    pairs: Vec<PairCard>,
    travellers: Vec<Traveller>,
}

impl<'a> Pack<'a> {
    /// Every part on A4, under the schedule's name.
    pub fn new(schedule: &'a Schedule) -> Self {
        Self {
            schedule,
            title: schedule.name(),
            paper: Paper::A4,
            parts: &[Part::Director, Part::Tables, Part::Pairs, Part::Travellers],
        }
    }

    /// Writes the HTML, which needs no other file.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { schedule, title, paper, parts } = *self;
        let timetable = Timetable::Listed(schedule.clone());
        let routes = Routes::new(schedule);
        let wants = |part| parts.contains(&part);
        let document = Document {
            title,
            paper: if paper == Paper::A4 { "A4" } else { "letter" },
            outline: timetable.outline(),
            sheet: wants(Part::Director).then(|| Sheet::new(schedule, &timetable, &routes)),
            tables: if wants(Part::Tables) {
                TableCard::all(schedule, &routes)
            } else {
                Vec::new()
            },
            pairs: if wants(Part::Pairs) { PairCard::all(&routes) } else { Vec::new() },
            travellers: if wants(Part::Travellers) { Traveller::all(schedule) } else { Vec::new() },
        };
        document.write_into(out)
    }
}
