use mitchell_core::{Boards, Pair, Round, Side, Sitting, Table};

/// One table in one round, or a pair that sits out away from the tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// When.
    pub round: Round,
    /// Where, unless the pair is away.
    pub table: Option<Table>,
    /// Who sits North-South.
    pub north_south: Option<Pair>,
    /// Who sits East-West.
    pub east_west: Option<Pair>,
    /// The boards at the table. They may be known even where nobody plays them.
    pub boards: Option<Boards>,
    /// Whether the pairs have been arrow-switched. For a file, it is known only where all moving
    /// pairs go up the tables.
    pub switched: bool,
}

/// Two pairs playing a set of boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    /// When.
    pub round: Round,
    /// Where.
    pub table: Table,
    /// North-South and East-West.
    pub pairs: [Pair; 2],
    /// What they play.
    pub boards: Boards,
}

/// Two pairs who meet, whichever way they sit.
pub(crate) fn opponents([a, b]: [Pair; 2]) -> [Pair; 2] {
    [a.min(b), a.max(b)]
}

impl Row {
    pub(crate) fn empty(round: Round, table: Option<Table>) -> Self {
        Self { round, table, north_south: None, east_west: None, boards: None, switched: false }
    }

    /// What is played, unless it is a sit-out.
    #[inline]
    pub fn play(&self) -> Option<Play> {
        Some(Play {
            round: self.round,
            table: self.table?,
            pairs: [self.north_south?, self.east_west?],
            boards: self.boards?,
        })
    }

    /// Whoever is there.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        self.north_south.into_iter().chain(self.east_west)
    }

    pub(crate) fn seat(&self, side: Side) -> Option<Pair> {
        [self.north_south, self.east_west][side as usize]
    }

    pub(crate) fn seat_mut(&mut self, side: Side) -> &mut Option<Pair> {
        match side {
            Side::NorthSouth => &mut self.north_south,
            Side::EastWest => &mut self.east_west,
        }
    }

    pub(crate) fn side_of(&self, pair: Pair) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seat(side) == Some(pair))
    }

    pub(crate) fn switch(&mut self) {
        (self.north_south, self.east_west, self.switched) =
            (self.east_west, self.north_south, !self.switched);
    }
}

impl From<Sitting> for Row {
    #[inline]
    fn from(Sitting { round, table, north_south, east_west, boards }: Sitting) -> Self {
        Self {
            round,
            table: Some(table),
            north_south,
            east_west,
            boards: Some(boards),
            switched: false,
        }
    }
}
