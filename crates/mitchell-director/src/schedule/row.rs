use std::fmt;

use mitchell_core::{Pair, Round, Side, Sitting, Table};
use serde::{Deserialize, Serialize};

use super::board_set::BoardSet;
use crate::words;

/// One table in one round.
///
/// ```
/// # use mitchell_director::{Row, mitchell_core::{Round, Table}};
/// let pairs = [Some("NS4".parse()?), Some("EW2".parse()?)];
/// let mut row = Row::new(Round(3), Table(4), pairs, "16-18".parse()?);
/// row.omit = "16".parse()?;
/// assert_eq!(row.to_string(), "round 3, table 4: NS4 v EW2, boards 17 and 18");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// Who sits North-South.
    pub north_south: Option<Pair>,
    /// Who sits East-West.
    pub east_west: Option<Pair>,
    /// The boards that reach the table, played or not.
    pub boards: BoardSet,
    /// Those of `boards` that the two pairs leave out.
    pub omit: BoardSet,
    /// Whether the pairs sit the other way from the table's usual.
    pub switched: bool,
    /// For each side, the pair whose seat it is, if that pair is not in it.
    pub(crate) due: [Option<Pair>; 2],
    /// Which physical copy of the boards it uses, from 0.
    pub(crate) copy: u32,
}

impl Row {
    /// A table with these pairs, North-South first, and these boards.
    pub const fn new(
        round: Round,
        table: Table,
        [north_south, east_west]: [Option<Pair>; 2],
        boards: BoardSet,
    ) -> Self {
        let omit = BoardSet::new();
        Self {
            round,
            table,
            north_south,
            east_west,
            boards,
            omit,
            switched: false,
            due: [None; 2],
            copy: 0,
        }
    }

    /// Whoever is there.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + Clone + use<> {
        self.north_south.into_iter().chain(self.east_west)
    }

    /// North-South and East-West, if they play any board.
    #[inline]
    pub fn opponents(&self) -> Option<[Pair; 2]> {
        self.both().filter(|_| self.boards != self.omit)
    }

    /// The boards that are played: none at a sit-out.
    pub fn played(&self) -> BoardSet {
        self.both().map_or_else(BoardSet::new, |_| self.boards.without(&self.omit))
    }

    /// Who sits in a direction.
    pub const fn seat(&self, side: Side) -> Option<Pair> {
        self.seats()[side as usize]
    }

    /// The direction of a pair that is there.
    pub fn side_of(&self, pair: Pair) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seat(side) == Some(pair))
    }

    pub(crate) const fn seats(&self) -> [Option<Pair>; 2] {
        [self.north_south, self.east_west]
    }

    /// North-South and East-West, whether or not they have boards to play.
    #[inline]
    pub(crate) fn both(&self) -> Option<[Pair; 2]> {
        Some([self.north_south?, self.east_west?])
    }

    pub(crate) fn is_played(&self) -> bool {
        self.opponents().is_some()
    }

    pub(crate) fn is_occupied(&self) -> bool {
        self.seats() != [None; 2]
    }

    /// The pair whose seat this is, even if it is absent or has been displaced.
    pub(crate) fn owner(&self, side: Side) -> Option<Pair> {
        self.due[side as usize].or(self.seat(side))
    }

    pub(crate) fn owners(&self) -> impl Iterator<Item = Pair> + use<> {
        Side::BOTH.map(|side| self.owner(side)).into_iter().flatten()
    }

    pub(crate) fn side_owned_by(&self, pair: Pair) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.owner(side) == Some(pair))
    }

    /// Where the pair that starts East-West at this table now sits.
    pub(crate) fn moving_side(&self) -> Side {
        if self.switched { Side::NorthSouth } else { Side::EastWest }
    }

    /// Says whose a seat is, and who is in it.
    pub(crate) fn assign(&mut self, side: Side, owner: Option<Pair>, occupant: Option<Pair>) {
        self.due[side as usize] = owner.filter(|_| owner != occupant);
        *[&mut self.north_south, &mut self.east_west][side as usize] = occupant;
    }

    /// Fills or empties a seat, which keeps its owner.
    pub(crate) fn put(&mut self, side: Side, occupant: Option<Pair>) {
        self.assign(side, self.owner(side), occupant);
    }

    /// Gives every pair another name, which may depend on its side.
    pub(crate) fn rename(&mut self, rename: impl Fn(Pair, Side) -> Pair) {
        for side in Side::BOTH {
            let renamed = |pair| rename(pair, side);
            self.assign(side, self.owner(side).map(renamed), self.seat(side).map(renamed));
        }
    }

    pub(crate) fn switch(&mut self) {
        std::mem::swap(&mut self.north_south, &mut self.east_west);
        self.due.reverse();
        self.switched ^= true;
    }
}

impl From<Sitting> for Row {
    #[inline]
    fn from(Sitting { round, table, north_south, east_west, boards }: Sitting) -> Self {
        Self::new(round, table, [north_south, east_west], boards.into())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match (self.seats(), self.is_played()) {
            ([Some(ns), Some(ew)], true) => {
                format!("{ns} v {ew}, {}", words::boards(self.played().iter()))
            }
            ([Some(ns), Some(ew)], false) => format!("{ns} v {ew}, no boards"),
            ([Some(alone), None] | [None, Some(alone)], _) => format!("{alone} sits out"),
            ([None, None], _) => "empty".to_owned(),
        };
        f.pad(&format!("round {}, table {}: {what}", self.round, self.table))
    }
}
