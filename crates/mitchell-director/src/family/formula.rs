//! The families whose rows come from the formulas of `mitchell-core`.

use mitchell_core::{Family, Movement, Round, Settings, Sitting, Table};

use super::Outline;
use crate::schedule::board_set::BoardSet;
use crate::schedule::conduct::{Call, Conduct, Relay, Winners};
use crate::schedule::draft::Draft;
use crate::schedule::limits::{Limit, TooLarge};
use crate::schedule::row::Row;

pub(super) const UP_AND_DOWN: &str = "East-West move up a table each round, and boards move down.";

/// What a family states beside its rows.
#[derive(Debug)]
pub(crate) struct Formula {
    pub(crate) family: Family,
    /// Whether the moving pairs all go up a table each round.
    pub(super) is_procession: bool,
    pub(crate) moves: fn(&Movement) -> Vec<String>,
    pub(crate) calls: fn(&Movement) -> Vec<Call>,
    /// Which copy of the boards a table uses, when there are the fewest.
    pub(super) copy_of: fn(&Movement, Table) -> u32,
    /// A quick answer to [`Schedule::sharing`](crate::Schedule::sharing), for a table that plays.
    pub(crate) shares: fn(&Movement, Round, Table) -> bool,
}

impl Formula {
    /// Pairs go up and boards go down, in one copy.
    pub(super) const fn usual(family: Family) -> Self {
        Self {
            family,
            is_procession: true,
            moves: |_| vec![UP_AND_DOWN.to_owned()],
            calls: |_| Vec::new(),
            copy_of: |_, _| 0,
            shares: |movement, round, table| {
                movement.sharing(round, table).is_ok_and(|mut others| others.next().is_some())
            },
        }
    }

    pub(crate) fn row(&self, movement: &Movement, sitting: Sitting) -> Row {
        Row { copy: (self.copy_of)(movement, sitting.table), ..sitting.into() }
    }

    pub(super) fn outline(&self, tables: u32, rounds: u64) -> Option<Outline> {
        let settings =
            Settings { family: self.family, rounds: Some(rounds), ..Settings::new(tables) };
        let movement = settings.build().ok()?;
        Some(Outline {
            sets: movement.sets(),
            stationary: tables - u32::from(movement.pivot().is_some()),
            fewest_copies: (self.copy_of)(&movement, Table(tables.into())) + 1,
            has_one_winner: movement.has_one_winner(),
            hosts_switch_alone: false,
        })
    }

    /// A movement with no phantom, written out.
    pub(crate) fn list(&self, movement: &Movement, name: String) -> Result<Draft, TooLarge> {
        let size = movement.boards_per_round().into();
        Limit::Tables.check(movement.tables().into())?;
        Limit::Rounds.check(movement.rounds())?;
        Limit::BoardsPerRound.check(size)?;

        let tables = movement.tables() as usize;
        let grid: Vec<_> = movement.sittings().map(|at| self.row(movement, at)).collect();
        let host = |row: &Row| row.north_south.filter(|_| Some(row.table) != movement.pivot());
        let copies = grid[tables - 1].copy + 1;
        let conduct = Conduct {
            winners: if movement.has_one_winner() { Winners::One } else { Winners::Two },
            mixed: movement.pivot().is_some(),
            moves: (self.moves)(movement),
            calls: (self.calls)(movement),
            hosts: grid[..tables].iter().map(host).collect(),
            pivots: movement.pivot().into_iter().collect(),
            skips: self.is_procession.then(|| movement.skip_after().into_iter().collect()),
            relays: relays(movement),
            sets: (0..movement.sets()).map(|set| BoardSet::regular(set, size)).collect(),
            copies,
            fewest_copies: copies,
            ..Conduct::default()
        };
        Ok(Draft { name, tables, grid, conduct })
    }
}

pub(crate) fn relays(movement: &Movement) -> Vec<Relay> {
    movement.relays().map(|(after, sets)| Relay { after, sets }).collect()
}
