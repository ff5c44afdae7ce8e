/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value and its 95% confidence interval.
///
/// ```
/// let change = race_analysis::Estimate { value: -0.05, low: -0.16, high: 0.06 };
/// assert!(change.covers(0.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower end; −∞ for a mean of one game.
    pub low: f64,
    /// The interval's upper end; ∞ for a mean of one game.
    pub high: f64,
}

impl Estimate {
    /// Whether `value` lies in the interval. A difference that covers 0 is within noise.
    pub fn covers(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Wilson's interval, which stays sound for few trials and rare successes.
    pub(crate) fn share(successes: u64, trials: u64) -> Self {
        let (value, n) = (successes as f64 / trials as f64, trials as f64);
        let pull = Z * Z / n;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((value * (1.0 - value) + pull / 4.0) / n).sqrt() / (1.0 + pull);
        Self {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        }
    }

    /// The largest share of `counts` minus the smallest.
    ///
    /// Which two those are was chosen by looking, so their own interval would be too narrow, and
    /// would find a gap in a fair game. Every pair therefore gets Bonett and Price's interval, at
    /// Bonferroni's level, so that all hold at once; the gap is the largest of their differences.
    pub(crate) fn gap(counts: &[u64]) -> Self {
        let (trials, pairs) =
            (counts.iter().sum::<u64>() as f64, counts.len() * (counts.len() - 1));
        let z = normal_quantile(0.05 / pairs.max(2) as f64);
        let mut gap = Self { value: 0.0, low: 0.0, high: 0.0 };
        for (index, &one) in counts.iter().enumerate() {
            for &other in &counts[..index] {
                let (lead, both) = (one.abs_diff(other) as f64, (one + other) as f64);
                let (centre, n) = (lead / (trials + 2.0), trials + 2.0);
                let margin = z * (((both + 2.0) / n - centre * centre) / n).sqrt();
                gap.value = gap.value.max(lead / trials);
                gap.low = gap.low.max(centre - margin);
                gap.high = gap.high.max(centre + margin);
            }
        }
        Self { high: gap.high.clamp(gap.value, 1.0), ..gap }
    }

    /// Student's interval, from the sum of squared deviations.
    pub(crate) fn mean(value: f64, squares: f64, samples: u64) -> Self {
        let freedom = (samples - 1) as f64;
        let t = match samples {
            ..=1 => return Self { value, low: f64::NEG_INFINITY, high: f64::INFINITY },
            2..=4 => [12.706, 4.303, 3.182][samples as usize - 2],
            // The Cornish-Fisher series of Student's quantile, which is within 1% from here on.
            _ => Z + 2.3723 / freedom + 2.8225 / freedom.powi(2) + 2.5558 / freedom.powi(3),
        };
        let margin = t * (squares / freedom / samples as f64).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// The difference of independent estimates, whose margins add as squares.
    pub(crate) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - f64::hypot(self.value - self.low, other.high - other.value),
            high: value + f64::hypot(self.high - self.value, other.value - other.low),
        }
    }
}

/// The normal quantile that leaves `tail` above it, within 0.0005, by Hastings's approximation.
fn normal_quantile(tail: f64) -> f64 {
    let t = (-2.0 * tail.ln()).sqrt();
    let above = 2.515_517 + t * (0.802_853 + t * 0.010_328);
    t - above / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_interval(estimate: Estimate, low: f64, high: f64) {
        assert!(
            (estimate.low - low).abs() < 1e-3 && (estimate.high - high).abs() < 1e-3,
            "{estimate:?}"
        );
    }

    #[test]
    fn textbook_intervals() {
        assert_interval(Estimate::share(0, 10), 0.0, 0.2775);
        assert_interval(Estimate::share(50, 100), 0.4038, 0.5962);
        assert_interval(Estimate::share(56, 70).minus(Estimate::share(48, 80)), 0.0524, 0.3339);
        assert_interval(Estimate::mean(0.0, 90.0, 10), -2.262, 2.262);
        assert_interval(Estimate::mean(0.0, 2.0, 2), -12.706, 12.706);
        assert!(Estimate::mean(5.0, 0.0, 1).covers(1e9));
        assert!((normal_quantile(0.025) - Z).abs() < 5e-4);
        assert!((normal_quantile(0.000_05) - 3.8906).abs() < 5e-4);
    }

    #[test]
    fn a_gap_is_not_found_in_noise() {
        // Two players' gap is twice the leader's share, less 1.
        assert_interval(Estimate::gap(&[6000, 4000]), 2.0 * 0.5904 - 1.0, 2.0 * 0.6096 - 1.0);
        assert_interval(Estimate::gap(&[9]), 0.0, 0.0);
        // Alone, the outer two would differ by 2.5 standard errors.
        let ten = Estimate::gap(&[1056, 944, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000]);
        assert_eq!((ten.value, ten.low), (0.0112, 0.0));
    }
}
