use core::iter::FusedIterator;

use crate::itinerary::Place;
use crate::shifts::Shifts;
use crate::sittings::Stretch;
use crate::{
    Board, Family, Itinerary, LookupError, Numbering, Pair, Plays, Round, Seat, Settings,
    SettingsError, Side, Sitting, Sittings, Table, Travels,
};

/// A valid movement, from [`Settings::build`]. It stores no schedule, so its size does not matter.
///
/// ```
/// # use mitchell_core::{Board, Movement, Round};
/// let movement = Movement::mitchell(8)?;
/// assert_eq!((movement.tables(), movement.rounds()), (8, 7));
/// assert_eq!((movement.last_board(), movement.skip_after()), (Board(24), Some(Round(4))));
/// # Ok::<(), mitchell_core::SettingsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Movement {
    pub(crate) family: Family,
    pub(crate) tables: u64,
    pub(crate) rounds: u64,
    /// At most 2^32, and a set has fewer boards than that, so board numbers fit a `u64`.
    pub(crate) sets: u64,
    pub(crate) boards_per_round: u64,
    /// The round after which East-West skip. With no skip it is the last.
    pub(crate) skip_after: u64,
    pub(crate) phantom: Option<Seat>,
    /// The absent number on each side, or 0. With one winner, it is the same on both.
    pub(crate) absent: [u64; 2],
    /// What East-West add to their numbers: 0 with two winners.
    pub(crate) ew_offset: u64,
}

impl Movement {
    /// The complete Mitchell for `tables`, with three boards a round.
    ///
    /// ```
    /// # use mitchell_core::Movement;
    /// assert_eq!(Movement::mitchell(7)?.rounds(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tables` is 0.
    pub const fn mitchell(tables: u32) -> Result<Self, SettingsError> {
        Settings::new(tables).build()
    }

    /// Settings that build this movement again, with the defaults filled in.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Settings};
    /// let movement = Movement::mitchell(9)?;
    /// assert_eq!(movement.settings().build()?, movement);
    /// let shorter = Settings { rounds: Some(8), ..movement.settings() }.build()?;
    /// assert_eq!(shorter.sittings().len(), 72);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn settings(&self) -> Settings {
        Settings {
            tables: self.tables(),
            family: self.family,
            rounds: Some(self.rounds),
            boards_per_round: self.boards_per_round(),
            skip_after: match self.family {
                Family::Mitchell => self.skip_after(),
                _ => None,
            },
            phantom: self.phantom,
            numbering: Some(match self.ew_offset {
                0 => Numbering::TwoWinners,
                offset => Numbering::OneWinner { ew_offset: Some(offset as u32) },
            }),
        }
    }

    /// Its family.
    pub const fn family(&self) -> Family {
        self.family
    }

    /// How many tables there are.
    pub const fn tables(&self) -> u32 {
        self.tables as u32
    }

    /// How many rounds are played.
    pub const fn rounds(&self) -> u64 {
        self.rounds
    }

    /// How many boards make a set.
    pub const fn boards_per_round(&self) -> u32 {
        self.boards_per_round as u32
    }

    /// How many sets of boards are in play. Copies of a set count once.
    pub const fn sets(&self) -> u64 {
        self.sets
    }

    /// The highest board.
    #[inline]
    pub const fn last_board(&self) -> Board {
        Board(self.sets * self.boards_per_round)
    }

    /// The round after which East-West skip a table, unless play is over by then.
    pub const fn skip_after(&self) -> Option<Round> {
        if self.skip_after < self.rounds { Some(Round(self.skip_after)) } else { None }
    }

    /// The absent pair of a half table.
    ///
    /// ```
    /// # use mitchell_core::Settings;
    /// let movement = Settings { phantom: Some("EW9".parse()?), ..Settings::new(9) }.build()?;
    /// assert_eq!(movement.phantom(), Some("EW9".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn phantom(&self) -> Option<Pair> {
        self.phantom.map(|Seat { side, .. }| self.numbered(side, self.absent[side as usize]))
    }

    /// Whether all pairs are numbered as one field.
    pub const fn has_one_winner(&self) -> bool {
        self.ew_offset > 0
    }

    /// In a hesitation, the table where the moving pairs sit first East-West and then North-South.
    ///
    /// ```
    /// # use mitchell_core::{Family, Settings, Table};
    /// let movement = Settings { family: Family::Hesitation, ..Settings::new(7) }.build()?;
    /// assert_eq!(movement.pivot(), Some(Table(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pivot(&self) -> Option<Table> {
        self.pivot_index().map(|index| Table(index + 1))
    }

    /// The relay stands of a share-relay or hesitation: the table that each comes after, and how many
    /// sets rest on it. Boards pass through a stand on their way down to that table.
    ///
    /// ```
    /// # use mitchell_core::{Family, Settings, Table};
    /// let movement = Settings { family: Family::ShareRelay, ..Settings::new(8) }.build()?;
    /// assert!(movement.relays().eq([(Table(4), 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn relays(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Table, u64)> + ExactSizeIterator + FusedIterator + Clone + use<>
    {
        Shifts::relay(self).map(|(after, sets)| (Table(after), sets)).into_iter()
    }

    /// What is at a table in a round.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Round, Table};
    /// let sitting = Movement::mitchell(8).unwrap().at(Round(5), Table(8))?;
    /// assert_eq!(sitting.to_string(), "round 5, table 8: NS8 v EW3, boards 10-12");
    /// # Ok::<(), mitchell_core::LookupError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such round or table.
    #[inline]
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
    ///
    /// # Errors
    ///
    /// If the movement has no such round or pair, or the pair is the phantom.
    #[inline]
    pub fn find(&self, round: Round, pair: Pair) -> Result<Sitting, LookupError> {
        let round = self.round_index(round)?;
        Ok(self.sitting(round, self.table_of(round, self.place_of(pair)?)))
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
    ///
    /// # Errors
    ///
    /// If the movement has no such round or board.
    #[inline(always)]
    pub fn who(self, round: Round, board: Board) -> Result<Plays, LookupError> {
        Ok(Plays::new(self, self.round_index(round)?, self.set_index(board)?))
    }

    /// The other tables that play the boards of `table` in a round; in a web, in the same half.
    ///
    /// ```
    /// # use mitchell_core::{Family, Round, Settings, Table};
    /// let movement = Settings { family: Family::ShareRelay, ..Settings::new(8) }.build()?;
    /// assert!(movement.sharing(Round(3), Table(1))?.eq([Table(8)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such round or table.
    pub fn sharing(
        self,
        round: Round,
        table: Table,
    ) -> Result<impl DoubleEndedIterator<Item = Table> + FusedIterator + Clone, LookupError> {
        let mut plays = self.who(round, self.at(round, table)?.boards.first())?;
        if self.family == Family::Web {
            plays = plays.beside(table.0 - 1);
        }
        Ok(plays.map(|sitting| sitting.table).filter(move |&other| other != table))
    }

    /// In a web, the lowest of the tables that take the sets in falling order, from boards of their own.
    ///
    /// ```
    /// # use mitchell_core::{Family, Settings, Table};
    /// let web = Settings { family: Family::Web, rounds: Some(13), ..Settings::new(18) }.build()?;
    /// assert_eq!(web.second_half(), Some(Table(10)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn second_half(&self) -> Option<Table> {
        (self.family == Family::Web).then(|| Table(Shifts::new(self, 0).split + 1))
    }

    /// Every table of every round, by round and then table.
    ///
    /// ```
    /// # use mitchell_core::Movement;
    /// let last = Movement::mitchell(1001)?.sittings().next_back().unwrap();
    /// assert_eq!(last.to_string(), "round 1001, table 1001: NS1001 v EW1, boards 2998-3000");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn sittings(self) -> Sittings {
        Sittings::new(self, 0..self.rounds)
    }

    /// Every table of one round.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Round};
    /// let visitors = Movement::mitchell(5)?.round(Round(2))?.filter_map(|at| at.east_west);
    /// assert!(visitors.map(|pair| pair.number).eq([5, 1, 2, 3, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such round.
    pub fn round(self, round: Round) -> Result<Sittings, LookupError> {
        self.round_index(round).map(|round| Sittings::new(self, round..round + 1))
    }

    /// Every round at one table.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Table};
    /// let card = Movement::mitchell(3)?.table(Table(2))?;
    /// assert!(card.map(|at| at.boards.to_string()).eq(["4-6", "7-9", "1-3"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such table.
    pub fn table(self, table: Table) -> Result<Itinerary, LookupError> {
        Ok(Itinerary::new(self, Place::Table(self.table_index(table)?)))
    }

    /// Every round of one pair.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Table};
    /// let mut route = Movement::mitchell(3_000_001)?.pair("EW3".parse()?)?;
    /// assert_eq!(route.nth(2_000_000).unwrap().table, Table(2_000_003));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such pair, or it is the phantom.
    pub fn pair(self, pair: Pair) -> Result<Itinerary, LookupError> {
        Ok(Itinerary::new(self, self.place_of(pair)?))
    }

    /// Every play of one board.
    ///
    /// ```
    /// # use mitchell_core::{Board, Movement};
    /// let traveller = Movement::mitchell(5)?.board(Board(7))?;
    /// assert!(traveller.map(|at| at.table.0).eq([3, 2, 1, 5, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the movement has no such board.
    pub fn board(self, board: Board) -> Result<Travels, LookupError> {
        Ok(Travels::new(self, self.set_index(board)?))
    }
}

/// The look-ups by index, where everything counts from 0.
impl Movement {
    #[inline]
    pub(crate) fn sitting(&self, round: u64, table: u64) -> Sitting {
        Stretch::new(self, round, table).sitting(self)
    }

    /// The pair with `number` among those who sit on `side`.
    #[inline(always)]
    pub(crate) fn numbered(&self, side: Side, number: u64) -> Pair {
        Pair { field: (self.ew_offset == 0).then_some(side), number }
    }

    /// A mover's number. A hesitation's extra mover starts North-South at the last table.
    #[inline(always)]
    pub(crate) fn mover_number(&self, mover: u64) -> u64 {
        if mover < self.tables { mover + 1 + self.ew_offset } else { mover }
    }

    #[inline(always)]
    pub(crate) fn pivot_index(&self) -> Option<u64> {
        (self.family == Family::Hesitation).then(|| self.tables - 1)
    }

    #[inline]
    pub(crate) fn table_of(&self, round: u64, place: Place) -> u64 {
        match place {
            Place::Table(table) => table,
            Place::Mover(mover) => Shifts::new(self, round).seat_of(mover).min(self.tables - 1),
        }
    }

    /// Where the phantom is.
    pub(crate) fn idle_table(&self, round: u64) -> Option<u64> {
        self.phantom.map(|seat| self.table_of(round, self.starting_at(seat.side, seat.table.0 - 1)))
    }

    pub(crate) fn plays_each_set_once_a_round(&self) -> bool {
        matches!(self.family, Family::Mitchell | Family::DoubleWeave) && self.phantom.is_none()
    }

    fn starting_at(&self, side: Side, table: u64) -> Place {
        match side {
            Side::NorthSouth if self.pivot_index() == Some(table) => Place::Mover(self.tables),
            Side::NorthSouth => Place::Table(table),
            Side::EastWest => Place::Mover(table),
        }
    }

    fn place_of(&self, pair: Pair) -> Result<Place, LookupError> {
        let start = |side, offset| {
            let table = index(pair.number.checked_sub(offset)?, self.tables)?;
            (self.numbered(side, pair.number) == pair && self.phantom() != Some(pair))
                .then(|| self.starting_at(side, table))
        };
        let last = self.numbered(Side::EastWest, self.mover_number(self.tables - 1));
        start(Side::NorthSouth, 0)
            .or_else(|| start(Side::EastWest, self.ew_offset))
            .ok_or(LookupError::Pair(pair, last))
    }

    #[inline]
    fn round_index(&self, round: Round) -> Result<u64, LookupError> {
        index(round.0, self.rounds).ok_or(LookupError::Round(round, Round(self.rounds)))
    }

    #[inline]
    fn table_index(&self, table: Table) -> Result<u64, LookupError> {
        index(table.0, self.tables).ok_or(LookupError::Table(table, Table(self.tables)))
    }

    #[inline]
    fn set_index(&self, board: Board) -> Result<u64, LookupError> {
        let index = index(board.0, self.last_board().0)
            .ok_or(LookupError::Board(board, self.last_board()))?;
        Ok(index / self.boards_per_round)
    }
}

#[inline]
fn index(number: u64, last: u64) -> Option<u64> {
    Some(number.wrapping_sub(1)).filter(|&index| index < last)
}
