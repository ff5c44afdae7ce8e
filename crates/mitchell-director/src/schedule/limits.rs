/// The most tables in a [`Schedule`](crate::Schedule).
pub const MAX_TABLES: u64 = 100;
/// The most rounds in a [`Schedule`](crate::Schedule).
pub const MAX_ROUNDS: u64 = 100;
/// The most boards that a table plays in a round of a [`Schedule`](crate::Schedule).
pub const MAX_BOARDS_PER_ROUND: u64 = 36;
/// Every seat, a rover, and a few who come late.
pub(crate) const MAX_PAIRS: u64 = 2 * MAX_TABLES + 8;
/// The boards of the largest hesitation.
pub(crate) const MAX_BOARD: u64 = (MAX_TABLES + 1) * MAX_BOARDS_PER_ROUND;
/// Leaves room to add any East-West offset.
pub(crate) const MAX_PAIR_NUMBER: u64 = u64::MAX / 4;

/// Something of which a [`Schedule`](crate::Schedule) holds only so much.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`MAX_TABLES`].
    Tables,
    /// [`MAX_ROUNDS`].
    Rounds,
    /// [`MAX_BOARDS_PER_ROUND`].
    BoardsPerRound,
    /// The highest board, 3,636.
    Boards,
    /// The pairs, 208.
    Pairs,
    /// How often a balance may compare two pairs, 16,000.
    Comparisons,
}

/// A movement is past one of the limits of a [`Schedule`](crate::Schedule).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{found} {} is past the limit of {}", limit.unit(), limit.most())]
#[non_exhaustive]
pub struct TooLarge {
    /// Which limit.
    pub limit: Limit,
    /// How much the movement has.
    pub found: u64,
}

impl Limit {
    /// The most that is allowed.
    pub const fn most(self) -> u64 {
        match self {
            Self::Tables => MAX_TABLES,
            Self::Rounds => MAX_ROUNDS,
            Self::BoardsPerRound => MAX_BOARDS_PER_ROUND,
            Self::Boards => MAX_BOARD,
            Self::Pairs => MAX_PAIRS,
            Self::Comparisons => 16_000,
        }
    }

    const fn unit(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Rounds => "rounds",
            Self::BoardsPerRound => "boards a round",
            Self::Boards => "boards",
            Self::Pairs => "pairs",
            Self::Comparisons => "comparisons of two pairs",
        }
    }

    pub(crate) fn check(self, found: u64) -> Result<(), TooLarge> {
        if found <= self.most() { Ok(()) } else { Err(TooLarge { limit: self, found }) }
    }
}
