//! Which tables use which physical copy of the boards.

use super::draft::Draft;
use super::row::Row;

/// How many tables one copy serves in a round, unless the movement itself puts more on it.
pub(crate) const TABLES_PER_COPY: u64 = 2;

/// Whether two tables of one round need the same boards.
fn clash(a: &Row, b: &Row) -> bool {
    a.table != b.table && a.boards.overlaps(&b.boards) && a.is_played() && b.is_played()
}

/// Whether two tables of one round pass boards between them.
pub(crate) fn share(a: &Row, b: &Row) -> bool {
    a.copy == b.copy && clash(a, b)
}

impl Draft {
    /// Divides the room into runs of tables with a copy each, using up to `copies` to spare sharing.
    /// A present layout that does as well stays.
    pub(crate) fn lay_out(&mut self, copies: u32) {
        self.conduct.copies = copies;
        let tables = self.tables;
        let in_use = self.grid.iter().map(|row| row.copy + 1).max().unwrap_or(1);
        if copies == 1 && in_use == 1 {
            return;
        }

        let costs = self.run_costs();
        // For each count of leading tables, the least cost and the end of each run.
        let mut best: Vec<(u32, Vec<usize>)> =
            (0..=tables).map(|end| (costs[0][end], vec![end])).collect();
        for _ in 1..tables.min(copies as usize) {
            for end in (1..=tables).rev() {
                // Of equal cuts the latest stands, so that the first runs have every set in play.
                for start in (1..end).rev() {
                    let cost = best[start].0 + costs[start][end];
                    if cost < best[end].0 {
                        best[end] = (cost, [&best[start].1[..], &[end]].concat());
                    }
                }
            }
        }

        let runs = self.grid[..tables].chunk_by(|a, b| a.copy == b.copy);
        let present = runs
            .map(|run| costs[run[0].table.0 as usize - 1][run.len() + run[0].table.0 as usize - 1]);
        let (cost, ends) = &best[tables];
        if in_use > copies || *cost < present.sum() {
            for row in &mut self.grid {
                row.copy = ends.partition_point(|&end| end < row.table.0 as usize) as u32;
            }
        }
    }

    /// Gives each of these rows, whose boards have changed, the copy that is in least demand: of equals,
    /// its own. They are places in the grid, in order.
    pub(crate) fn lend_copies(&mut self, rows: &[usize]) {
        for (done, &at) in rows.iter().enumerate() {
            let (row, first) = (&self.grid[at], at - at % self.tables);
            let settled =
                (first..first + self.tables).filter(|at| rows[done..].binary_search(at).is_err());
            let users: Vec<_> =
                settled.map(|at| &self.grid[at]).filter(|other| clash(row, other)).collect();
            let demand = |copy| users.iter().filter(|other| other.copy == copy).count();
            let copies = (0..self.conduct.copies).take(self.tables);
            self.grid[at].copy =
                copies.min_by_key(|&copy| (demand(copy), copy != row.copy)).unwrap_or(0);
        }
    }

    /// By start and end, the bother of giving one copy to a run of tables.
    fn run_costs(&self) -> Vec<Vec<u32>> {
        let bother = |a: usize, b: usize| {
            let rounds = self.grid.chunks(self.tables).map(|rows| (&rows[a], &rows[b]));
            let both_play = rounds.filter(|(a, b)| a.is_played() && b.is_played());
            match both_play.clone().filter(|(a, b)| clash(a, b)).count() {
                0 => 0,
                always if always == both_play.count() => 1,
                // A partner that changes has to be looked up, and fetched from.
                _ => 3,
            }
        };
        let mut costs = vec![vec![0; self.tables + 1]; self.tables + 1];
        for last in 0..self.tables {
            let mut with_last = 0;
            for start in (0..last).rev() {
                with_last += bother(start, last);
                costs[start][last + 1] = costs[start][last] + with_last;
            }
        }
        costs
    }
}
