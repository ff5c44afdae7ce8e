use crate::shifts::Shifts;
use crate::sittings::Stretch;
use crate::{
    Board, Family, LookupError, Pair, Round, Settings, SettingsError, Side, Sitting, Sittings,
    Table,
};

/// A valid movement, from [`Settings::build`]. It stores no schedule, so its size does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Movement {
    pub(crate) family: Family,
    pub(crate) tables: u64,
    pub(crate) rounds: u64,
    /// At most 2^32, and a set has fewer boards than that, so board numbers fit a `u64`.
    pub(crate) sets: u64,
    pub(crate) boards_per_round: u64,
    pub(crate) skip_after: Option<Round>,
    /// The absent number on each side, or 0. With one winner, it is the same on both.
    pub(crate) absent: [u64; 2],
    pub(crate) ew_offset: Option<u64>,
}

impl Movement {
    /// The complete Mitchell for `tables`, with three boards a round.
    pub fn mitchell(tables: u32) -> Result<Self, SettingsError> {
        Settings::new(tables).build()
    }

    /// Its family.
    pub const fn family(&self) -> Family {
        self.family
    }

    /// How many tables there are.
    pub const fn tables(&self) -> u64 {
        self.tables
    }

    /// How many rounds are played.
    pub const fn rounds(&self) -> u64 {
        self.rounds
    }

    /// How many boards make a set.
    pub const fn boards_per_round(&self) -> u64 {
        self.boards_per_round
    }

    /// The highest board.
    pub const fn last_board(&self) -> Board {
        Board(self.sets * self.boards_per_round)
    }

    /// The round after which East-West skip a table, unless play is over by then.
    pub const fn skip_after(&self) -> Option<Round> {
        self.skip_after
    }

    /// The absent pair of a half table.
    pub fn phantom(&self) -> Option<Pair> {
        Side::BOTH
            .into_iter()
            .zip(self.absent)
            .find(|&(_, number)| number > 0)
            .map(|(side, number)| self.numbered(side, number))
    }

    /// Whether all pairs are numbered as one field.
    pub const fn has_one_winner(&self) -> bool {
        self.ew_offset.is_some()
    }

    /// What is at a table in a round.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Round, Table};
    /// let sitting = Movement::mitchell(8).unwrap().at(Round(5), Table(8))?;
    /// assert_eq!(sitting.to_string(), "round 5, table 8: NS8 v EW3, boards 10-12");
    /// # Ok::<(), mitchell_core::LookupError>(())
    /// ```
    pub fn at(&self, round: Round, table: Table) -> Result<Sitting, LookupError> {
        Ok(self.sitting(self.round_index(round)?, self.table_index(table)?))
    }

    /// Where a pair is in a round.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Round, Table};
    /// let sitting = Movement::mitchell(8).unwrap().find(Round(5), "EW3".parse().unwrap())?;
    /// assert_eq!(sitting.table, Table(8));
    /// # Ok::<(), mitchell_core::LookupError>(())
    /// ```
    pub fn find(&self, round: Round, pair: Pair) -> Result<Sitting, LookupError> {
        Ok(self.follow(self.round_index(round)?, self.start_of(pair)?))
    }

    /// Who plays a board in a round: no table where it rests, several where it is shared.
    ///
    /// ```
    /// # use mitchell_core::{Board, Movement, Round};
    /// let movement = Movement::mitchell(8).unwrap();
    /// let (ns, ew) = movement.who(Round(5), Board(12))?.find_map(|at| at.pairs()).unwrap();
    /// assert_eq!((ns.number, ew.number), (8, 3));
    /// # Ok::<(), mitchell_core::LookupError>(())
    /// ```
    pub fn who(
        self,
        round: Round,
        board: Board,
    ) -> Result<impl Iterator<Item = Sitting> + Clone, LookupError> {
        Ok(self.playing(self.round_index(round)?, self.set_index(board)?, None))
    }

    /// The other tables that play the boards of `table` in a round; in a web, in the same half.
    pub fn sharing(
        self,
        round: Round,
        table: Table,
    ) -> Result<impl Iterator<Item = Table> + Clone, LookupError> {
        let set = self.set_index(self.at(round, table)?.boards.first())?;
        let copy = self.second_half().map(|second| table >= second);
        Ok(self
            .playing(round.0 - 1, set, copy)
            .map(|sitting| sitting.table)
            .filter(move |&other| other != table))
    }

    /// In a web, the lowest of the tables that take the sets in falling order, from boards of their own.
    pub fn second_half(&self) -> Option<Table> {
        (self.family == Family::Web).then(|| Table(Shifts::new(self, 0).split + 1))
    }

    /// Every table of every round, by round and then table.
    #[inline]
    pub fn sittings(self) -> Sittings {
        Sittings::new(self, 0, self.rounds - 1)
    }

    /// Every table of one round.
    pub fn round(self, round: Round) -> Result<Sittings, LookupError> {
        self.round_index(round).map(|round| Sittings::new(self, round, round))
    }

    /// Every round at one table.
    pub fn table(self, table: Table) -> Result<impl Iterator<Item = Sitting> + Clone, LookupError> {
        let table = self.table_index(table)?;
        Ok((0..self.rounds).map(move |round| self.sitting(round, table)))
    }

    /// Every round of one pair.
    pub fn pair(self, pair: Pair) -> Result<impl Iterator<Item = Sitting> + Clone, LookupError> {
        let start = self.start_of(pair)?;
        Ok((0..self.rounds).map(move |round| self.follow(round, start)))
    }

    /// Every play of one board.
    pub fn board(self, board: Board) -> Result<impl Iterator<Item = Sitting> + Clone, LookupError> {
        let set = self.set_index(board)?;
        Ok((0..self.rounds).flat_map(move |round| self.playing(round, set, None)))
    }

    #[inline]
    fn sitting(&self, round: u64, table: u64) -> Sitting {
        Stretch::new(self, round, table).sitting(self)
    }

    /// The pair with `number` among those who sit on `side`.
    #[inline(always)]
    pub(crate) fn numbered(&self, side: Side, number: u64) -> Pair {
        Pair { field: self.ew_offset.is_none().then_some(side), number }
    }

    /// A mover's number. A hesitation's extra mover starts North-South at the last table.
    #[inline(always)]
    pub(crate) fn mover_number(&self, mover: u64) -> u64 {
        if mover < self.tables { mover + 1 + self.ew_offset.unwrap_or(0) } else { mover }
    }

    /// The table that `pair` starts at, and which mover it is if it moves.
    fn start_of(&self, pair: Pair) -> Result<(u64, Option<u64>), LookupError> {
        let start = |side, offset| {
            let table = index(pair.number.checked_sub(offset)?, self.tables)?;
            (self.numbered(side, pair.number) == pair && self.phantom() != Some(pair))
                .then_some(table)
        };
        match (start(Side::NorthSouth, 0), start(Side::EastWest, self.ew_offset.unwrap_or(0))) {
            (Some(table), _) => Ok((table, (self.pivot() == Some(table)).then_some(self.tables))),
            (None, Some(table)) => Ok((table, Some(table))),
            (None, None) => Err(LookupError::Pair(
                pair,
                self.numbered(Side::EastWest, self.mover_number(self.tables - 1)),
            )),
        }
    }

    /// The index of the table where a hesitation's movers sit North-South.
    #[inline]
    pub(crate) fn pivot(&self) -> Option<u64> {
        (self.family == Family::Hesitation).then(|| self.tables - 1)
    }

    fn follow(&self, round: u64, (start, mover): (u64, Option<u64>)) -> Sitting {
        let seat = mover.map_or(start, |mover| Shifts::new(self, round).seat_of(mover));
        self.sitting(round, seat.min(self.tables - 1))
    }

    /// The tables that play `set`: all of them, or only the far or the near ones.
    fn playing(
        self,
        round: u64,
        set: u64,
        only_far: Option<bool>,
    ) -> impl Iterator<Item = Sitting> + Clone {
        let shifts = Shifts::new(&self, round);
        let parts = [false, true].into_iter().zip(shifts.tables_with(set, self.tables));
        parts
            .filter(move |&(is_far, _)| only_far.is_none_or(|wanted| wanted == is_far))
            .flat_map(|(_, tables)| tables)
            .map(move |table| self.sitting(round, table))
            .filter(|sitting| sitting.pairs().is_some())
    }

    fn round_index(&self, round: Round) -> Result<u64, LookupError> {
        index(round.0, self.rounds).ok_or(LookupError::Round(round, Round(self.rounds)))
    }

    fn table_index(&self, table: Table) -> Result<u64, LookupError> {
        index(table.0, self.tables).ok_or(LookupError::Table(table, Table(self.tables)))
    }

    fn set_index(&self, board: Board) -> Result<u64, LookupError> {
        let index = index(board.0, self.last_board().0)
            .ok_or(LookupError::Board(board, self.last_board()))?;
        Ok(index / self.boards_per_round)
    }
}

fn index(number: u64, last: u64) -> Option<u64> {
    number.checked_sub(1).filter(|&index| index < last)
}
