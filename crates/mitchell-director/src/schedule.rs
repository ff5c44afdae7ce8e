use std::collections::BTreeSet;

use mitchell_core::{Board, Boards, Family, LookupError, Movement, Pair, Round, Side, Table};

use crate::copies::circuits;
use crate::prose::capitalised;
use crate::{Play, Row};

/// The most tables in a [`Schedule`].
pub const MAX_TABLES: u64 = 100;
/// The most rounds in a [`Schedule`].
pub const MAX_ROUNDS: u64 = 100;
/// The most boards that a table plays in a round of a [`Schedule`].
pub const MAX_BOARDS_PER_ROUND: u64 = 36;
/// Every seat, and a rover.
pub(crate) const MAX_PAIRS: u64 = 2 * MAX_TABLES + 1;
/// The boards of the largest hesitation.
pub(crate) const MAX_BOARD: u64 = (MAX_TABLES + 1) * MAX_BOARDS_PER_ROUND;

/// A movement is past one of the limits of a [`Schedule`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{found} {what} is past the limit of {limit}")]
pub struct TooLarge {
    what: &'static str,
    found: u64,
    limit: u64,
}

pub(crate) fn within(found: u64, limit: u64, what: &'static str) -> Result<(), TooLarge> {
    if found <= limit { Ok(()) } else { Err(TooLarge { what, found, limit }) }
}

/// A movement written out in full, from a [`Setup`](crate::Setup), a file or a [`Movement`].
///
/// ```
/// # use mitchell_director::{Schedule, mitchell_core::Movement};
/// let schedule = Schedule::try_from(Movement::mitchell(7)?)?;
/// assert_eq!((schedule.pairs().len(), schedule.plays().count()), (14, 49));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Schedule {
    name: String,
    tables: usize,
    /// Every table of every round, by round and then table.
    pub(crate) grid: Vec<Row>,
    /// In order. Either all have a field or none has.
    pub(crate) pairs: Vec<Pair>,
    pub(crate) origin: Option<Movement>,
    pub(crate) rover: Option<Pair>,
    /// The table where a hesitation's pairs change direction anyway.
    pub(crate) pivot: Option<Table>,
    /// The first table of each run that passes round its own copy of the boards.
    pub(crate) circuits: Vec<Table>,
}

impl Schedule {
    /// A schedule of whole rounds of `tables` rows. A pair that plays in a round does not also sit out.
    pub(crate) fn new(name: &str, tables: usize, mut grid: Vec<Row>) -> Result<Self, TooLarge> {
        let pairs: BTreeSet<Pair> = grid.iter().flat_map(Row::pairs).collect();
        within(pairs.len() as u64, MAX_PAIRS, "pairs")?;
        for round in grid.chunks_mut(tables) {
            let mut seated: Vec<Pair> =
                round.iter().filter_map(Row::play).flat_map(|play| play.pairs).collect();
            for row in round.iter_mut().filter(|row| row.play().is_none()) {
                for side in Side::BOTH {
                    row.seat_mut(side).take_if(|pair| seated.contains(pair));
                    seated.extend(row.seat(side));
                }
            }
        }
        // Control characters would break a line of output, or drive a terminal.
        let words: Vec<_> = name
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        Ok(Self {
            name: words.join(" "),
            tables,
            grid,
            pairs: pairs.into_iter().collect(),
            origin: None,
            rover: None,
            pivot: None,
            circuits: vec![Table(1)],
        })
    }

    /// Its name in a file, or its tables and family.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many tables there are.
    pub fn tables(&self) -> u64 {
        self.tables as u64
    }

    /// How many rounds there are.
    pub fn rounds(&self) -> u64 {
        (self.grid.len() / self.tables) as u64
    }

    /// Every pair that is present, in order.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// Whether all pairs are numbered as one field.
    pub fn has_one_winner(&self) -> bool {
        self.pairs.iter().all(|pair| pair.field.is_none())
    }

    /// Everything that is played, by round and then table.
    pub fn plays(&self) -> impl Iterator<Item = Play> + Clone {
        self.grid.iter().filter_map(Row::play)
    }

    /// Every table with anyone at it, and after each round's tables the pairs that are away.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.each_round().flat_map(|rows| {
            let occupied = rows.iter().copied().filter(|row| row.pairs().next().is_some());
            occupied.chain(self.away(rows[0].round))
        })
    }

    pub(crate) fn each_round(&self) -> std::slice::Chunks<'_, Row> {
        self.grid.chunks(self.tables)
    }

    /// The rows of a round; none if there is no such round.
    pub(crate) fn round(&self, round: Round) -> &[Row] {
        self.index(round, Table(1)).map_or(&[], |first| &self.grid[first..][..self.tables])
    }

    /// Where a round and table are in the grid.
    pub(crate) fn index(&self, round: Round, table: Table) -> Result<usize, LookupError> {
        if !(1..=self.rounds()).contains(&round.0) {
            Err(LookupError::Round(round, Round(self.rounds())))
        } else if !(1..=self.tables()).contains(&table.0) {
            Err(LookupError::Table(table, Table(self.tables())))
        } else {
            Ok((round.0 - 1) as usize * self.tables + (table.0 - 1) as usize)
        }
    }

    /// The pairs at no table in a round.
    pub(crate) fn away(&self, round: Round) -> impl Iterator<Item = Row> {
        let seated: BTreeSet<Pair> = self.round(round).iter().flat_map(Row::pairs).collect();
        self.pairs.iter().filter(move |pair| !seated.contains(pair)).map(move |&pair| {
            let mut row = Row::empty(round, None);
            *row.seat_mut(pair.field.unwrap_or(Side::NorthSouth)) = Some(pair);
            row
        })
    }

    /// The board sets that are played, in order.
    pub(crate) fn sets(&self) -> Vec<Boards> {
        self.plays().map(|play| play.boards).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(crate) fn last_board(&self) -> Board {
        self.grid
            .iter()
            .filter_map(|row| Some(row.boards?.last()))
            .chain(self.origin.map(|origin| origin.last_board()))
            .max()
            .unwrap_or(Board(0))
    }

    pub(crate) fn check_board(&self, board: Board) -> Result<(), LookupError> {
        let last = self.last_board();
        if (Board(1)..=last).contains(&board) {
            Ok(())
        } else {
            Err(LookupError::Board(board, last))
        }
    }

    /// The place in `pairs` of a pair that is present.
    pub(crate) fn pair_index(&self, pair: Pair) -> usize {
        self.pairs.partition_point(|&other| other < pair)
    }

    /// The pair that someone means by `pair`. With one winner, a direction is allowed if the pair starts in it.
    pub(crate) fn identify(&self, pair: Pair) -> Result<Pair, LookupError> {
        let plain = Pair { field: None, ..pair };
        let starts_so = || self.rows().find_map(|row| row.side_of(plain)) == pair.field;
        [pair, plain]
            .into_iter()
            .find(|&known| self.pairs.contains(&known) && (known == pair || starts_so()))
            .ok_or(LookupError::Pair(pair, self.pairs.last().copied().unwrap_or(pair)))
    }
}

impl TryFrom<Movement> for Schedule {
    type Error = TooLarge;

    fn try_from(movement: Movement) -> Result<Self, TooLarge> {
        within(u64::from(movement.tables()), MAX_TABLES, "tables")?;
        within(movement.rounds(), MAX_ROUNDS, "rounds")?;
        within(u64::from(movement.boards_per_round()), MAX_BOARDS_PER_ROUND, "boards a round")?;
        let grid = movement.sittings().map(Row::from).collect();
        Ok(Self {
            origin: Some(movement),
            pivot: (movement.family() == Family::Hesitation)
                .then(|| Table(u64::from(movement.tables()))),
            circuits: circuits(&movement, 0),
            ..Self::new(&name_of(&movement), movement.tables() as usize, grid)?
        })
    }
}

pub(crate) fn name_of(movement: &Movement) -> String {
    format!("{}-table {}", u64::from(movement.tables()), capitalised(movement.family().to_string()))
}
