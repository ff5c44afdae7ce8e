use std::collections::BTreeMap;

use mitchell_core::Board;

use crate::Schedule;

pub(super) struct Traveller {
    pub(super) board: Board,
    pub(super) dealer: &'static str,
    pub(super) vulnerable: &'static str,
    /// North-South and East-West, by North-South.
    pub(super) lines: Vec<[u64; 2]>,
}

impl Traveller {
    pub(super) fn all(schedule: &Schedule) -> Vec<Self> {
        let mut lines: BTreeMap<Board, Vec<[u64; 2]>> = BTreeMap::new();
        for play in schedule.plays() {
            play.boards.iter().for_each(|board| {
                lines.entry(board).or_default().push(play.pairs.map(|pair| pair.number))
            });
        }
        let traveller = |(board, mut lines): (Board, Vec<_>)| {
            lines.sort_unstable();
            let index = (board.0 - 1) as usize;
            // The order of vulnerability starts one later in each run of four boards.
            let vulnerable = ["None", "NS", "EW", "Both"][(index + index / 4) % 4];
            Self { board, dealer: ["North", "East", "South", "West"][index % 4], vulnerable, lines }
        };
        lines.into_iter().map(traveller).collect()
    }
}
