use core::fmt;
use core::ops::Range;
use core::str::FromStr;

use crate::Board;
use crate::indexed::indexed_iterator;
use crate::text::pad;

/// The consecutive boards that a table plays in a round. They display and parse as `4-6`, or `4`
/// for one.
///
/// ```
/// # use mitchell_core::{Board, Boards};
/// let boards = Boards::new(Board(4), Board(6)).unwrap();
/// assert_eq!((boards.count(), boards.contains(Board(6))), (3, true));
/// assert_eq!("4-6".parse(), Ok(boards));
/// assert!(boards.into_iter().eq([Board(4), Board(5), Board(6)]));
/// assert_eq!(Boards::new(Board(6), Board(4)), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Boards {
    pub(crate) first: Board,
    pub(crate) last: Board,
}

/// The boards of a [`Boards`], in order.
#[derive(Debug, Clone)]
pub struct BoardsIter {
    indices: Range<u64>,
}

/// The error of text that is no [`Boards`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected a board or a rising range of boards, from 1, such as 4 or 4-6")]
#[non_exhaustive]
pub struct ParseBoardsError;

impl Boards {
    /// The boards from `first` to `last`, if those are in order and from 1.
    pub const fn new(first: Board, last: Board) -> Option<Self> {
        if 1 <= first.0 && first.0 <= last.0 { Some(Self { first, last }) } else { None }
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
    pub const fn contains(self, board: Board) -> bool {
        self.first.0 <= board.0 && board.0 <= self.last.0
    }

    /// Each of them, in order.
    #[inline]
    pub const fn iter(self) -> BoardsIter {
        BoardsIter { indices: self.first.0 - 1..self.last.0 }
    }
}

impl IntoIterator for Boards {
    type Item = Board;
    type IntoIter = BoardsIter;

    #[inline]
    fn into_iter(self) -> BoardsIter {
        self.iter()
    }
}

impl BoardsIter {
    #[inline]
    fn item(&self, index: u64) -> Board {
        Board(index + 1)
    }
}

indexed_iterator!(BoardsIter, Board);

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last {
            pad(f, format_args!("{first}"))
        } else {
            pad(f, format_args!("{first}-{last}"))
        }
    }
}

impl FromStr for Boards {
    type Err = ParseBoardsError;

    fn from_str(text: &str) -> Result<Self, ParseBoardsError> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let board = |text: &str| text.trim().parse().map(Board).map_err(|_| ParseBoardsError);
        Self::new(board(first)?, board(last)?).ok_or(ParseBoardsError)
    }
}
