//! The card that a pair carries, and keeps its scores on.

use mitchell_core::{Board, Pair, Round, Side, Table};

use super::changes::Changes;
use super::options::Paper;
use super::route::Routes;
use super::typeset;
use crate::words::{capitalised, named};

/// The millimetres of a card that are not its lines.
const AROUND_THE_LINES: f32 = 18.0;
/// The millimetres of the lowest line that can be written on.
const LOWEST_LINE: f32 = 4.0;
const HIGHEST_LINE: f32 = 9.0;

pub(super) struct PairCard {
    pub(super) name: String,
    pub(super) changed: bool,
    /// More than one if a page is too short.
    pub(super) parts: Vec<Vec<PairRound>>,
    /// Of each part and of each line, in millimetres.
    pub(super) height: f32,
    pub(super) line: f32,
}

pub(super) struct PairRound {
    pub(super) round: Round,
    pub(super) is_over: bool,
    pub(super) changed: bool,
    pub(super) switched: bool,
    pub(super) seat: Option<(Table, Side)>,
    pub(super) opponents: Option<u64>,
    /// A line each. With none, there is one line that says why.
    pub(super) boards: Vec<Board>,
    pub(super) idle: &'static str,
}

impl PairCard {
    pub(super) fn all(routes: &Routes, changes: &Changes, paper: Paper) -> Vec<Self> {
        let evenings = routes.schedule.pairs().iter().map(|&pair| {
            let rounds = routes.rounds.iter().map(|rows| rows[0].round);
            (pair, Vec::from_iter(rounds.map(|round| PairRound::new(routes, changes, pair, round))))
        });
        let evenings: Vec<_> = evenings.collect();
        let lines = |rounds: &[PairRound]| rounds.iter().map(PairRound::lines).sum::<usize>();
        let most = evenings.iter().map(|(_, rounds)| lines(rounds)).max().unwrap_or(1);

        // All are one size, so that a stack of pages can be cut at once: four to a page, or else two.
        let room = |height: f32| ((height - AROUND_THE_LINES) / LOWEST_LINE) as usize;
        let half = paper.height() / 2.0;
        let height = if most <= room(half) { half } else { paper.height() };
        let line = ((height - AROUND_THE_LINES) / most.min(room(height)) as f32).min(HIGHEST_LINE);

        let card = |(pair, rounds): (Pair, Vec<PairRound>)| {
            let mut parts: Vec<Vec<PairRound>> = Vec::new();
            for round in rounds {
                match parts.last_mut() {
                    Some(part) if lines(part) + round.lines() <= room(height) => part.push(round),
                    _ => parts.push(vec![round]),
                }
            }
            let (name, changed) = (capitalised(named(pair)), changes.pairs.on_card(pair));
            Self { name, changed, parts, height, line }
        };
        evenings.into_iter().map(card).collect()
    }
}

impl PairRound {
    fn new(routes: &Routes, changes: &Changes, pair: Pair, round: Round) -> Self {
        let row = routes.row_of(pair, round);
        let opponents = row.and_then(|row| row.pairs().find(|&other| other != pair));
        let is_over = routes.schedule.is_over(round);
        Self {
            round,
            is_over,
            changed: changes.pairs.on_line(pair, round),
            switched: row.is_some_and(|row| row.switched && row.is_played()),
            seat: row.and_then(|row| Some((row.table, row.side_of(pair)?))),
            opponents: opponents.map(|pair| pair.number),
            boards: row.map_or_else(Vec::new, |row| row.played().iter().collect()),
            idle: match row {
                Some(row) => typeset::idle(row),
                None if routes.schedule.conduct().is_in_the_room(pair, round) => "SIT OUT",
                None => "ABSENT",
            },
        }
    }

    pub(super) fn lines(&self) -> usize {
        self.boards.len().max(1)
    }
}
