//! The one place that works out from rows how a movement is run.

use std::collections::{BTreeMap, BTreeSet};

use mitchell_core::{Board, Pair, Round, Side, Table};

use super::board_set::BoardSet;
use super::conduct::{Relay, Winners};
use super::draft::{Draft, ScheduleError};
use super::row::Row;

/// Fills in the conduct of gathered rows. Each step builds on those before it.
pub(super) fn conduct(draft: &mut Draft, winners: Option<Winners>) -> Result<(), ScheduleError> {
    let opening = draft.grid.iter().position(|row| row.both().is_some());
    let first = opening.ok_or(ScheduleError::NothingPlayed)? / draft.tables * draft.tables;
    let winners = winners.unwrap_or_else(|| numbering(&draft.grid[first..]));
    draft.number_for(winners);
    draft.grid.iter_mut().for_each(|row| (row.switched, row.copy) = (false, 0));
    draft.each_round_mut().for_each(drop_fillers);

    let Draft { tables, grid, conduct, .. } = draft;
    let last = grid.iter().filter_map(|row| row.boards.last()).max().unwrap_or(Board(0));
    conduct.sets = BoardSet::always_together(grid.iter().map(|row| &row.boards), last);
    (conduct.copies, conduct.fewest_copies) = (1, 1);

    let (tables, grid) = (*tables, &mut grid[first..]);
    if name_the_phantom(grid, tables, winners).is_some() {
        rest_boards_at_sit_outs(grid, tables, &conduct.sets);
    }
    let seated: BTreeSet<_> = grid.iter().flat_map(Row::pairs).collect();
    let owners: BTreeSet<_> = grid.iter().flat_map(Row::owners).collect();
    conduct.phantoms = owners.difference(&seated).copied().collect();
    conduct.hosts = hosts(grid, tables);
    conduct.rovers = rovers(grid, tables, &conduct.hosts);
    if winners == Winners::One {
        mark_switches(grid, tables, &conduct.hosts);
    }
    let unhosted = (1..).map(Table).zip(&conduct.hosts).filter(|(_, host)| host.is_none());
    let unhosted: Vec<_> = unhosted.map(|(table, _)| table).collect();
    conduct.mixed = winners == Winners::One && !unhosted.is_empty();
    conduct.pivots = if unhosted.len() == 1 && tables >= 3 { unhosted } else { Vec::new() };
    conduct.skips = skips(grid, tables);
    conduct.relays = relays(grid, tables, &conduct.sets).unwrap_or_default();
    Ok(())
}

/// Two winners if the directions reuse each other's numbers, or if no pair changes direction.
fn numbering(grid: &[Row]) -> Winners {
    let numbers = |rows: &[Row]| {
        Side::BOTH.map(|side| {
            let met = rows.iter().filter_map(Row::both);
            met.map(|pairs| pairs[side as usize].number).collect::<BTreeSet<_>>()
        })
    };
    let [ns, ew] = numbers(&grid[..grid.partition_point(|row| row.round == grid[0].round)]);
    let [ever_ns, ever_ew] = numbers(grid);
    if 2 * ns.intersection(&ew).count() >= ns.len() || ever_ns.is_disjoint(&ever_ew) {
        Winners::Two
    } else {
        Winners::One
    }
}

/// A pair that plays in a round does not also sit out in it, whatever fills a file's idle cells.
fn drop_fillers(rows: &mut [Row]) {
    let mut seated: Vec<_> = rows.iter().filter_map(Row::opponents).flatten().collect();
    for row in rows.iter_mut().filter(|row| !row.is_played()) {
        for side in Side::BOTH {
            match row.seat(side) {
                Some(pair) if seated.contains(&pair) => row.assign(side, None, None),
                pair => seated.extend(pair),
            }
        }
    }
}

fn empty_side(row: &Row) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| row.seat(side).is_none() && row.is_occupied())
}

/// Where every round has one sit-out and no file has said whose seat is empty, gives that pair a number.
fn name_the_phantom(grid: &mut [Row], tables: usize, winners: Winners) -> Option<()> {
    let has_one = |rows: &[Row]| rows.iter().filter_map(empty_side).count() == 1;
    let is_unnamed = grid.iter().all(|row| row.due == [None; 2]);
    (is_unnamed && grid.chunks(tables).all(has_one)).then_some(())?;

    let (table, side) = grid.iter().find_map(|row| Some((row.table, empty_side(row)?)))?;
    let field = (winners == Winners::Two).then_some(side);
    let is_free = |&pair: &Pair| grid.iter().all(|row| row.side_of(pair).is_none());
    // Pairs are usually numbered by their first table.
    let by_table = grid[..tables].iter().find_map(|row| {
        row.seat(side)?.number.saturating_add(table.0).checked_sub(row.table.0).filter(|&n| n > 0)
    });
    let mut numbers = by_table.filter(|_| field.is_some()).into_iter().chain(1..);
    let phantom = numbers.find_map(|number| Some(Pair { field, number }).filter(is_free))?;

    for row in grid {
        if let Some(empty) = empty_side(row).filter(|&empty| field.is_none() || empty == side) {
            row.assign(empty, Some(phantom), None);
        }
    }
    Some(())
}

/// A table that sits out has a set that its pair never plays, and that is in least demand.
fn rest_boards_at_sit_outs(grid: &mut [Row], tables: usize, sets: &[BoardSet]) {
    let mut rested = Vec::new();
    for at in 0..grid.len() {
        let row = &grid[at];
        if empty_side(row).is_none() || !row.boards.is_empty() {
            continue;
        }
        let own = grid.iter().filter(|other| row.pairs().any(|pair| other.side_of(pair).is_some()));
        let played: BoardSet = own.flat_map(|other| other.boards.runs()).copied().collect();
        let round = &grid[at - at % tables..][..tables];
        let demand = |set| round.iter().filter(|other| other.boards.overlaps(set)).count();
        let unplayed = sets.iter().filter(|set| !set.overlaps(&played));
        if let Some(set) = unplayed.min_by_key(|set| (rested.contains(set), demand(set))) {
            rested.push(set);
            grid[at].boards = set.clone();
        }
    }
}

/// For each table, a pair that starts there and is never at another.
fn hosts(grid: &[Row], tables: usize) -> Vec<Option<Pair>> {
    let mut only_table = BTreeMap::new();
    for row in grid {
        for pair in row.owners() {
            only_table.entry(pair).or_insert(Some(row.table)).take_if(|table| *table != row.table);
        }
    }
    grid[..tables].iter().map(|row| row.owners().find(|pair| only_table[pair].is_some())).collect()
}

/// The pairs that start away and then only take the places of hosts, whose seats those remain.
fn rovers(grid: &mut [Row], tables: usize, hosts: &[Option<Pair>]) -> Vec<Pair> {
    let displaced =
        |row: &Row| hosts[row.table.0 as usize - 1].filter(|&host| row.side_of(host).is_none());
    let mut rovers: BTreeSet<_> = grid[tables..].iter().flat_map(Row::pairs).collect();
    for (index, row) in grid.iter().enumerate() {
        if index < tables || displaced(row).is_none() {
            row.pairs().for_each(|pair| _ = rovers.remove(&pair));
        }
    }
    for row in grid {
        let found = rovers.iter().find_map(|&rover| row.side_of(rover));
        if let Some((side, host)) = found.zip(displaced(row))
            && host.field.is_none_or(|field| field == side)
        {
            row.assign(side, Some(host), row.seat(side));
        }
    }
    rovers.into_iter().collect()
}

/// A host that has changed direction is switched. So is a table without one whose pairs go on the
/// other way round from the first round's or, in the last round, arrive so.
fn mark_switches(grid: &mut [Row], tables: usize, hosts: &[Option<Pair>]) {
    for at in tables..grid.len() {
        let first = at % tables;
        // The tables at which a row's two pairs are in the round that starts at this place.
        let elsewhere = |row: usize, start: usize| {
            let find = |pair| {
                grid[start..][..tables].iter().position(|at| at.side_owned_by(pair).is_some())
            };
            Side::BOTH.map(|side| find(grid[row].owner(side)?))
        };
        let going = |row: usize| elsewhere(row, row - first + tables);
        let coming = |row: usize| elsewhere(row, row - first - tables);
        let are_mirrored = |[ns, ew]: [Option<usize>; 2], other| ns != ew && [ew, ns] == other;
        grid[at].switched = match hosts[first] {
            Some(host) => grid[at]
                .side_owned_by(host)
                .is_some_and(|side| grid[first].owner(side) != Some(host)),
            None if at + tables < grid.len() => are_mirrored(going(at), going(first)),
            None if at < 2 * tables => false,
            None => are_mirrored(coming(at), coming(at - tables)) != grid[at - tables].switched,
        };
    }
}

/// The skips, if the moving pairs go up a table each round or else two.
fn skips(grid: &[Row], tables: usize) -> Option<Vec<Round>> {
    let movers = |rows: &[Row]| rows.iter().map(|row| row.owner(row.moving_side())).collect();
    let (mut skips, mut expected): (_, Vec<_>) = (Vec::new(), movers(&grid[..tables]));
    for rows in grid.chunks(tables).skip(1) {
        expected.rotate_right(1);
        if expected != movers(rows) {
            expected.rotate_right(1);
            (expected == movers(rows)).then(|| skips.push(Round(rows[0].round.0 - 1)))?;
        }
    }
    Some(skips)
}

/// The relays, if each table's boards go up one set a round and go round the room once.
fn relays(grid: &[Row], tables: usize, sets: &[BoardSet]) -> Option<Vec<Relay>> {
    let start_of = |table: usize| {
        let rows = grid[table..].iter().step_by(tables).enumerate();
        let mut starts = rows.filter(|(_, row)| !row.boards.is_empty()).map(|(round, row)| {
            let set = sets.binary_search(&row.boards).ok()?;
            Some((set + sets.len() - round % sets.len()) % sets.len())
        });
        let start = starts.next()?;
        start.filter(|_| starts.all(|other| other == start))
    };
    let starts: Vec<_> = (0..tables).map(start_of).collect::<Option<_>>()?;
    let above = starts.iter().cycle().skip(1);
    let gaps: Vec<_> =
        above.zip(&starts).map(|(above, own)| (above + sets.len() - own) % sets.len()).collect();
    let relays = (1..).map(Table).zip(&gaps).filter(|&(_, &gap)| gap > 1);
    let relays = relays.map(|(after, &gap)| Relay { after, sets: gap as u64 - 1 });
    (gaps.iter().sum::<usize>() == sets.len()).then(|| relays.collect())
}
