//! Anderson acceleration of a fixed-point iteration.

/// The steps remembered before starting afresh.
const MEMORY: usize = 5;

/// Mixes recent results of an iteration so that their changes cancel as nearly as they can.
pub(super) struct Anderson {
    guess: Vec<f64>,
    previous: Option<Step>,
    /// Differences of consecutive steps, combined so that their changes are orthonormal.
    basis: Vec<Step>,
}

#[derive(Clone)]
struct Step {
    result: Vec<f64>,
    change: Vec<f64>,
}

impl Anderson {
    pub(super) fn new(guess: Vec<f64>) -> Self {
        Self { guess, previous: None, basis: Vec::new() }
    }

    pub(super) fn guess(&self) -> &[f64] {
        &self.guess
    }

    /// Makes the next guess from the last one's `result`, and returns the most that the two differed.
    pub(super) fn improve(&mut self, result: Vec<f64>) -> f64 {
        let change = Vec::from_iter(result.iter().zip(&self.guess).map(|(new, old)| new - old));
        // `f64::max` is slower, for the sake of NaN.
        let largest =
            change.iter().fold(
                0.0,
                |largest: f64, change| if change.abs() > largest { change.abs() } else { largest },
            );
        let mut step = Step { result, change };
        if self.basis.len() == MEMORY {
            self.basis.clear();
        }
        if let Some(mut difference) = self.previous.replace(step.clone()) {
            difference.subtract(1.0, &step);
            for known in &self.basis {
                difference.subtract(dot(&known.change, &difference.change), known);
            }
            let norm = dot(&difference.change, &difference.change).sqrt();
            if norm.is_normal() {
                difference.result.iter_mut().chain(&mut difference.change).for_each(|x| *x /= norm);
                self.basis.push(difference);
            }
        }
        for known in &self.basis {
            subtract(&mut step.result, dot(&known.change, &step.change), &known.result);
        }
        self.guess = step.result;
        largest
    }
}

impl Step {
    fn subtract(&mut self, times: f64, other: &Self) {
        subtract(&mut self.result, times, &other.result);
        subtract(&mut self.change, times, &other.change);
    }
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(x, y)| *x -= times * y);
}

/// Eight running sums let the compiler use vectors.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let sums = a
        .iter()
        .zip(b)
        .fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|i| sums[i] + a[i] * b[i]));
    a_rest.iter().zip(b_rest).map(|(a, b)| a * b).chain(sums).sum()
}
