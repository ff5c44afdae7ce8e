//! The movements that fit an evening, with penalty points for what a director would dislike.

use mitchell_core::{Family, Movement, Numbering, Round, Seat, Settings, Side, Table};

use super::trade_offs::trade_offs;
use super::{Plan, Wishes};
use crate::check::rematches;
use crate::{MAX_BOARDS_PER_ROUND, Play, Schedule, Setup, Switching, balance};

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) setup: Setup,
    pub(super) movement: Movement,
    pub(super) sets_in_play: u64,
    rematches: u64,
    /// Over all rounds, the tables whose cards say to share boards.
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
        if rover && (!is_odd || rounds == 1) {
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

        let copies = (family == Family::Web).then_some(wishes.copies);
        let setup = Setup { rover, copies, ..Setup::new(settings) };
        let schedule = build(&Setup { switching: Switching::None, ..setup.clone() })?;
        let is_shared = |&play: &Play| schedule.sharing(play).next().is_some();
        (schedule.copies_needed() <= wishes.copies.into()).then_some(Self {
            setup,
            movement: settings.build().ok()?,
            sets_in_play: schedule.sets().len() as u64,
            rematches: rematches(schedule.plays()).len() as u64,
            shares: schedule.plays().filter(is_shared).count() as u64,
        })
    }

    /// Lower is better: whether the rounds are too few for the field, then the penalty points.
    pub(super) fn rank(&self, wishes: &Wishes) -> (bool, u64) {
        let (rounds, size) = (self.movement.rounds(), u64::from(self.movement.boards_per_round()));
        let intricacy = match self.movement.family() {
            Family::Web => 20,
            Family::Hesitation => 30,
            Family::Bowman => 40,
            Family::DoubleWeave => 50,
            _ => 0,
        };
        let points = [
            10_000 * self.rematches,
            // The share of the boards in play that a pair never sees.
            3000 * (self.sets_in_play - rounds) / self.sets_in_play,
            if wishes.pairs % 2 == 1 { 60 * size } else { 0 },
            600 / rounds,
            // The shorter the round, the more two tables wait for each other's boards.
            (60 * self.shares / (rounds * size)).min(600),
            intricacy
                + 50 * u64::from(self.setup.rover)
                + 10 * u64::from(self.movement.skip_after().is_some()),
        ];
        (wishes.pairs >= 12 && rounds < 6, points.iter().sum())
    }

    pub(super) fn finish(&self, wishes: &Wishes) -> Option<Plan> {
        let (setup, schedule) = with_few_switches(&self.setup)?;
        let (rounds, size) = (self.movement.rounds(), u64::from(self.movement.boards_per_round()));
        let balance = if wishes.one_winner { balance(&schedule).ok() } else { None };

        Some(Plan {
            setup,
            minutes: (13 * rounds * size).div_ceil(2) + 2 * rounds,
            balance,
            trade_offs: trade_offs(self, &schedule, wishes.copies, balance),
            schedule,
        })
    }
}

fn build(setup: &Setup) -> Option<Schedule> {
    setup.build().ok()?.into_schedule().ok()
}

/// The fairest switches may cover most rounds, as a way of switching round 1. No director would want
/// that, so this switches the remaining rounds instead, moved on to where they are fairest.
fn with_few_switches(setup: &Setup) -> Option<(Setup, Schedule)> {
    let schedule = build(setup)?;
    let rounds = schedule.rounds();
    let straight = schedule.each_round().filter(|rows| rows.iter().all(|row| !row.switched));
    let straight: Vec<_> = straight.map(|rows| rows[0].round.0 - 1).collect();
    if 2 * straight.len() as u64 >= rounds {
        return Some((setup.clone(), schedule));
    }
    let choices = (1..rounds).rev().filter_map(|shift| {
        let mut moved: Vec<_> = straight.iter().map(|k| Round((k + shift) % rounds + 1)).collect();
        moved.sort_unstable();
        moved.first().filter(|&&first| first > Round(1))?;
        let mut schedule = schedule.clone();
        let switching = Switching::Rounds(moved);
        schedule.switch(&switching).ok()?;
        Some((balance(&schedule).ok()?.sd, Setup { switching, ..setup.clone() }, schedule))
    });
    let fairest = choices.min_by(|a, b| a.0.total_cmp(&b.0));
    Some(fairest.map_or((setup.clone(), schedule), |(_, setup, schedule)| (setup, schedule)))
}
