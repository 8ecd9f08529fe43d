//! The 512-bit vectors.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::simd::{Bytes, Lanes, Ring, Shorts, Words};

#[derive(Clone, Copy)]
pub(crate) struct ZmmWords(pub(super) __m512i);

#[derive(Clone, Copy)]
pub(crate) struct ZmmShorts(pub(super) __m512i);

#[inline(always)]
pub(super) fn from_words(lanes: [u64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[u64; 8], __m512i>(lanes) }
}

/// A comparison gives a mask register, which `$widen` turns into lanes. The optimiser drops that
/// step where it can apply the mask to the next instruction.
macro_rules! zmm_lanes {
    ($vector:ident, $add:ident, $sub:ident, $shl:ident, $shr:ident, $equals:ident, $exceeds:ident, $widen:ident, $count:ident) => {
        operators! { [] $vector:
            BitAnd<Self>::bitand = |a, b| proven!(_mm512_and_si512(a.0, b.0));
            BitOr<Self>::bitor = |a, b| proven!(_mm512_or_si512(a.0, b.0));
            BitXor<Self>::bitxor = |a, b| proven!(_mm512_xor_si512(a.0, b.0));
            Add<Self>::add = |a, b| proven!($add(a.0, b.0));
            Sub<Self>::sub = |a, b| proven!($sub(a.0, b.0));
            Shl<u32>::shl = |a, count| proven!($shl(a.0, _mm_cvtsi32_si128(count as i32)));
            Shr<u32>::shr = |a, count| proven!($shr(a.0, _mm_cvtsi32_si128(count as i32)));
        }

        impl Lanes for $vector {
            const HAS_THREE_WAY_LOGIC: bool = true;

            #[inline(always)]
            fn three_way<const TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
                Some(Self(proven!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0))))
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self(proven!(_mm512_andnot_si512(other.0, self.0)))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self(proven!($widen($equals(self.0, other.0))))
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                Self(proven!($widen($exceeds(self.0, other.0))))
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                proven!(_mm512_test_epi64_mask(self.0, self.0)) == 0
            }

            #[inline(always)]
            fn count_ones(self) -> Self {
                Self(proven!($count(self.0)))
            }
        }
    };
}

zmm_lanes!(
    ZmmWords,
    _mm512_add_epi64,
    _mm512_sub_epi64,
    _mm512_sll_epi64,
    _mm512_srl_epi64,
    _mm512_cmpeq_epi64_mask,
    _mm512_cmpgt_epi64_mask,
    _mm512_movm_epi64,
    _mm512_popcnt_epi64
);
zmm_lanes!(
    ZmmShorts,
    _mm512_add_epi16,
    _mm512_sub_epi16,
    _mm512_sll_epi16,
    _mm512_srl_epi16,
    _mm512_cmpeq_epi16_mask,
    _mm512_cmpgt_epi16_mask,
    _mm512_movm_epi16,
    _mm512_popcnt_epi16
);

impl ZmmWords {
    /// The lanes at `places`, where 0 to 7 are this vector's and 8 to 15 are `other`'s.
    #[inline(always)]
    pub(super) fn picked(self, other: Self, places: [u64; 8]) -> Self {
        Self(proven!(_mm512_permutex2var_epi64(self.0, from_words(places), other.0)))
    }
}

impl Words for ZmmWords {
    type Array = [u64; 8];

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        Self(proven!(_mm512_set1_epi64(word.cast_signed())))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self(proven!(_mm512_popcnt_epi8(self.0)))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        Self(proven!(_mm512_sad_epu8(self.0, _mm512_setzero_si512())))
    }

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        proven!(_mm512_reduce_add_epi64(self.0)).cast_unsigned()
    }
}

impl Ring for ZmmWords {
    #[inline(always)]
    fn turned<const UP: bool>(self, steps: u32, shift: u32) -> Self {
        let (words, steps) =
            (Self(from_words([0, 2, 4, 6, 1, 3, 5, 7])), self.filled_with(steps.into()));
        let (sources, wraps) = match UP {
            true => (words - steps, (steps + self.filled_with(7) - words) >> 3),
            false => (words + steps, (words + steps) >> 3),
        };
        // Word `w` lies in lane `w % 2 * 4 + w % 8 / 2`.
        let lanes = (sources << 2) & self.filled_with(4) | (sources >> 1) & self.filled_with(3);
        proven!({
            let moved = _mm512_permutexvar_epi64(lanes.0, self.0);
            let counts = _mm512_mul_epu32(wraps.0, self.filled_with(shift.into()).0);
            Self(if UP {
                _mm512_sllv_epi64(moved, counts)
            } else {
                _mm512_srlv_epi64(moved, counts)
            })
        })
    }
}

impl Shorts for ZmmShorts {
    type Array = [u16; 32];

    #[inline(always)]
    fn to_array(self) -> [u16; 32] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<__m512i, [u16; 32]>(self.0) }
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(proven!(_mm512_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(proven!(_mm512_mulhi_epu16(self.0, other.0)))
    }
}

impl Bytes for ZmmShorts {
    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(proven!(_mm512_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn equals_bytes(self, other: Self) -> Self {
        Self(proven!(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn exceeds_bytes(self, other: Self) -> Self {
        Self(proven!(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self(ZmmWords(self.0).count_bytes().0)
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        proven!([
            Self(_mm512_unpacklo_epi8(self.0, other.0)),
            Self(_mm512_unpackhi_epi8(self.0, other.0))
        ])
    }
}
