//! The director's sheet.

use mitchell_core::Round;

use super::changes::Changes;
use super::grid::{self, Band};
use super::options::Part;
use super::room::Room;
use super::route::Routes;
use super::{announcements, typeset};
use crate::analysis::check::rematch_warnings;
use crate::setup::explain::explanation;
use crate::words::{capitalised, list};

/// More rematches than this are the movement's nature, and no news.
const MOST_REMATCHES: usize = 3;

pub(super) struct Sheet {
    /// Which cards to replace.
    pub(super) news: Option<String>,
    /// For the next round to play.
    pub(super) room: Option<Room>,
    /// Who stays seated, and who is at no table in that round.
    pub(super) seating: Vec<String>,
    pub(super) movement: Vec<String>,
    pub(super) announcements: Vec<(Round, Vec<String>)>,
    pub(super) bands: Vec<Band>,
}

impl Sheet {
    pub(super) fn new(routes: &Routes, changes: &Changes, changed_only: bool) -> Self {
        let schedule = routes.schedule;
        let changed: Vec<_> = Part::ALL.iter().filter_map(|&part| changes.summary(part)).collect();
        let news = match changed.is_empty() {
            true => {
                (changed_only || schedule.rounds_over() > 0).then(|| "No card has changed.".into())
            }
            false => Some(format!(
                "Replace {}. Every other card is as it was first printed.",
                changed.join("; ")
            )),
        };

        let mut movement = explanation(schedule.into());
        let rematches: Vec<_> = rematch_warnings(schedule).collect();
        if (1..=MOST_REMATCHES).contains(&rematches.len()) {
            movement.push(capitalised(list(rematches)) + ".");
        }

        let next = routes.to_come().first();
        Self {
            news,
            room: next.map(|rows| Room::new(routes, rows)),
            seating: next.map_or_else(Vec::new, |rows| seating(routes, rows[0].round)),
            movement,
            announcements: announcements::all(routes),
            bands: grid::bands(routes),
        }
    }
}

fn seating(routes: &Routes, round: Round) -> Vec<String> {
    let schedule = routes.schedule;
    let hosts = schedule.stationary().map(|(pair, _)| pair);
    let hosts =
        typeset::pairs(hosts.filter(|&pair| schedule.conduct().is_in_the_room(pair, round)));
    let stationary = match hosts.is_empty() {
        true => "No pair is stationary.".to_owned(),
        false => format!("Stationary, and underlined: {hosts}."),
    };
    let away = Some(typeset::pairs(schedule.away(round))).filter(|away| !away.is_empty());
    [stationary].into_iter().chain(away.map(|away| format!("At no table: {away}."))).collect()
}
