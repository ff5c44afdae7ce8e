//! The movements that fit an evening, with penalty points for what a director would dislike.

use mitchell_core::{Family, Movement, Numbering, Seat, Settings, Side, Table};

use super::trade_offs::trade_offs;
use super::{Plan, Wishes};
use crate::check::rematches;
use crate::{MAX_BOARDS_PER_ROUND, Setup, Switching, balance};

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) setup: Setup,
    pub(super) movement: Movement,
    pub(super) sets_in_play: u64,
    rematches: u64,
    /// Over all rounds, the tables that have no copy to themselves, in twos.
    pub(super) shares: u64,
}

/// Everything that fits. The `usual` ones have three or more rounds of two or more boards.
pub(super) fn candidates(wishes: &Wishes, usual: bool) -> Vec<Candidate> {
    let mut found = Vec::new();
    for rounds in 1..=*wishes.boards.end() {
        let sizes = (1..=MAX_BOARDS_PER_ROUND as u32).filter(|&size| {
            wishes.boards.contains(&(rounds * size)) && usual == (rounds >= 3 && size >= 2)
        });
        if sizes.clone().next().is_none() {
            continue;
        }
        for shape in Family::ALL
            .into_iter()
            .flat_map(|family| {
                [false, true].map(|rover| Candidate::new(wishes, family, rounds, rover))
            })
            .flatten()
        {
            found.extend(sizes.clone().filter_map(|boards_per_round| {
                let settings = Settings { boards_per_round, ..shape.setup.settings };
                Some(Candidate {
                    movement: settings.build().ok()?,
                    setup: Setup { settings, ..shape.setup.clone() },
                    ..shape
                })
            }));
        }
    }
    found
}

impl Candidate {
    fn new(wishes: &Wishes, family: Family, rounds: u32, rover: bool) -> Option<Self> {
        let is_odd = wishes.pairs % 2 == 1;
        if rover && (!is_odd || rounds == 1) || family == Family::Web && wishes.copies < 2 {
            return None;
        }
        let tables = if rover { wishes.pairs / 2 } else { wishes.pairs.div_ceil(2) };
        // The last table is the one that shares, if any does.
        let phantom = (is_odd && !rover)
            .then_some(Seat { side: Side::NorthSouth, table: Table(tables.into()) });
        let numbering = Some(if wishes.one_winner {
            Numbering::OneWinner { ew_offset: None }
        } else {
            Numbering::TwoWinners
        });
        let settings = Settings {
            family,
            rounds: Some(rounds.into()),
            phantom,
            numbering,
            ..Settings::new(tables)
        };

        let schedule = Setup { settings, rover, switching: Switching::None }
            .build()
            .ok()?
            .into_schedule()
            .ok()?;
        let copies = u64::from(wishes.copies);
        (schedule.copies_needed() <= copies).then_some(Self {
            setup: Setup { rover, ..Setup::new(settings) },
            movement: settings.build().ok()?,
            sets_in_play: schedule.sets().len() as u64,
            rematches: rematches(schedule.plays()).len() as u64,
            shares: schedule.crowds().map(|tables| tables.saturating_sub(copies)).sum(),
        })
    }

    /// Lower is better: whether the rounds are too few for the field, then the penalty points.
    pub(super) fn rank(&self, wishes: &Wishes) -> (bool, u64) {
        let (rounds, size) = (self.movement.rounds(), self.movement.boards_per_round());
        let intricacy = match self.movement.family() {
            Family::Mitchell | Family::ShareRelay => 0,
            Family::Web => 20,
            Family::Hesitation => 30,
            Family::Bowman => 40,
            Family::DoubleWeave => 50,
        };
        let points = [
            10_000 * self.rematches,
            // The share of the boards in play that a pair never sees.
            3000 * (self.sets_in_play - rounds) / self.sets_in_play,
            if wishes.pairs % 2 == 1 { 60 * size } else { 0 },
            600 / rounds,
            // The shorter the round, the more two tables wait for each other's boards.
            120 * self.shares / (rounds * size),
            intricacy
                + 50 * u64::from(self.setup.rover)
                + 10 * u64::from(self.movement.skip_after().is_some()),
        ];
        (wishes.pairs >= 12 && rounds < 6, points.iter().sum())
    }

    pub(super) fn finish(&self, wishes: &Wishes) -> Option<Plan> {
        let schedule = self.setup.build().ok()?.into_schedule().ok()?;
        let (rounds, size) = (self.movement.rounds(), self.movement.boards_per_round());
        let balance = if wishes.one_winner { balance(&schedule).ok() } else { None };

        Some(Plan {
            setup: self.setup.clone(),
            minutes: (13 * rounds * size).div_ceil(2) + 2 * rounds,
            balance,
            trade_offs: trade_offs(self, &schedule, wishes.copies, balance),
            schedule,
        })
    }
}
