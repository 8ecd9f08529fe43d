//! `wide`'s vectors: SSE2, WebAssembly SIMD, or whatever the build's target has.

use wide::bytemuck::cast;
use wide::{i8x32, i16x16, i64x4, u8x16, u16x16, u64x2, u64x4};

use super::floats::WideFloats;
use super::vectors::count_bytes_by_halving;
use super::{Bytes, FourWords, Lanes, Of256, Shorts, Simd, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct PortableWords(u64x4);

#[derive(Clone, Copy)]
pub(crate) struct PortableShorts(u16x16);

impl Simd for Portable {
    type Words = PortableWords;
    type SetWords = Self::Words;
    type Shorts = PortableShorts;
    type Floats = WideFloats;
    type Native = Of256<Self>;

    const SHIFTS_EACH_LANE: bool = cfg!(any(target_feature = "avx2", target_feature = "neon"));

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> PortableWords {
        PortableWords(lanes.into())
    }

    #[inline(always)]
    fn set_words(self, lanes: [u64; 4]) -> Self::Words {
        self.words(lanes)
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> WideFloats {
        WideFloats::new(lanes)
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> PortableShorts {
        PortableShorts(lanes.into())
    }

    #[cfg(any(target_feature = "sse2", target_feature = "simd128"))]
    #[inline(always)]
    fn zero_bytes(self, words: PortableWords) -> Option<u32> {
        Some(cast::<_, wide::u8x32>(words.0).simd_eq(wide::u8x32::splat(0)).to_bitmask())
    }
}

/// Implements [`Lanes`] for a wrapper of a `wide` vector, given the two things `wide` lacks, and
/// any items that replace the trait's own.
macro_rules! wide_lanes {
    ($vector:ident, signed: $signed:ty, is_zero: $is_zero:path, count_ones: $count_ones:path $(, $item:item)*) => {
        operators! { [] $vector:
            BitAnd<Self>::bitand = |a, b| a.0 & b.0;
            BitOr<Self>::bitor = |a, b| a.0 | b.0;
            BitXor<Self>::bitxor = |a, b| a.0 ^ b.0;
            Add<Self>::add = |a, b| a.0 + b.0;
            Sub<Self>::sub = |a, b| a.0 - b.0;
            Shl<u32>::shl = |a, count| a.0 << count;
            Shr<u32>::shr = |a, count| a.0 >> count;
        }

        impl Lanes for $vector {
            $($item)*

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self(self.0.simd_eq(other.0))
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                Self(cast(cast::<_, $signed>(self.0).simd_gt(cast::<_, $signed>(other.0))))
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                $is_zero(cast(self.0))
            }

            #[inline(always)]
            fn count_ones(self) -> Self {
                $count_ones(self)
            }
        }
    };
}

/// Implements [`Shorts`] for a wrapper of a `wide` vector of so many lanes.
macro_rules! wide_shorts {
    ($vector:ident, $lanes:literal) => {
        impl Shorts for $vector {
            type Array = [u16; $lanes];

            #[inline(always)]
            fn to_array(self) -> [u16; $lanes] {
                self.0.to_array()
            }

            #[inline(always)]
            fn mul_low(self, other: Self) -> Self {
                Self(self.0 * other.0)
            }

            #[inline(always)]
            fn mul_high(self, other: Self) -> Self {
                Self(self.0.mul_keep_high(other.0))
            }
        }
    };
}

#[cfg(has_neon)]
pub(super) use {wide_lanes, wide_shorts};

wide_lanes!(PortableWords, signed: i64x4, is_zero: is_zero, count_ones: count_words);
wide_lanes!(PortableShorts, signed: i16x16, is_zero: is_zero, count_ones: count_shorts);
wide_shorts!(PortableShorts, 16);

/// `wide`'s `none` reads only each lane's top bit.
#[inline(always)]
fn is_zero([low, high]: [u8x16; 2]) -> bool {
    (low | high).simd_eq(u8x16::splat(0)).all()
}

#[inline(always)]
fn count_words(words: PortableWords) -> PortableWords {
    words.count_bytes().sum_bytes()
}

#[inline(always)]
fn count_shorts(shorts: PortableShorts) -> PortableShorts {
    let bytes = shorts.count_bytes();
    (bytes + (bytes << 8)) >> 8
}

impl Bytes for PortableShorts {
    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(cast(cast::<_, i8x32>(self.0) + cast::<_, i8x32>(other.0)))
    }

    #[inline(always)]
    fn equals_bytes(self, other: Self) -> Self {
        Self(cast(cast::<_, i8x32>(self.0).simd_eq(cast::<_, i8x32>(other.0))))
    }

    #[inline(always)]
    fn exceeds_bytes(self, other: Self) -> Self {
        Self(cast(cast::<_, i8x32>(self.0).simd_gt(cast::<_, i8x32>(other.0))))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self(cast(PortableWords(cast(self.0)).count_bytes().0))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let ([a, b], [c, d]): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(other.0));
        [
            Self(cast([a.interleave_low(c), b.interleave_low(d)])),
            Self(cast([a.interleave_high(c), b.interleave_high(d)])),
        ]
    }
}

impl Words for PortableWords {
    type Array = [u64; 4];

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        Self([word; 4].into())
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        let [pairs, nibbles, bytes] = [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17];
        let s = Portable;
        count_bytes_by_halving(self, s.splat(pairs), s.splat(nibbles), s.splat(bytes))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let twos = self + (self << 8);
        let fours = twos + (twos << 16);
        (fours + (fours << 32)) >> 56
    }
}

impl FourWords for PortableWords {
    #[inline(always)]
    fn shl_each(self, counts: [u64; 4]) -> Self {
        Self(self.0 << u64x4::from(counts))
    }

    #[inline(always)]
    fn shr_each(self, counts: [u64; 4]) -> Self {
        Self(self.0 >> u64x4::from(counts))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        interleave(self.0, other.0).map(Self)
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let [low, high]: [u64x2; 2] = cast(self.0);
        Self(cast([straddle(high << shift, low), straddle(low, high)]))
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let [low, high]: [u64x2; 2] = cast(self.0);
        Self(cast([straddle(low, high), straddle(high, low >> shift)]))
    }
}

#[inline(always)]
pub(super) fn interleave(first: u64x4, second: u64x4) -> [u64x4; 2] {
    let ([a, b], [c, d]): ([u64x2; 2], [u64x2; 2]) = (cast(first), cast(second));
    [
        cast([a.interleave_low(c), b.interleave_low(d)]),
        cast([a.interleave_high(c), b.interleave_high(d)]),
    ]
}

/// The second lane of `first`, then the first lane of `second`.
#[inline(always)]
fn straddle(first: u64x2, second: u64x2) -> u64x2 {
    first.interleave_high(first).interleave_low(second)
}
