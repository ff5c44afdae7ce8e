use std::fmt;
use std::str::FromStr;

use mitchell_core::{Board, Boards, ParseBoardsError};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Any boards, in a run or not. They display, parse and are stored as `4-6` or `1-2,9-10`.
///
/// ```
/// # use mitchell_director::{BoardSet, mitchell_core::Board};
/// let boards: BoardSet = "9-10,1,2".parse()?;
/// assert_eq!((boards.to_string(), boards.count()), ("1-2,9-10".into(), 4));
/// assert!(boards.contains(Board(9)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct BoardSet(SmallVec<[Boards; 1]>);

impl BoardSet {
    /// No boards.
    pub const fn new() -> Self {
        Self(SmallVec::new_const())
    }

    /// The set with this index from 0, when every set has `size` boards.
    pub(crate) fn regular(index: u64, size: u64) -> Self {
        Boards::new(Board(index * size + 1), Board((index + 1) * size)).into_iter().collect()
    }

    /// Its runs of consecutive boards, in order and with gaps between them.
    pub fn runs(&self) -> &[Boards] {
        &self.0
    }

    /// Each board, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Board> + Clone {
        self.0.iter().flat_map(|run| run.iter())
    }

    /// How many boards there are.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|run| run.count()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest.
    pub fn first(&self) -> Option<Board> {
        self.0.first().map(|run| run.first())
    }

    /// The highest.
    pub fn last(&self) -> Option<Board> {
        self.0.last().map(|run| run.last())
    }

    /// Whether `board` is one of them.
    pub fn contains(&self, board: Board) -> bool {
        self.0.iter().any(|run| run.contains(board))
    }

    /// Whether the two have a board in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: &Boards, b: &Boards| a.first() <= b.last() && b.first() <= a.last();
        self.0.iter().any(|a| other.0.iter().any(|b| meet(a, b)))
    }

    /// The boards of either.
    pub fn with(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    /// Those of its boards that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        let mut kept = SmallVec::new();
        for &run in &self.0 {
            let mut rest = Some(run);
            for cut in &other.0 {
                let Some(run) = rest else { break };
                kept.extend(Boards::new(run.first(), run.last().min(Board(cut.first().0 - 1))));
                let after = cut.last().0.checked_add(1).map(Board);
                rest = after.and_then(|after| Boards::new(run.first().max(after), run.last()));
            }
            kept.extend(rest);
        }
        Self(kept)
    }

    /// The groups of boards that are always together in `uses`, in order. Boards go up to `last`.
    pub(crate) fn always_together<'a>(
        uses: impl IntoIterator<Item = &'a Self>,
        last: Board,
    ) -> Vec<Self> {
        // Each use splits the groups that it touches. Group 0 has the boards that are never used.
        let mut group_of = vec![0; last.0 as usize + 1];
        let mut split_into = vec![0];
        for boards in uses {
            let first_new = split_into.len();
            for board in boards.iter() {
                let group = &mut group_of[board.0 as usize];
                if split_into[*group] < first_new {
                    split_into[*group] = split_into.len();
                    split_into.push(0);
                }
                *group = split_into[*group];
            }
        }
        let mut boards: Vec<_> = group_of.into_iter().zip(0..).filter(|at| at.0 > 0).collect();
        boards.sort_unstable();
        let groups = boards.chunk_by(|a, b| a.0 == b.0);
        let mut groups: Vec<Self> =
            groups.map(|group| group.iter().map(|at| Board(at.1)).collect()).collect();
        groups.sort_unstable();
        groups
    }
}

impl From<Boards> for BoardSet {
    #[inline]
    fn from(run: Boards) -> Self {
        Self(SmallVec::from_buf([run]))
    }
}

impl FromIterator<Boards> for BoardSet {
    fn from_iter<I: IntoIterator<Item = Boards>>(runs: I) -> Self {
        let mut runs: SmallVec<[Boards; 1]> = runs.into_iter().collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joins = next.first().0 - 1 <= kept.last().0;
            if joins && let Some(joined) = Boards::new(kept.first(), kept.last().max(next.last())) {
                *kept = joined;
            }
            joins
        });
        runs.shrink_to_fit();
        Self(runs)
    }
}

/// Board 0, which does not exist, is passed over.
impl FromIterator<Board> for BoardSet {
    fn from_iter<I: IntoIterator<Item = Board>>(boards: I) -> Self {
        // Boards mostly come in order, and then make their runs without being gathered first.
        let mut runs = SmallVec::<[Boards; 1]>::new();
        for board in boards {
            match runs.last_mut().filter(|run| run.last().0.checked_add(1) == Some(board.0)) {
                Some(run) => *run = Boards::new(run.first(), board).unwrap_or(*run),
                None => runs.extend(Boards::new(board, board)),
            }
        }
        runs.into_iter().collect()
    }
}

impl fmt::Display for BoardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Boards::to_string).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for BoardSet {
    type Err = ParseBoardsError;

    fn from_str(text: &str) -> Result<Self, ParseBoardsError> {
        text.split_terminator(',').map(Boards::from_str).collect()
    }
}

impl From<BoardSet> for String {
    fn from(boards: BoardSet) -> Self {
        boards.to_string()
    }
}

impl TryFrom<String> for BoardSet {
    type Error = ParseBoardsError;

    fn try_from(text: String) -> Result<Self, ParseBoardsError> {
        text.parse()
    }
}
