//! Chooses a movement by giving each candidate penalty points for what a director would dislike.

use std::ops::RangeInclusive;

use mitchell_core::{Family, Movement, Numbering, Seat, Settings, Side, Table};

use crate::check::rematches;
use crate::prose::{capitalised, counted, list, named};
use crate::{Balance, MAX_BOARDS_PER_ROUND, MAX_TABLES, Schedule, Setup, Switching, balance};

const PAIRS: RangeInclusive<u32> = 4..=2 * MAX_TABLES as u32;
const BOARDS: RangeInclusive<u32> = 1..=100;

/// The evening that a director wants.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Wishes {
    /// How many pairs came, from 4 to 200.
    pub pairs: u32,
    /// How many boards the rounds should add up to, from 1 to 100.
    pub boards: RangeInclusive<u32>,
    /// The physical copies of each board. Two tables at most share one.
    pub copies: u32,
    /// Whether all pairs are ranked together.
    pub one_winner: bool,
}

impl Wishes {
    /// 24 to 27 boards, one copy and two winners.
    pub fn new(pairs: u32) -> Self {
        Self { pairs, boards: 24..=27, copies: 1, one_winner: false }
    }
}

/// A movement for the evening.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// What builds it.
    pub setup: Setup,
    /// What that builds.
    pub schedule: Schedule,
    /// The playing time, at six and a half minutes a board and two a round.
    pub minutes: u64,
    /// Its balance, if there is one winner.
    pub balance: Option<Balance>,
    /// Its good and bad points, as sentences.
    pub trade_offs: Vec<String>,
}

/// Why there is no plan.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
pub enum PlanError {
    /// Too few or too many pairs.
    #[error("a plan is for {least} to {most} pairs, not {0}", least = PAIRS.start(), most = PAIRS.end())]
    Pairs(u32),
    /// The range of boards is empty or out of bounds.
    #[error("the boards must be a number or a rising range, from {} to {}", BOARDS.start(), BOARDS.end())]
    Boards,
    /// There is no copy of the boards.
    #[error("a plan needs 1 or more copies of the boards")]
    Copies,
    /// No movement has that many boards. These are the nearest counts that work.
    #[error("no movement for this field has that many boards: try {}", .0.iter().map(u32::to_string).collect::<Vec<_>>().join(" or "))]
    NothingFits(Vec<u32>),
}

/// Up to three different ways to play, best first.
pub fn plan(wishes: &Wishes) -> Result<Vec<Plan>, PlanError> {
    let (&fewest, &most) = (wishes.boards.start(), wishes.boards.end());
    if !PAIRS.contains(&wishes.pairs) {
        return Err(PlanError::Pairs(wishes.pairs));
    } else if fewest > most || !BOARDS.contains(&fewest) || !BOARDS.contains(&most) {
        return Err(PlanError::Boards);
    } else if wishes.copies == 0 {
        return Err(PlanError::Copies);
    }

    let mut found = candidates(wishes, true);
    if found.is_empty() {
        found = candidates(wishes, false);
    }
    if found.is_empty() {
        let fits = |&boards: &u32| {
            [true, false].iter().any(|&usual| {
                !candidates(&Wishes { boards: boards..=boards, ..wishes.clone() }, usual).is_empty()
            })
        };
        let nearest = [(1..fewest).rev().find(fits), (most + 1..=*BOARDS.end()).find(fits)];
        return Err(PlanError::NothingFits(nearest.into_iter().flatten().collect()));
    }

    found.sort_by_key(|candidate| candidate.rank(wishes));
    let mut chosen: Vec<(_, Plan)> = Vec::new();
    for candidate in &found {
        let kind = |setup: &Setup| (setup.settings.family, setup.rover);
        // Far fewer rounds than the best plan make another evening, not another way to play this one.
        let is_alike = 3 * candidate.movement.rounds() >= 2 * found[0].movement.rounds();
        if chosen.len() < 3
            && is_alike
            && chosen.iter().all(|(_, plan)| kind(&plan.setup) != kind(&candidate.setup))
            && let Some(plan) = candidate.finish(wishes)
        {
            let (is_dull, points) = candidate.rank(wishes);
            let unfairness = plan.balance.map_or(0.0, |balance| 100.0 - balance.qf);
            chosen.push(((is_dull, points + unfairness as u64), plan));
        }
    }
    chosen.sort_by_key(|(rank, _)| *rank);
    Ok(chosen.into_iter().map(|(_, plan)| plan).collect())
}

#[derive(Clone)]
struct Candidate {
    setup: Setup,
    movement: Movement,
    sets_in_play: u64,
    rematches: u64,
    /// Over all rounds, the tables that have no copy to themselves, in twos.
    shares: u64,
}

/// Everything that fits. The `usual` ones have three or more rounds of two or more boards.
fn candidates(wishes: &Wishes, usual: bool) -> Vec<Candidate> {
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
    fn rank(&self, wishes: &Wishes) -> (bool, u64) {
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

    fn finish(&self, wishes: &Wishes) -> Option<Plan> {
        let schedule = self.setup.build().ok()?.into_schedule().ok()?;
        let (rounds, size) = (self.movement.rounds(), self.movement.boards_per_round());
        let balance = if wishes.one_winner { balance(&schedule).ok() } else { None };

        let (played, in_play) = (rounds * size, self.sets_in_play * size);
        let mut trade_offs = vec![match 100 * played / in_play {
            100 => {
                format!("Pairs play all {in_play} boards, against {}.", counted(rounds, "opponent"))
            }
            share => {
                let floor = if share < 70 { ", under the usual floor of 70%" } else { "" };
                format!(
                    "Pairs play {played} of the {in_play} boards ({share}%{floor}), against {}.",
                    counted(rounds, "opponent")
                )
            }
        }];
        let sit_out = counted(size, "board");
        trade_offs.extend(self.setup.settings.phantom.map(|seat| {
            format!("Half table: nobody sits at {seat}, so each round one pair sits out {sit_out}.")
        }));
        trade_offs.extend(schedule.rover.map(|pair| {
            format!(
                "{} roves, so each round one pair sits out {sit_out}.",
                capitalised(named(pair))
            )
        }));
        if self.rematches > 0 {
            trade_offs.push(format!("Rematch: {}.", list(rematches(schedule.plays()))));
        }
        trade_offs.extend(match self.movement.family() {
            Family::Mitchell | Family::ShareRelay | Family::Bowman => None,
            Family::DoubleWeave => Some(
                "Half the pairs move up and half move down, so the table cards matter.".to_owned(),
            ),
            Family::Web => {
                Some("The boards go round in two circuits, each with its own copy.".to_owned())
            }
            Family::Hesitation => {
                Some(format!("Moving pairs play both ways at table {}.", self.movement.tables()))
            }
        });
        trade_offs.extend(
            self.movement
                .skip_after()
                .map(|round| format!("East-West skip a table after round {round}.")),
        );
        trade_offs.push(match self.shares {
            0 if wishes.copies > 1 => {
                format!("With {} copies, no tables have to share boards.", wishes.copies)
            }
            0 => "No tables share boards.".to_owned(),
            shares if shares == rounds => "Two tables share boards in every round.".to_owned(),
            shares if shares % rounds == 0 => {
                format!("{} tables share boards in every round.", 2 * shares / rounds)
            }
            shares => format!("Two tables share boards {} in all.", counted(shares, "time")),
        });
        trade_offs.extend(balance.map(|Balance { qf, .. }| {
            let switches = schedule.switches().map_or("No arrow switch".to_owned(), |switches| {
                format!("Arrow switch {switches}")
            });
            format!("{switches}: balance {qf:.0} out of 100.")
        }));
        Some(Plan {
            setup: self.setup.clone(),
            schedule,
            minutes: (13 * played).div_ceil(2) + 2 * rounds,
            balance,
            trade_offs,
        })
    }
}
