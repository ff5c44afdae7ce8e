//! Simulated annealing in whole numbers, which every machine rounds alike.

use rand::Rng;

pub(super) type Random = rand::rngs::Xoshiro256PlusPlus;

/// The temperature at each of `steps`, falling evenly from `hot` to `cold`.
pub(super) fn cooling(hot: i64, cold: i64, steps: usize) -> impl Iterator<Item = i64> {
    (0..steps as i64).map(move |step| hot - (hot - cold) * step / steps as i64)
}

/// Whether to take a step. Each `temperature` that the cost rises by halves the chance.
#[inline]
pub(super) fn accepts(rise: i64, temperature: i64, random: &mut Random) -> bool {
    let bits = random.next_u64();
    let halvings_in_256ths = 256 * i64::from(bits.leading_zeros()) + (bits & 255) as i64;
    256 * rise <= temperature * halvings_in_256ths
}
