use super::field::{Field, Match};

/// The score of every two pairs. Switching changes neither their count nor their total, so the
/// fairest switches are those with the least sum of squares.
#[derive(Clone)]
pub(crate) struct Scores {
    /// The length of a row of either matrix, rounded up to whole vectors.
    pub(crate) width: usize,
    /// By pair and pair. A [`Field`] has none so large that a difference would overflow.
    scores: Vec<i16>,
    /// By set and pair: 1 for North-South, −1 for East-West, 0 for not playing it.
    directions: Vec<i16>,
    /// How often each set is played.
    plays: Vec<i16>,
    pub(crate) count: i64,
    pub(crate) total: i64,
    pub(crate) squares: i64,
}

impl Scores {
    pub(crate) fn new(field: &Field) -> Self {
        let width = field.pairs.next_multiple_of(8);
        let mut directions = vec![0; field.sets * width];
        let mut plays = vec![0; field.sets];
        for &Match { pairs: [ns, ew], set, .. } in &field.matches {
            (directions[set * width + ns], directions[set * width + ew]) = (1, -1);
            plays[set] += 1;
        }
        let mut scores = vec![0; field.pairs * width];
        for &Match { pairs: [ns, ew], set, .. } in &field.matches {
            for (pair, opponent, sign) in [(ns, ew, 1), (ew, ns, -1)] {
                let row = &mut scores[pair * width..][..width];
                row.iter_mut()
                    .zip(&directions[set * width..])
                    .for_each(|(score, other)| *score += sign * other);
                row[opponent] += plays[set];
                row[pair] = 0;
            }
        }
        let sum = |power| scores.iter().map(|&score| i64::from(score).pow(power)).sum::<i64>() / 2;
        let count = (field.pairs * field.pairs.saturating_sub(1) / 2) as i64;
        Self { width, count, total: sum(1), squares: sum(2), scores, directions, plays }
    }

    /// The sum of squares if the total were spread as evenly as can be.
    pub(crate) fn least_squares(&self) -> i64 {
        let (each, over) =
            (self.total.div_euclid(self.count.max(1)), self.total.rem_euclid(self.count.max(1)));
        each * each * self.count + (2 * each + 1) * over
    }

    /// What switching all the matches of one row would add to the sum of squares.
    #[inline]
    pub(crate) fn cost_of_row(&mut self, row: &[Match]) -> i64 {
        if let [only] = row {
            return self.cost(only);
        }
        let before = self.squares;
        self.switch_all(row);
        let cost = self.squares - before;
        self.switch_all(row);
        cost
    }

    pub(crate) fn switch_all(&mut self, matches: &[Match]) {
        matches.iter().for_each(|at| self.switch(at));
    }

    #[inline]
    fn cost(&self, &Match { pairs: [a, b], set, .. }: &Match) -> i64 {
        let directions = &self.directions[set * self.width..][..self.width];
        let [of_a, of_b] = [a, b].map(|pair| &self.scores[pair * self.width..][..self.width]);
        let differences = of_a.iter().zip(of_b).map(|(a, b)| i32::from(a - b));
        let pull: i32 = differences
            .zip(directions)
            .map(|(difference, &direction)| difference * i32::from(direction))
            .sum();
        // Against each of the 2 × (plays − 1) others on this set, both pairs' scores move by ±2, and
        // (s ± 2)² − s² is 4 ± 4s. Their score against each other, which `pull` includes, stays.
        i64::from(
            16 * i32::from(self.plays[set] - 1)
                - 4 * (i32::from(directions[a]) * pull + 2 * i32::from(of_a[b])),
        )
    }

    fn switch(&mut self, at: &Match) {
        self.squares += self.cost(at);
        let (width, [a, b]) = (self.width, at.pairs);
        let directions = &mut self.directions[at.set * width..][..width];
        let sign = std::mem::take(&mut directions[a]);
        directions[b] = 0;
        for (pair, change) in [(a, -2 * sign), (b, 2 * sign)] {
            self.scores[pair * width..][..width]
                .iter_mut()
                .zip(&*directions)
                .for_each(|(score, other)| *score += change * other);
        }
        for (row, other) in self.scores.chunks_exact_mut(width).zip(&*directions) {
            row[a] -= 2 * sign * other;
            row[b] += 2 * sign * other;
        }
        (directions[a], directions[b]) = (-sign, sign);
    }
}
