//! A batch's random bytes, a window of rows at a time.

use fearless_simd::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{LANES, WINDOW, Window};

/// One stream of ChaCha8.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stream {
    pub(crate) key: [u8; 32],
    pub(crate) number: u64,
}

const BLOCK: usize = 64;
const BLOCKS: usize = WINDOW * LANES / BLOCK;

impl Stream {
    pub(crate) fn generator(self) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::from_seed(self.key);
        generator.set_stream(self.number);
        generator
    }

    /// The bytes that the [`generator`](Self::generator) gives for a window.
    ///
    /// The generator makes four blocks at a time, which leaves the CPU waiting between rounds and
    /// would take half of a simulation's time. Here each lane of a vector has a block of its own.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&self, simd: S, window: u64, bytes: &mut Window) {
        let first_block = window * BLOCKS as u64;
        let mut block = [0; BLOCK];
        block[..16].copy_from_slice(b"expand 32-byte k");
        block[16..48].copy_from_slice(&self.key);
        block[48..56].copy_from_slice(&first_block.to_le_bytes());
        block[56..].copy_from_slice(&self.number.to_le_bytes());
        let mut input = [S::u32s::splat(simd, 0); 16];
        for (word, &bytes) in input.iter_mut().zip(block.as_chunks().0) {
            *word = S::u32s::splat(simd, u32::from_le_bytes(bytes));
        }
        // A window's blocks share the high word of the counter.
        input[12] += S::u32s::from_fn(simd, |lane| lane as u32);

        for bytes in bytes.chunks_exact_mut(BLOCK * S::u32s::LEN) {
            let mut words = input;
            for _ in 0..4 {
                quarter_round(&mut words, [0, 4, 8, 12]);
                quarter_round(&mut words, [1, 5, 9, 13]);
                quarter_round(&mut words, [2, 6, 10, 14]);
                quarter_round(&mut words, [3, 7, 11, 15]);
                quarter_round(&mut words, [0, 5, 10, 15]);
                quarter_round(&mut words, [1, 6, 11, 12]);
                quarter_round(&mut words, [2, 7, 8, 13]);
                quarter_round(&mut words, [3, 4, 9, 14]);
            }
            for (word, &input) in words.iter_mut().zip(&input) {
                *word += input;
            }
            // Four riffles bring each block's sixteen words together.
            let words = riffle(riffle(riffle(riffle(words))));
            for (bytes, word) in bytes.chunks_exact_mut(4 * S::u32s::LEN).zip(words) {
                let word = if cfg!(target_endian = "big") { word.swap_bytes() } else { word };
                word.to_bytes().store_slice(bytes);
            }
            input[12] += S::u32s::LEN as u32;
        }
    }
}

#[inline(always)]
fn quarter_round<S: Simd, V: SimdInt<S>>(words: &mut [V; 16], [a, b, c, d]: [usize; 4]) {
    for (sum, addend, mixed, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        words[sum] += words[addend];
        let word = words[mixed] ^ words[sum];
        words[mixed] = word << bits | word >> (32 - bits);
    }
}

/// Interleaves the lanes of the first eight vectors with those of the last eight.
#[inline(always)]
fn riffle<S: Simd, V: SimdInt<S>>(words: [V; 16]) -> [V; 16] {
    let mut riffled = words;
    for index in 0..8 {
        (riffled[2 * index], riffled[2 * index + 1]) = words[index].interleave(words[index + 8]);
    }
    riffled
}
