//! Plain integers: the back end that the others are checked against.

use wide::bytemuck::cast;

use super::floats::ScalarFloats;
use super::vectors::count_bytes_by_halving;
use super::{Bytes, FourWords, Lanes, Of256, Shorts, Simd, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scalar;

#[derive(Clone, Copy)]
pub(crate) struct ScalarWords([u64; 4]);

#[derive(Clone, Copy)]
pub(crate) struct ScalarShorts([u16; 16]);

impl Simd for Scalar {
    type Words = ScalarWords;
    type SetWords = Self::Words;
    type Shorts = ScalarShorts;
    type Floats = ScalarFloats;
    type Native = Of256<Self>;

    const SHIFTS_EACH_LANE: bool = false;

    /// Forces every operation inline. Otherwise long ones would stay calls, and slow the benchmarks' baseline.
    #[cfg(rowbits_tune_all)]
    #[inline(always)]
    fn operation<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Here each copy would be hundreds of instructions, and much of the crate's build time. So it stays
    /// a call, which slows a back end that detection never chooses.
    #[cfg(not(rowbits_tune_all))]
    #[inline(never)]
    fn long_operation<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> ScalarWords {
        ScalarWords(lanes)
    }

    #[inline(always)]
    fn set_words(self, lanes: [u64; 4]) -> Self::Words {
        self.words(lanes)
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> ScalarFloats {
        ScalarFloats(lanes)
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> ScalarShorts {
        ScalarShorts(lanes)
    }
}

/// Spelled out, because a loop would have to be unrolled again in every kernel.
#[inline(always)]
fn zip_words(a: [u64; 4], b: [u64; 4], op: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    [op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])]
}

#[inline]
fn zip_shorts(a: [u16; 16], b: [u16; 16], op: impl Fn(u16, u16) -> u16) -> [u16; 16] {
    core::array::from_fn(|lane| op(a[lane], b[lane]))
}

macro_rules! scalar_lanes {
    ($vector:ident, $lane:ty, $zip:ident) => {
        operators! { [] $vector:
            BitAnd<Self>::bitand = |a, b| $zip(a.0, b.0, |a, b| a & b);
            BitOr<Self>::bitor = |a, b| $zip(a.0, b.0, |a, b| a | b);
            BitXor<Self>::bitxor = |a, b| $zip(a.0, b.0, |a, b| a ^ b);
            Add<Self>::add = |a, b| $zip(a.0, b.0, <$lane>::wrapping_add);
            Sub<Self>::sub = |a, b| $zip(a.0, b.0, <$lane>::wrapping_sub);
            Shl<u32>::shl = |a, count| $zip(a.0, a.0, |a, _| a << count);
            Shr<u32>::shr = |a, count| $zip(a.0, a.0, |a, _| a >> count);
        }

        impl Lanes for $vector {
            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self($zip(self.0, other.0, |a, b| a & !b))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self($zip(self.0, other.0, |a, b| if a == b { <$lane>::MAX } else { 0 }))
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                let exceeds = |a: $lane, b: $lane| a.cast_signed() > b.cast_signed();
                Self($zip(self.0, other.0, |a, b| if exceeds(a, b) { <$lane>::MAX } else { 0 }))
            }

            #[inline]
            fn is_zero(self) -> bool {
                self.0.iter().fold(0, |all, lane| all | lane) == 0
            }

            #[inline(always)]
            fn count_ones(self) -> Self {
                Self($zip(self.0, self.0, |a, _| a.count_ones() as $lane))
            }
        }
    };
}

scalar_lanes!(ScalarWords, u64, zip_words);
scalar_lanes!(ScalarShorts, u16, zip_shorts);

impl Words for ScalarWords {
    type Array = [u64; 4];

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        Self([word; 4])
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        let splat = |byte: u8| Self([u64::from_ne_bytes([byte; 8]); 4]);
        count_bytes_by_halving(self, splat(0x55), splat(0x33), splat(0x0F))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        Self(zip_words(self.0, self.0, |word, _| word.wrapping_mul(u64::MAX / 255) >> 56))
    }
}

impl FourWords for ScalarWords {
    #[inline(always)]
    fn shl_each(self, counts: [u64; 4]) -> Self {
        Self(zip_words(self.0, counts, |word, count| word << count))
    }

    #[inline(always)]
    fn shr_each(self, counts: [u64; 4]) -> Self {
        Self(zip_words(self.0, counts, |word, count| word >> count))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        [Self([a, e, c, g]), Self([b, f, d, h])]
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([d << shift, a, b, c])
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, c, d, a >> shift])
    }
}

impl Shorts for ScalarShorts {
    type Array = [u16; 16];

    #[inline(always)]
    fn to_array(self) -> [u16; 16] {
        self.0
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(zip_shorts(self.0, other.0, u16::wrapping_mul))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(zip_shorts(self.0, other.0, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16))
    }
}

#[inline(always)]
fn zip_bytes(a: ScalarShorts, b: ScalarShorts, op: impl Fn(u8, u8) -> u8) -> ScalarShorts {
    ScalarShorts(zip_shorts(a.0, b.0, |a, b| {
        u16::from(op(a as u8, b as u8)) | u16::from(op((a >> 8) as u8, (b >> 8) as u8)) << 8
    }))
}

impl Bytes for ScalarShorts {
    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        zip_bytes(self, other, u8::wrapping_add)
    }

    #[inline(always)]
    fn equals_bytes(self, other: Self) -> Self {
        zip_bytes(self, other, |a, b| if a == b { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn exceeds_bytes(self, other: Self) -> Self {
        zip_bytes(self, other, |a, b| if a.cast_signed() > b.cast_signed() { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        let splat = |byte: u8| Self([u16::from_ne_bytes([byte; 2]); 16]);
        count_bytes_by_halving(self, splat(0x55), splat(0x33), splat(0x0F))
    }

    #[inline(never)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (first, second): ([u8; 32], [u8; 32]) = (cast(self.0), cast(other.0));
        let mut pairs = [0; 32];
        for (pair, (a, b)) in pairs.iter_mut().zip(first.into_iter().zip(second)) {
            *pair = u16::from_ne_bytes([a, b]);
        }
        let [a, b, c, d]: [[u16; 8]; 4] = cast(pairs);
        [Self(cast([a, c])), Self(cast([b, d]))]
    }
}
