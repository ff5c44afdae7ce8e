//! Moving pairs who all go up a table each round, or skip one.

use mitchell_core::Round;

use super::draft::Draft;

impl Draft {
    /// Seats the moving pairs as if they skipped after these rounds, in place of the present ones.
    /// Nothing changes where they are no procession.
    pub(crate) fn set_skips(&mut self, mut skips: Vec<Round>) {
        skips.retain(|skip| skip.0 < self.rounds());
        skips.sort_unstable();
        skips.dedup();
        let Some(old) = self.conduct.skips.take() else { return };
        for rows in self.each_round_mut() {
            let made = |skips: &[Round]| {
                skips.iter().filter(|&&skip| skip < rows[0].round).count() % rows.len()
            };
            let further = (rows.len() + made(&skips) - made(&old)) % rows.len();
            let mut movers: Vec<_> = (rows.iter())
                .map(|row| (row.owner(row.moving_side()), row.seat(row.moving_side())))
                .collect();
            movers.rotate_right(further);
            for (row, (owner, occupant)) in rows.iter_mut().zip(movers) {
                row.assign(row.moving_side(), owner, occupant);
            }
        }
        self.conduct.skips = Some(skips);
    }
}
