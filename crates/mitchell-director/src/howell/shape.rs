pub(super) const MOST_TABLES: usize = 20;
pub(super) const MOST_PAIRS: usize = 2 * MOST_TABLES;

/// Tables and rounds that a Howell can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub tables: usize,
    pub rounds: usize,
    /// The moving pairs: one for each round, unless they go round twice.
    pub movers: usize,
}

impl Shape {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (2..=MOST_TABLES).flat_map(|tables| {
            let full = 2 * tables - 1;
            let twice = (tables <= 3).then_some(Self { tables, rounds: 2 * full, movers: full });
            (tables + 1..=full)
                .map(move |rounds| Self { tables, rounds, movers: rounds })
                .chain(twice)
        })
    }

    pub fn new(tables: u32, rounds: u32) -> Option<Self> {
        Self::all().find(|shape| (shape.tables as u32, shape.rounds as u32) == (tables, rounds))
    }

    pub fn stationary(self) -> usize {
        2 * self.tables - self.movers
    }

    /// The tables where both pairs move.
    pub fn moving_tables(self) -> usize {
        self.movers - self.tables
    }

    /// How far apart two movers are, the shorter way round.
    pub fn distance(self, a: usize, b: usize) -> usize {
        a.abs_diff(b).min(self.movers - a.abs_diff(b))
    }

    /// Sharing that no search can avoid.
    ///
    /// Round the ring, the sets of all the movers' seats sum to 0. With one moving table and an odd ring,
    /// that sum would make its set the only one that no table has.
    pub fn fewest_shares(self) -> usize {
        usize::from(self.rounds == self.tables + 1 && self.rounds % 2 == 1)
    }
}
