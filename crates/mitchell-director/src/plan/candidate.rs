//! The movements that fit an evening.

use mitchell_core::{Numbering, Pair, Seat};

use super::wishes::Wishes;
use crate::analysis::findings::FLOOR_PERCENT;
use crate::edit::copies::with_copies;
use crate::edit::phantom::Phantom;
use crate::edit::switch::Switching;
use crate::family::{Family, Outline};
use crate::schedule::Schedule;
use crate::schedule::conduct::Winners;
use crate::schedule::limits::MAX_BOARDS_PER_ROUND;
use crate::setup::Setup;
use crate::setup::explain::circuits;

/// With fewer pairs, each direction is too small a field to have its own winner.
const PAIRS_FOR_TWO_WINNERS: u32 = 10;

/// A movement that is not yet written out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) family: Family,
    pub(super) tables: u32,
    pub(super) rounds: u64,
    /// The boards in a round.
    pub(super) size: u64,
    pub(super) rover: bool,
    pub(super) winners: Winners,
    pub(super) outline: Outline,
}

/// Everything that meets the wishes, if its rover finds a route.
pub(super) fn all(wishes: &Wishes) -> Vec<Candidate> {
    let (fewest, most) = (u64::from(*wishes.boards.start()), u64::from(*wishes.boards.end()));
    let fewest_rounds = if wishes.pairs < 8 { 3 } else { 4 };
    let mut found = Vec::new();
    for rounds in fewest_rounds..=most {
        let sizes = fewest.div_ceil(rounds)..=(most / rounds).min(MAX_BOARDS_PER_ROUND);
        if sizes.is_empty() {
            continue;
        }
        let may_rove = wishes.pairs % 2 == 1 && is_quick_to_route(wishes.pairs / 2, rounds);
        for rover in [false].into_iter().chain(may_rove.then_some(true)) {
            let rivals = Family::ALL.iter();
            let rivals: Vec<_> = rivals
                .filter_map(|&family| Candidate::new(family, rounds, rover, wishes))
                .collect();
            for candidate in rivals.iter().filter(|candidate| !candidate.is_pointless(&rivals)) {
                found.extend(sizes.clone().map(|size| Candidate { size, ..*candidate }));
            }
        }
    }
    found
}

/// With as many rounds as tables, a rover has no route without a rematch at 3, 9, 15, … tables, and
/// in a large room the search for one is slow.
fn is_quick_to_route(tables: u32, rounds: u64) -> bool {
    rounds < tables.into() || tables % 6 != 3 && tables < 16
}

/// The kind that is insisted on, if the movement can be that; or else the kind that a club would choose.
fn winners(outline: Outline, wishes: &Wishes) -> Option<Winners> {
    match wishes.winners() {
        Some(Winners::Two) if outline.has_one_winner => None,
        None if outline.has_one_winner || wishes.pairs < PAIRS_FOR_TWO_WINNERS => {
            Some(Winners::One)
        }
        insisted => insisted.or(Some(Winners::Two)),
    }
}

impl Candidate {
    /// With one board a round.
    fn new(family: Family, rounds: u64, rover: bool, wishes: &Wishes) -> Option<Self> {
        let tables = if rover { wishes.pairs / 2 } else { wishes.pairs.div_ceil(2) };
        let outline = family.outline(tables, rounds)?;
        let winners = winners(outline, wishes)?;
        let has_seats = outline.stationary >= wishes.stationary;
        let has_route = !rover || outline.stationary == tables;
        (outline.fewest_copies <= wishes.copies && has_seats && has_route).then_some(Self {
            family,
            tables,
            rounds,
            size: 1,
            rover,
            winners,
            outline,
        })
    }

    pub(super) fn intricacy(&self) -> u64 {
        (self.family.rules().intricacy)(self.tables)
    }

    /// Whether pairs play too few of the boards in play.
    pub(super) fn is_under_the_floor(&self) -> bool {
        100 * self.rounds < FLOOR_PERCENT * self.outline.sets
    }

    /// Whether it stops early, and so gains nothing over a simpler rival.
    fn is_pointless(&self, rivals: &[Self]) -> bool {
        let mut simpler = rivals.iter().filter(|rival| rival.intricacy() < self.intricacy());
        self.rounds < self.outline.sets
            && simpler
                .any(|rival| rival.outline.sets <= self.outline.sets || self.is_under_the_floor())
    }

    /// How many boards the rounds add up to.
    pub(super) fn boards(&self) -> u64 {
        self.rounds * self.size
    }

    /// How many pairs a pair can meet, counting a phantom.
    pub(super) fn opponents(&self) -> u64 {
        self.rounds.min(2 * u64::from(self.tables) - 1)
    }

    /// Whether the two are one movement, but for the boards in a round and where it stops.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        let movement = |of: &Self| (of.family, of.tables, of.outline.sets);
        movement(self) == movement(other)
    }

    /// Whether two of these have its family already, or its rounds.
    pub(super) fn is_a_third(&self, chosen: &[Self]) -> bool {
        let of_family = chosen.iter().filter(|other| other.family == self.family);
        let of_rounds = chosen.iter().filter(|other| other.rounds == self.rounds);
        of_family.count().max(of_rounds.count()) >= 2
    }

    /// The movement without its rover or switches, which is quick to make.
    pub(super) fn lay_out(&self, wishes: &Wishes) -> Option<Schedule> {
        let bare = Self { rover: false, ..*self };
        Some(bare.build(wishes, Switching::None)?.1)
    }

    /// The movement, and a setup for it that names its phantom and only the copies that it uses.
    pub(super) fn build(&self, wishes: &Wishes, switching: Switching) -> Option<(Setup, Schedule)> {
        let is_renumbered = self.winners == Winners::One && !self.outline.has_one_winner;
        let mut setup = Setup {
            rounds: Some(self.rounds),
            boards_per_round: Some(self.size as u32),
            phantom: (2 * self.tables > wishes.pairs).then_some(Phantom::Best),
            rover: self.rover,
            numbering: is_renumbered.then_some(Numbering::OneWinner { ew_offset: None }),
            switching,
            ..Setup::of(self.family, self.tables)
        };
        let mut schedule = setup.schedule().ok()?;
        if let Some(&absent) = schedule.phantoms().first() {
            let seat = first_seat(&schedule, absent)?;
            setup.phantom = Some(name(&schedule, seat)?);
            if schedule.stationary().count() < wishes.stationary as usize {
                // The phantom has a seat that is wanted, so it moves across the table.
                setup.phantom = Some(name(&schedule, Seat { side: seat.side.opposite(), ..seat })?);
                schedule = setup.schedule().ok()?;
            }
        }

        if wishes.copies > schedule.copies() {
            let used = circuits(&with_copies(&schedule, wishes.copies).ok()?).len() as u32;
            if used > schedule.copies() {
                schedule = with_copies(&schedule, used).ok()?;
                setup.copies = Some(used);
            }
        }
        Some((setup, schedule))
    }
}

fn first_seat(schedule: &Schedule, pair: Pair) -> Option<Seat> {
    let mut rows = schedule.opening().iter();
    rows.find_map(|row| Some(Seat { side: row.side_owned_by(pair)?, table: row.table }))
}

/// Whoever starts in a seat, as a director would say it: by number, where seats tell nothing.
fn name(schedule: &Schedule, seat @ Seat { side, table }: Seat) -> Option<Phantom> {
    Some(if schedule.conduct().hosts_switch_alone {
        Phantom::Number(schedule.opening()[table.0 as usize - 1].owner(side)?.number)
    } else {
        Phantom::Seat(seat)
    })
}
