use mitchell_core::{Family, Movement, Round, Table};

use super::formula::{Formula, UP_AND_DOWN};
use super::{Rules, Source};

pub(super) const RULES: Rules = Rules {
    name: Family::Web.name(),
    advice: "A large field and two or more copies of the boards; give --rounds",
    intricacy: |_| 100,
    remark: None,
    source: Source::Formula(Formula { moves, copy_of, shares, ..Formula::usual(Family::Web) }),
};

/// How many tables take the sets in rising order.
fn first_half(movement: &Movement) -> u64 {
    movement.second_half().map_or(0, |table| table.0 - 1)
}

fn moves(movement: &Movement) -> Vec<String> {
    let halves = format!(
        "The sets come in rising order up to table {}, and from separate copies in falling order above it.",
        first_half(movement)
    );
    vec![UP_AND_DOWN.to_owned(), halves]
}

/// Each half repeats the sets in laps, and two neighbouring laps share a copy. Only the last lap can
/// be short, so it is the first that goes alone.
fn copy_of(movement: &Movement, Table(table): Table) -> u32 {
    let (split, lap) = (first_half(movement), movement.sets());
    let (copies_before, place, tables) = match table.checked_sub(split + 1) {
        None => (0, table - 1, split),
        Some(place) => (split.div_ceil(2 * lap), place, u64::from(movement.tables()) - split),
    };
    (copies_before + (place / lap + tables.div_ceil(lap) % 2) / 2) as u32
}

fn shares(movement: &Movement, round: Round, table: Table) -> bool {
    let lap = movement.sets();
    [table.0.saturating_sub(lap), table.0 + lap].map(Table).into_iter().any(|other| {
        (other.0 <= first_half(movement)) == (table.0 <= first_half(movement))
            && movement.at(round, other).is_ok_and(|sitting| sitting.pairs().is_some())
            && copy_of(movement, other) == copy_of(movement, table)
    })
}
