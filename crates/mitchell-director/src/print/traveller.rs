//! The score sheet that travels with a board.

use mitchell_core::{Board, Pair};

use super::changes::Changes;
use super::route::{Routes, Score};
use super::typeset::evenly;
use crate::words::list;

/// The most lines that fit on the shorter paper.
const LINES_PER_PAGE: usize = 36;

pub(super) struct Traveller {
    pub(super) board: Board,
    pub(super) copy: Option<u32>,
    pub(super) changed: bool,
    pub(super) dealer: &'static str,
    pub(super) vulnerable: &'static str,
    /// More than one if a page is too short.
    pub(super) parts: Vec<Vec<Line>>,
    /// For one that replaces another.
    pub(super) notes: Vec<String>,
}

pub(super) struct Line {
    /// North-South and East-West.
    pub(super) pairs: [u64; 2],
    pub(super) is_over: bool,
    pub(super) changed: bool,
}

impl Traveller {
    pub(super) fn all(routes: &Routes, changes: &Changes) -> Vec<Self> {
        let traveller = |(card @ (board, copy), scores): ((Board, u32), Vec<Score>)| {
            let line = |score: &Score| Line {
                pairs: score.pairs.map(|pair| pair.number),
                is_over: routes.schedule.is_over(score.row.round),
                changed: changes.travellers.on_line(card, score.pairs),
            };
            let parts = evenly(&scores, LINES_PER_PAGE).map(|part| part.iter().map(line).collect());
            let is_gone = |pairs: &&[Pair; 2]| scores.iter().all(|score| score.pairs != **pairs);
            let gone = changes.travellers.lines(card).filter(is_gone);
            let gone = list(gone.map(|[ns, ew]| format!("{} v {}", ns.number, ew.number)));
            let changed = changes.travellers.on_card(card);
            let notes = [
                (changed && scores.iter().any(|score| line(score).is_over))
                    .then(|| "Copy the grey lines from the old traveller.".to_owned()),
                (!gone.is_empty()).then(|| format!("Taken off: {gone}.")),
            ];
            let index = (board.0 - 1) as usize;
            Self {
                board,
                copy: routes.has_copies().then_some(copy + 1),
                changed,
                dealer: ["North", "East", "South", "West"][index % 4],
                // The order of vulnerability starts one later in each run of four boards.
                vulnerable: ["None", "NS", "EW", "Both"][(index + index / 4) % 4],
                parts: parts.collect(),
                notes: notes.into_iter().flatten().collect(),
            }
        };
        routes.scores().into_iter().map(traveller).collect()
    }
}
