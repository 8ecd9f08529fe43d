//! The vector traits that every kernel is written over, and their four implementations.
//!
//! Code that handles vectors must be `#[inline(always)]`, closures included, and must not pass
//! them through iterator adaptors or `array::map`: a function left out of line is compiled
//! without AVX2 and calls each intrinsic. `scripts/check-inlining.sh` catches that.

#![allow(unsafe_code)]

use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// Implements binary operators for a vector type from one expression each.
macro_rules! operators {
    ($vector:ty: $($op:ident<$rhs:ty>::$method:ident = |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl core::ops::$op<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                Self($body)
            }
        }
    )*};
}

#[cfg(has_avx2)]
mod avx2;
mod cells;
#[cfg(feature = "capi")]
pub(crate) mod chosen;
mod dispatch;
#[cfg(has_neon)]
mod neon;
mod portable;
mod scalar;
mod table;
#[cfg(test)]
mod tests;

#[cfg(feature = "alloc")]
pub(crate) use cells::WriteOnly;
pub(crate) use cells::{Cells, same_layout};
pub use dispatch::{AnyBackend, Backend, BackendError, Task};
pub(crate) use dispatch::{enter, match_backend, on_backend, on_likely_backend};
pub(crate) use portable::Portable;
pub(crate) use scalar::Scalar;
#[cfg(feature = "capi")]
pub(crate) use table::jump_to_kernel;
pub(crate) use table::{Kind, Sealed, Token, with_back_ends};

/// The number of lanes in [`Words`].
pub(crate) const WORD_LANES: usize = 4;
/// The number of lanes in [`Shorts`].
pub(crate) const SHORT_LANES: usize = 16;

/// A zero-sized proof that the CPU has a back end. Vectors come only from here.
pub(crate) trait Simd: Backend {
    type Words: Words;
    type Shorts: Shorts;

    /// Whether lanes shift by different counts in one instruction.
    const SHIFTS_EACH_LANE: bool;

    /// Whether [`enter`](Self::enter) turns on instructions that the build's target lacks.
    const ENABLES_FEATURES: bool = false;
    const IS_LIKELY: bool = Kind::LIKELY.fits::<Self>();

    /// The token, if this CPU has the back end.
    fn detect() -> Option<Self>;

    /// Calls `body` where the back end's instructions are enabled.
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// [`enter`](Self::enter) with three arguments in registers. A closure that captured as many
    /// would go through memory.
    #[cfg(feature = "capi")]
    #[inline(always)]
    fn enter_with<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        body(a, b, c)
    }

    /// [`enter`](Self::enter), but never inlined: for rare or bulky paths.
    #[inline(never)]
    fn enter_apart<R>(self, body: impl FnOnce() -> R) -> R {
        self.enter(body)
    }

    /// Calls a step that kernels repeat many times, such as a flood's. Forced inlining has the
    /// optimiser work through every copy, where this lets it simplify the step once, first.
    #[inline(always)]
    fn step<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline]
        fn unforced<R>(body: impl FnOnce() -> R) -> R {
            body()
        }

        if const { Self::ENABLES_FEATURES } { self.enter(body) } else { unforced(body) }
    }

    fn words(self, lanes: [u64; 4]) -> Self::Words;

    fn shorts(self, lanes: [u16; 16]) -> Self::Shorts;

    /// 0 or 1 for each bit, lowest first.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        cells::bytes_by_table(bits)
    }

    /// 0.0 or 1.0 for each bit, lowest first.
    #[inline(always)]
    fn bits_to_floats(self, bits: u32) -> [f32; 32] {
        cells::floats_by_table(bits)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Words {
        self.words([word; 4])
    }

    /// Bit `i` is set if byte `i` is zero, where one instruction tells that.
    #[inline(always)]
    fn zero_bytes(self, _words: Self::Words) -> Option<u32> {
        None
    }

    /// The union of all lanes, in every lane.
    #[inline(always)]
    fn or_across(self, words: Self::Words) -> Self::Words {
        self.splat(words.or_lanes())
    }

    #[inline(always)]
    fn splat_short(self, short: u16) -> Self::Shorts {
        self.shorts([short; 16])
    }
}

/// What 256 bits can do whatever their lane width. Sums wrap; shift counts are below that width.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;

    /// All ones in the lanes where `self > other` as signed numbers.
    fn exceeds(self, other: Self) -> Self;

    fn is_zero(self) -> bool;

    #[inline(always)]
    fn is_subset(self, other: Self) -> bool {
        self.without(other).is_zero()
    }

    /// The number of ones in each lane.
    fn count_ones(self) -> Self;
}

/// Four 64-bit lanes.
pub(crate) trait Words: Lanes {
    fn to_array(self) -> [u64; 4];

    fn shl_each(self, counts: [u64; 4]) -> Self;

    fn shr_each(self, counts: [u64; 4]) -> Self;

    /// The same value, which the optimiser must compute as written. It would otherwise turn
    /// `without` into longer sequences, and put a union's slowest operand first.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// `[a, e, c, g]` and `[b, f, d, h]` from `[a, b, c, d]` and `[e, f, g, h]`.
    fn interleave(self, other: Self) -> [Self; 2];

    /// `[d << shift, a, b, c]` from `[a, b, c, d]`.
    fn rotate_up(self, shift: u32) -> Self;

    /// `[b, c, d, a >> shift]` from `[a, b, c, d]`.
    fn rotate_down(self, shift: u32) -> Self;

    /// The number of ones in each byte.
    fn count_bytes(self) -> Self;

    /// The sum of each lane's eight bytes, which must be below 256.
    fn sum_bytes(self) -> Self;

    /// The full product of each lane's low 32 bits.
    fn mul_low_halves(self, other: Self) -> Self;

    /// Bit `i` is set if lane `i` is not zero.
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let [a, b, c, d] = self.to_array();
        u32::from(a != 0) | u32::from(b != 0) << 1 | u32::from(c != 0) << 2 | u32::from(d != 0) << 3
    }

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        let [a, b, c, d] = self.to_array();
        a.wrapping_add(c).wrapping_add(b.wrapping_add(d))
    }

    /// The number of ones in two vectors.
    #[inline(always)]
    fn count_both(self, other: Self) -> usize {
        (self.count_bytes() + other.count_bytes()).sum_bytes().sum_lanes() as usize
    }

    /// [`count_both`](Self::count_both) twice. They share one sum across lanes.
    #[inline(always)]
    fn count_pairs([a, b]: [Self; 2], [c, d]: [Self; 2]) -> [usize; 2] {
        let first = (a.count_bytes() + b.count_bytes()).sum_bytes();
        let both = (first + ((c.count_bytes() + d.count_bytes()).sum_bytes() << 32)).sum_lanes();
        [both as u32 as usize, (both >> 32) as usize]
    }

    #[inline(always)]
    fn or_lanes(self) -> u64 {
        let [a, b, c, d] = self.to_array();
        (a | c) | (b | d)
    }
}

/// Sixteen 16-bit lanes.
pub(crate) trait Shorts: Lanes {
    fn to_array(self) -> [u16; 16];

    fn mul_low(self, other: Self) -> Self;

    fn mul_high(self, other: Self) -> Self;
}

/// Popcount of each byte without the instruction: sums of 2, 4 and 8 bits, under the masks
/// `0x55`, `0x33` and `0x0F` in every byte.
#[inline(always)]
fn count_bytes_by_halving<V: Lanes>(bits: V, pairs: V, nibbles: V, bytes: V) -> V {
    let twos = bits - ((bits >> 1) & pairs);
    let fours = (twos & nibbles) + ((twos >> 2) & nibbles);
    (fours + (fours >> 4)) & bytes
}
