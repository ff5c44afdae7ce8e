use mitchell_core::{Pair, Round, Table};

use super::{Rules, Source};
use crate::howell::{Howell, Seating};
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::{Conduct, Relay, Winners};
use crate::schedule::draft::Draft;
use crate::schedule::limits::Limit;
use crate::schedule::row::Row;
use crate::setup_error::SetupError;

pub(super) const RULES: Rules = Rules {
    name: "howell",
    advice: "2 to 20 tables and one winner; more rounds than tables, and most pairs move",
    // In a large room, it is hard to find the next table.
    intricacy: |tables| if tables <= 8 { 0 } else { 20 * u64::from(tables) },
    remark: None,
    source: Source::Listed(list),
};

fn stored(tables: u32, rounds: Option<u64>) -> Result<Howell, SetupError> {
    if Howell::shapes().all(|shape| shape.0 != tables) {
        return Err(SetupError::HowellTables(tables));
    }
    let rounds = rounds.unwrap_or(2 * u64::from(tables) - 1);
    let howell = u32::try_from(rounds).ok().and_then(|rounds| Howell::stored(tables, rounds));
    howell.ok_or(SetupError::HowellRounds { tables, rounds })
}

fn list(tables: u32, rounds: Option<u64>, size: u64) -> Result<Draft, SetupError> {
    let howell = stored(tables, rounds)?;
    Limit::BoardsPerRound.check(size)?;
    let (rounds, movers) = (howell.rounds(), 2 * tables - howell.stationary().count() as u32);
    // Three tables played twice are far from fair, unless one moving table turns round the second time.
    let turning = ((tables, rounds) == (3, 10)).then_some(Table(2));
    let pair = |number: u32| Some(Pair { field: None, number: number.into() });
    let row = |round: u32, table: u32| {
        let Seating { north_south, east_west, set, switched } = howell.seating(round, table);
        let (seats, boards) =
            ([north_south, east_west].map(pair), BoardSet::regular(u64::from(set) - 1, size));
        let mut row =
            Row { switched, ..Row::new(Round(round.into()), Table(table.into()), seats, boards) };
        if Some(row.table) == turning && round > movers {
            row.switch();
        }
        row
    };
    let grid = (1..=rounds).flat_map(|round| (1..=tables).map(move |table| row(round, table)));

    let hosts: Vec<_> = (1..=tables)
        .map(|table| howell.stationary().find(|at| at.1 == table).and_then(|at| pair(at.0)))
        .collect();
    let unhosted = (1..).map(Table).zip(&hosts).filter(|(_, host)| host.is_none());
    let first_set = |table| if table > tables { rounds + 1 } else { howell.seating(1, table).set };
    let relays = (1..=tables).filter_map(|table| {
        let sets =
            first_set(table + 1).checked_sub(first_set(table) + 1).filter(|&sets| sets > 0)?;
        Some(Relay { after: Table(table.into()), sets: sets.into() })
    });

    let mut moves = vec![format!(
        "Each moving pair follows the pair numbered below it, and pair 1 follows pair {movers}. Boards move down."
    )];
    moves.extend((rounds > movers).then(|| "Every two pairs meet twice.".to_owned()));
    let conduct = Conduct {
        winners: Winners::One,
        mixed: true,
        moves,
        pivots: unhosted.map(|(table, _)| table).filter(|&table| Some(table) != turning).collect(),
        hosts,
        hosts_switch_alone: true,
        relays: relays.collect(),
        sets: (0..rounds.into()).map(|set| BoardSet::regular(set, size)).collect(),
        copies: 1,
        fewest_copies: 1,
        ..Conduct::default()
    };
    let name = super::Family::Howell.title(tables);
    Ok(Draft { name, tables: tables as usize, grid: grid.collect(), conduct })
}
