//! The arithmetic that the rules need, for one game or for a vector of games.

use core::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, mask16x32, u8x64, u16x32};

/// An unsigned number for each game.
pub(crate) trait Lanes: Copy {
    /// A truth value for each game.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` in every lane, cut to the lane's width.
    fn constant(self, value: u16) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn halved(self) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    fn exceeds(self, other: Self) -> Self::Mask;
    /// Takes `other` where `mask` is set.
    fn replaced(self, mask: Self::Mask, other: Self) -> Self;
    /// Adds 1 where `mask` is set.
    fn up(self, mask: Self::Mask) -> Self;
    /// Subtracts 1 where `mask` is set.
    fn down(self, mask: Self::Mask) -> Self;
}

impl Lanes for u32 {
    type Mask = bool;

    #[inline(always)]
    fn constant(self, value: u16) -> Self {
        value.into()
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn halved(self) -> Self {
        self / 2
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        self > other
    }
    #[inline(always)]
    fn replaced(self, mask: bool, other: Self) -> Self {
        core::hint::select_unpredictable(mask, other, self)
    }
    #[inline(always)]
    fn up(self, mask: bool) -> Self {
        self + Self::from(mask)
    }
    #[inline(always)]
    fn down(self, mask: bool) -> Self {
        self - Self::from(mask)
    }
}

macro_rules! vector_lanes {
    ($vector:ident, $mask:ident) => {
        impl<S: Simd> Lanes for $vector<S> {
            type Mask = $mask<S>;

            #[inline(always)]
            fn constant(self, value: u16) -> Self {
                Self::splat(self.token(), value as _)
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn halved(self) -> Self {
                self >> 1
            }
            #[inline(always)]
            fn equals(self, other: Self) -> $mask<S> {
                self.simd_eq(other)
            }
            #[inline(always)]
            fn exceeds(self, other: Self) -> $mask<S> {
                self.simd_gt(other)
            }
            #[inline(always)]
            fn replaced(self, mask: $mask<S>, other: Self) -> Self {
                mask.select(other, self)
            }
            // A set lane of a mask is −1.
            #[inline(always)]
            fn up(self, mask: $mask<S>) -> Self {
                self - mask.to_vector().cast_unsigned()
            }
            #[inline(always)]
            fn down(self, mask: $mask<S>) -> Self {
                self + mask.to_vector().cast_unsigned()
            }
        }
    };
}

vector_lanes!(u8x64, mask8x64);
vector_lanes!(u16x32, mask16x32);
