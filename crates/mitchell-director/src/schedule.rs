//! A movement written out in full: its rows, and how it is run.

pub(crate) mod board_set;
pub(crate) mod conduct;
pub(crate) mod copies;
pub(crate) mod draft;
mod infer;
pub(crate) mod limits;
mod procession;
pub(crate) mod row;

use std::num::NonZeroU32;

use mitchell_core::{Board, LookupError, Pair, Round, Table};

use self::board_set::BoardSet;
use self::conduct::{Conduct, Winners};
use self::draft::{Draft, ScheduleError};
use self::row::Row;

/// A movement written out in full, with how it is run and how many of its rounds are over.
///
/// It comes from a [`Setup`](crate::Setup), a [`Format`](crate::formats::Format), a
/// [`Repair`](crate::Repair) or [`Schedule::from_rows`]. With `serde` it is stored as
/// [`Format::Json`](crate::formats::Format::Json) writes it.
///
/// ```
/// # use mitchell_director::{Schedule, mitchell_core::Movement};
/// let schedule = Schedule::try_from(Movement::mitchell(7)?)?;
/// assert_eq!((schedule.pairs().len(), schedule.plays().count()), (14, 49));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Schedule {
    draft: Draft,
    /// In order.
    pairs: Vec<Pair>,
    /// For each board up to the last, the index of its set.
    set_of: Vec<Option<u16>>,
}

impl Schedule {
    /// A schedule of these rows, in any order, whose conduct is worked out from them: who stays
    /// seated, the switches, skips, relays and sets, a phantom and a rover.
    ///
    /// Rows for one round, table and pairs add up. Only the pairs' numbers count, and `winners` says
    /// whether each direction has its own. With `None` it does if no pair changes direction, or if at
    /// least half of the first round's North-South numbers are also among its East-West numbers. The
    /// `copies` of the boards go to runs of neighbouring tables, so as to spare sharing.
    ///
    /// ```
    /// # use std::num::NonZeroU32;
    /// # use mitchell_director::{Row, Schedule, Winners, mitchell_core::Movement};
    /// let rows = Movement::mitchell(8)?.sittings().map(Row::from);
    /// let schedule = Schedule::from_rows("Tuesday", rows, Some(Winners::Two), NonZeroU32::MIN)?;
    /// assert_eq!((schedule.skips()[0].0, schedule.stationary().count()), (4, 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a row is wrong, two contradict each other, none has two pairs, or they are past a limit.
    /// A replay is no error here: [`check`](crate::check) finds those.
    pub fn from_rows(
        name: &str,
        rows: impl IntoIterator<Item = Row>,
        winners: Option<Winners>,
        copies: NonZeroU32,
    ) -> Result<Self, ScheduleError> {
        let mut draft = Draft::gather(name, rows, (0, 0))?;
        infer::conduct(&mut draft, winners)?;
        draft.lay_out(copies.get());
        draft.finish()
    }

    /// Its name in a file, or its tables and family.
    pub fn name(&self) -> &str {
        &self.draft.name
    }

    /// How many tables there are.
    pub fn tables(&self) -> u32 {
        self.draft.tables as u32
    }

    /// How many rounds there are.
    pub fn rounds(&self) -> u64 {
        self.draft.rounds()
    }

    /// How many of them are over: 0, unless it comes from a [`Repair`](crate::Repair).
    pub fn rounds_over(&self) -> u64 {
        self.conduct().progress.rounds_over
    }

    /// The boards that travel together, in order.
    pub fn sets(&self) -> &[BoardSet] {
        &self.conduct().sets
    }

    /// How many boards a table has in a round, if the cards give every table as many.
    pub fn boards_per_round(&self) -> Option<u32> {
        let sizes = self.first_cards().map(|row| row.boards.count() as u32);
        let mut sizes = sizes.filter(|&size| size > 0);
        sizes.next().filter(|&first| sizes.all(|size| size == first))
    }

    /// The highest board.
    pub fn last_board(&self) -> Board {
        Board(self.set_of.len() as u64 - 1)
    }

    /// How many physical copies of each board there are.
    pub fn copies(&self) -> u32 {
        self.conduct().copies
    }

    /// Every pair that is present for any of the evening, in order.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// How many rankings it gives.
    pub fn winners(&self) -> Winners {
        self.conduct().winners
    }

    /// Whether all pairs are numbered as one field.
    pub fn has_one_winner(&self) -> bool {
        self.winners() == Winners::One
    }

    /// The pairs that play at one table only, and their tables.
    pub fn stationary(&self) -> impl DoubleEndedIterator<Item = (Pair, Table)> + Clone {
        let hosts = self.conduct().hosts.iter().enumerate();
        let hosts = hosts.filter_map(|(index, &host)| Some((host?, Table(index as u64 + 1))));
        hosts.filter(|(host, _)| self.pairs.binary_search(host).is_ok())
    }

    /// The rounds after which the moving pairs skip a table.
    pub fn skips(&self) -> &[Round] {
        self.conduct().skips.as_deref().unwrap_or_default()
    }

    /// The pairs that the movement has room for, but that never came.
    pub fn phantoms(&self) -> &[Pair] {
        &self.conduct().phantoms
    }

    /// The pairs that have no seats of their own, and displace others.
    pub fn rovers(&self) -> &[Pair] {
        &self.conduct().rovers
    }

    /// Every table with anyone at it, by round and then table.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.grid().iter().filter(|row| row.is_occupied())
    }

    /// The rows in which boards are played.
    pub fn plays(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.grid().iter().filter(|row| row.is_played())
    }

    /// What is at a table in a round.
    ///
    /// ```
    /// # use mitchell_director::{Schedule, mitchell_core::{Movement, Round, Table}};
    /// let schedule = Schedule::try_from(Movement::mitchell(8)?)?;
    /// let row = schedule.at(Round(5), Table(8))?;
    /// assert_eq!(row.to_string(), "round 5, table 8: NS8 v EW3, boards 10-12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such round or table.
    pub fn at(&self, round: Round, table: Table) -> Result<&Row, LookupError> {
        Ok(&self.grid()[self.index(round, table)?])
    }

    /// Where a pair is in a round: `None` if it is at no table.
    ///
    /// ```
    /// # use mitchell_director::{Schedule, mitchell_core::{Movement, Round, Table}};
    /// let schedule = Schedule::try_from(Movement::mitchell(8)?)?;
    /// let row = schedule.find(Round(5), "EW3".parse()?)?;
    /// assert_eq!(row.map(|row| row.table), Some(Table(8)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such round or pair.
    pub fn find(&self, round: Round, pair: Pair) -> Result<Option<&Row>, LookupError> {
        self.index(round, Table(1))?;
        let pair = self.identify(pair)?;
        Ok(self.round(round).iter().find(|row| row.side_of(pair).is_some()))
    }

    /// Who plays a board in a round: no table where it rests, several where it is shared.
    ///
    /// ```
    /// # use mitchell_director::{Schedule, mitchell_core::{Board, Movement, Round}};
    /// let schedule = Schedule::try_from(Movement::mitchell(8)?)?;
    /// let [ns, ew] = schedule.who(Round(5), Board(12))?.find_map(|row| row.opponents()).unwrap();
    /// assert_eq!((ns.number, ew.number), (8, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such round or board.
    pub fn who(
        &self,
        round: Round,
        board: Board,
    ) -> Result<impl DoubleEndedIterator<Item = &Row> + Clone, LookupError> {
        self.index(round, Table(1))?;
        self.check_board(board)?;
        Ok(self.round(round).iter().filter(move |row| row.played().contains(board)))
    }

    /// The other tables that play a row's boards in its round, from the same copy.
    ///
    /// ```
    /// # use mitchell_director::{Family, Setup, mitchell_core::{Round, Table}};
    /// let schedule = Setup::of(Family::ShareRelay, 8).schedule()?;
    /// assert!(schedule.sharing(schedule.at(Round(1), Table(1))?).eq([Table(8)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sharing(&self, row: &Row) -> impl DoubleEndedIterator<Item = Table> + Clone {
        let others = self.round(row.round).iter().filter(|other| copies::share(row, other));
        others.map(|other| other.table)
    }

    /// The pairs that are in the room in a round, but at no table.
    pub fn away(&self, round: Round) -> impl DoubleEndedIterator<Item = Pair> + Clone {
        let mut seated: Vec<_> = self.round(round).iter().flat_map(Row::pairs).collect();
        seated.sort_unstable();
        self.pairs.iter().copied().filter(move |&pair| {
            !seated.is_empty()
                && seated.binary_search(&pair).is_err()
                && self.conduct().is_in_the_room(pair, round)
        })
    }

    pub(crate) fn conduct(&self) -> &Conduct {
        &self.draft.conduct
    }

    /// A copy to edit, which [`Draft::finish`] makes a schedule again.
    pub(crate) fn to_draft(&self) -> Draft {
        self.draft.clone()
    }

    /// Every table of every round, by round and then table.
    pub(crate) fn grid(&self) -> &[Row] {
        &self.draft.grid
    }

    /// The grid as it was before any amendment.
    pub(crate) fn first_cards(&self) -> impl Iterator<Item = &Row> + Clone {
        self.grid().iter().map(|row| self.replaced(row).unwrap_or(row))
    }

    /// What the first cards had in place of a row, if it has ever been amended.
    pub(crate) fn replaced(&self, row: &Row) -> Option<&Row> {
        let replaced = &self.conduct().progress.replaced;
        let at = replaced.binary_search_by_key(&(row.round, row.table), |at| (at.round, at.table));
        at.ok().map(|at| &replaced[at])
    }

    pub(crate) fn each_round(&self) -> std::slice::Chunks<'_, Row> {
        self.grid().chunks(self.draft.tables)
    }

    /// The rows of a round; none if there is no such round.
    pub(crate) fn round(&self, round: Round) -> &[Row] {
        self.index(round, Table(1)).map_or(&[], |first| &self.grid()[first..][..self.draft.tables])
    }

    /// The first round that has rows: not round 1, where a file has only the rest of an evening.
    pub(crate) fn opening(&self) -> &[Row] {
        self.round(self.rows().next().map_or(Round(1), |row| row.round))
    }

    /// The rounds that have no rows.
    pub(crate) fn missing_rounds(&self) -> impl Iterator<Item = Round> {
        let empty = self.each_round().filter(|rows| rows.iter().flat_map(Row::owners).count() == 0);
        empty.map(|rows| rows[0].round)
    }

    pub(crate) fn is_over(&self, round: Round) -> bool {
        round.0 <= self.rounds_over()
    }

    /// The pair that stays at a table, present or not.
    pub(crate) fn host(&self, table: Table) -> Option<Pair> {
        self.conduct().hosts[table.0 as usize - 1]
    }

    /// Where a round and table are in the grid.
    pub(crate) fn index(&self, round: Round, table: Table) -> Result<usize, LookupError> {
        self.draft.index(round, table)
    }

    pub(crate) fn check_board(&self, board: Board) -> Result<(), LookupError> {
        let last = self.last_board();
        (Board(1)..=last).contains(&board).then_some(()).ok_or(LookupError::Board(board, last))
    }

    /// The index in [`Self::sets`] of each set that has any of these boards, in order.
    pub(crate) fn sets_of(&self, boards: &BoardSet) -> Vec<usize> {
        let sets = boards.iter().filter_map(|board| *self.set_of.get(board.0 as usize)?);
        let mut sets: Vec<_> = sets.map(usize::from).collect();
        sets.sort_unstable();
        sets.dedup();
        sets
    }

    /// The place in [`Self::pairs`] of a pair that is there.
    pub(crate) fn pair_index(&self, pair: Pair) -> usize {
        self.pairs.partition_point(|&other| other < pair)
    }

    /// The pair that someone means. A number will do where only one pair has it, and with one winner
    /// a direction may be added if the pair starts in it, unless that also names another pair's seat.
    pub(crate) fn identify(&self, meant: Pair) -> Result<Pair, LookupError> {
        let seated = self.opening().iter().find(|row| row.table.0 == meant.number);
        let starts = |pair| {
            let side = self.rows().find_map(|row| row.side_of(pair))?;
            seated.and_then(|row| row.owner(side)).is_none_or(|owner| owner == pair).then_some(side)
        };
        let mut fitting = self.pairs.iter().chain(self.phantoms()).filter(|pair| {
            pair.number == meant.number
                && (meant.field.is_none() || meant.field == pair.field.or_else(|| starts(**pair)))
        });
        match (fitting.next(), fitting.next()) {
            (Some(&pair), None) if self.pairs.contains(&pair) => Ok(pair),
            _ => Err(LookupError::Pair(meant, self.pairs.last().copied().unwrap_or(meant))),
        }
    }
}
