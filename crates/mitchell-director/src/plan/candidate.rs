//! The movements that fit an evening.

use mitchell_core::{Numbering, Pair, Seat, Side};

use super::wishes::Wishes;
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
    let &Wishes { pairs, .. } = wishes;
    let boards = u64::from(*wishes.boards.start())..=u64::from(*wishes.boards.end());
    let fewest_rounds = if pairs < 8 { 3 } else { 4 };
    let seatings =
        [Some((pairs.div_ceil(2), false)), (pairs % 2 == 1).then_some((pairs / 2, true))];

    let mut found = Vec::new();
    for (tables, rover) in seatings.into_iter().flatten() {
        for (&family, rounds) in Family::ALL
            .iter()
            .flat_map(|family| (fewest_rounds..=*boards.end()).map(move |rounds| (family, rounds)))
        {
            let most = (boards.end() / rounds).min(MAX_BOARDS_PER_ROUND);
            let sizes = boards.start().div_ceil(rounds)..=most;
            if !sizes.is_empty()
                && let Some(outline) = family.outline(tables, rounds)
                && let Some(winners) = winners(outline, wishes)
                && outline.fewest_copies <= wishes.copies
                && outline.stationary >= if rover { tables } else { 0 }.max(wishes.stationary)
            {
                let sized =
                    |size| Candidate { family, tables, rounds, size, rover, winners, outline };
                found.extend(sizes.map(sized));
            }
        }
    }
    found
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
    /// How many boards the rounds add up to.
    pub(super) fn boards(&self) -> u64 {
        self.rounds * self.size
    }

    /// How many pairs a pair can meet, counting a phantom.
    pub(super) fn opponents(&self) -> u64 {
        self.rounds.min(2 * u64::from(self.tables) - 1)
    }

    /// Whether the two differ only in the boards in a round.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        (self.family, self.tables, self.rounds) == (other.family, other.tables, other.rounds)
    }

    /// Whether it is a real choice beside these: none of them stopped at another round, nor a third
    /// of one family or of the same rounds.
    pub(super) fn adds_to(&self, chosen: &[Self]) -> bool {
        let movement = |of: &Self| (of.family, of.tables, of.outline.sets);
        let is_third = |is_alike: &dyn Fn(&Self) -> bool| {
            chosen.iter().filter(|other| is_alike(other)).count() >= 2
        };
        chosen.iter().all(|other| movement(other) != movement(self))
            && !is_third(&|other| other.family == self.family)
            && !is_third(&|other| other.rounds == self.rounds)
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

        let with_copies = |copies| Setup { copies: Some(copies), ..schedule.clone().into() };
        if wishes.copies > schedule.copies() {
            let used = circuits(&with_copies(wishes.copies).schedule().ok()?).len() as u32;
            if used > schedule.copies() {
                schedule = with_copies(used).schedule().ok()?;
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
    let owner = |side: Side| schedule.opening()[table.0 as usize - 1].owner(side);
    Some(if schedule.conduct().hosts_switch_alone {
        Phantom::Number(owner(side)?.number)
    } else {
        Phantom::Seat(seat)
    })
}
