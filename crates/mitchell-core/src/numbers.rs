use core::fmt;

macro_rules! number {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

number!(
    /// A round, from 1.
    Round
);
number!(
    /// A table, from 1.
    Table
);
number!(
    /// A board, from 1.
    Board
);

/// The consecutive boards that a table plays in a round. They display as `4-6`, or `4` for one.
///
/// ```
/// # use mitchell_core::{Board, Boards};
/// let boards = Boards::new(Board(4), Board(6)).unwrap();
/// assert_eq!((boards.count(), boards.contains(Board(6))), (3, true));
/// assert_eq!(Boards::new(Board(6), Board(4)), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Boards {
    pub(crate) first: Board,
    pub(crate) last: Board,
}

impl Boards {
    /// The boards from `first` to `last`, if those are in order and from 1.
    pub fn new(first: Board, last: Board) -> Option<Self> {
        (Board(1) <= first && first <= last).then_some(Self { first, last })
    }

    /// The lowest.
    #[inline]
    pub const fn first(self) -> Board {
        self.first
    }

    /// The highest.
    #[inline]
    pub const fn last(self) -> Board {
        self.last
    }

    /// How many there are.
    #[inline]
    pub const fn count(self) -> u64 {
        self.last.0 - self.first.0 + 1
    }

    /// Whether `board` is one of them.
    #[inline]
    pub fn contains(self, board: Board) -> bool {
        (self.first..=self.last).contains(&board)
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Board> + Clone {
        (self.first.0..=self.last.0).map(Board)
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}
