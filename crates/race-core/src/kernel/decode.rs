//! Turns random bytes into throws.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16};

use super::Window;
use crate::dice::faces;

/// Writes the [`faces`] of each byte.
#[inline(always)]
pub(super) fn decode<S: Simd>(simd: S, bytes: &Window, firsts: &mut Window, seconds: &mut Window) {
    if has_look_ups(simd.level()) {
        let len = S::u8s::LEN;
        for at in (0..bytes.len()).step_by(len) {
            let [first, second] = by_nibbles(simd, S::u8s::from_slice(simd, &bytes[at..][..len]));
            first.store_slice(&mut firsts[at..][..len]);
            second.store_slice(&mut seconds[at..][..len]);
        }
    } else {
        for (at, &byte) in bytes.iter().enumerate() {
            [firsts[at], seconds[at]] = faces(byte);
        }
    }
}

/// Whether [`look_up`] is one instruction. Otherwise dividing is faster.
#[inline(always)]
fn has_look_ups(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if level.as_sse4_2().is_none() {
        return false;
    }
    !level.is_fallback()
}

#[inline(always)]
fn by_nibbles<S: Simd>(simd: S, bytes: S::u8s) -> [S::u8s; 2] {
    let (high, low) = (bytes >> 4, bytes & 15);
    // The first face steps up at most once within a high nibble's sixteen bytes.
    let first = look_up(simd, high, |high| faces(16 * high)[0]);
    let steps_up = low.simd_gt(look_up(simd, high, |high| (41 - 16 * high % 42).min(15)));
    let sixths = look_up(simd, high, |high| 16 * high % 6) + look_up(simd, low, |low| low % 6);
    [
        first - steps_up.to_vector().bitcast::<S::u8s>(),
        look_up(simd, sixths, |sixths| faces(sixths)[1]),
    ]
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, nibbles: S::u8s, table: impl Fn(u8) -> u8) -> S::u8s {
    let table = S::u8s::block_splat(u8x16::from_fn(simd, |nibble| table(nibble as u8)));
    table.swizzle_dyn_within_blocks(nibbles)
}
