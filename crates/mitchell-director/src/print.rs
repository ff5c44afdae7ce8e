//! Everything that the evening needs on paper, as one HTML file.

mod announcements;
mod changes;
mod grid;
mod instructions;
pub(crate) mod options;
mod pair_card;
mod room;
mod route;
mod sheet;
mod table_card;
mod traveller;
mod typeset;

use std::io::{self, Write};

use askama::Template;

use self::changes::Changes;
use self::options::{Paper, Part};
use self::pair_card::PairCard;
use self::room::Stand;
use self::route::Routes;
use self::sheet::Sheet;
use self::table_card::{BOARDS_ACROSS, TableCard};
use self::traveller::Traveller;
use self::typeset::unbroken;
use crate::analysis::field::{Unsound, sound};
use crate::schedule::Schedule;
use crate::setup::explain::outline;
use crate::words::one_line;

/// What to print. It comes out in black and white, with no card split across pages.
///
/// In an evening under way the finished rounds are grey, and whatever differs from the first cards
/// is marked.
///
/// ```
/// # use mitchell_director::{Family, Pack, Paper, Part, Setup};
/// let schedule = Setup::of(Family::Howell, 4).schedule()?;
/// let pack = Pack { paper: Paper::Letter, parts: &[Part::Tables], ..Pack::new(&schedule) };
/// let mut html = Vec::new();
/// pack.write(&mut html)?;
/// assert!(str::from_utf8(&html)?.contains("Table 4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// Leaves out the cards that no repair has changed. The director's sheet then always comes.
    pub changed_only: bool,
}

/// Why a [`Pack`] was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The movement cannot be played.
    #[error(transparent)]
    Unsound(#[from] Unsound),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Template)]
#[template(path = "pack.html", whitespace = "minimize")]
struct Document {
    title: String,
    paper: Paper,
    outline: String,
    sheet: Option<Sheet>,
    tables: Vec<TableCard>,
    pairs: Vec<PairCard>,
    travellers: Vec<Traveller>,
}

impl<'a> Pack<'a> {
    /// Every card of every part on the default paper, under the schedule's name.
    pub fn new(schedule: &'a Schedule) -> Self {
        Self {
            schedule,
            title: schedule.name(),
            paper: Paper::default(),
            parts: Part::ALL,
            changed_only: false,
        }
    }

    /// Whether any card or traveller of its parts differs from the first that was printed.
    ///
    /// ```
    /// # use mitchell_director::{Family, Pack, Setup};
    /// assert!(!Pack::new(&Setup::of(Family::Mitchell, 7).schedule()?).has_changes());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_changes(&self) -> bool {
        let changes = Changes::new(&Routes::new(self.schedule));
        self.parts.iter().any(|&part| changes.summary(part).is_some())
    }

    /// Writes the HTML, which needs no other file. It comes in small pieces, so buffer a file.
    ///
    /// # Errors
    ///
    /// If `out` fails; or, before anything is written, if a pair is at two tables at once or is to
    /// play a board again.
    pub fn write(&self, out: &mut impl Write) -> Result<(), PrintError> {
        let Self { schedule, title, paper, parts, changed_only } = *self;
        sound(schedule)?;
        let routes = Routes::new(schedule);
        let changes = Changes::new(&routes);
        let has_sheet = changed_only || parts.contains(&Part::Director);
        let mut document = Document {
            title: one_line(title),
            paper,
            outline: outline(schedule.into()),
            sheet: has_sheet.then(|| Sheet::new(&routes, &changes, changed_only)),
            tables: self.cards(Part::Tables, || TableCard::all(&routes, &changes, paper)),
            pairs: self.cards(Part::Pairs, || PairCard::all(&routes, &changes, paper)),
            travellers: self.cards(Part::Travellers, || Traveller::all(&routes, &changes)),
        };
        if changed_only {
            document.tables.retain(|card| card.changed);
            document.pairs.retain(|card| card.changed);
            document.travellers.retain(|card| card.changed);
        }
        Ok(document.write_into(out)?)
    }

    fn cards<Card>(&self, part: Part, all: impl FnOnce() -> Vec<Card>) -> Vec<Card> {
        if self.parts.contains(&part) { all() } else { Vec::new() }
    }
}
