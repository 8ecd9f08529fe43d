//! The 512-bit vectors.

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::simd::{Lanes, Set, Shorts, Words};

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
    fn mul_low_halves(self, other: Self) -> Self {
        Self(proven!(_mm512_mul_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        proven!(_mm512_reduce_add_epi64(self.0)).cast_unsigned()
    }
}

impl Set for ZmmWords {
    #[inline(always)]
    fn halves_swapped(self) -> Self {
        Self(proven!(_mm512_shuffle_i64x2::<0b0100_1110>(self.0, self.0)))
    }

    #[inline(always)]
    fn halves_rotated<const UP: bool, const DOWN: bool>(self, shift: u32) -> Self {
        let [a, b, c, d] = if UP { [7, 4, 5, 6] } else { [4, 5, 6, 7] };
        let [e, f, g, h] = if DOWN { [1, 2, 3, 0] } else { [0, 1, 2, 3] };
        let (up, down) = (u64::from(UP) * u64::from(shift), u64::from(DOWN) * u64::from(shift));
        proven!({
            let moved = _mm512_permutexvar_epi64(from_words([a, b, c, d, e, f, g, h]), self.0);
            let raised = _mm512_sllv_epi64(moved, from_words([up, 0, 0, 0, 0, 0, 0, 0]));
            Self(_mm512_srlv_epi64(raised, from_words([0, 0, 0, 0, 0, 0, 0, down])))
        })
    }

    #[inline(always)]
    fn halves_joined(self) -> Self {
        self | self.halves_swapped()
    }

    #[inline(always)]
    fn occupied_words(self) -> u32 {
        proven!(_mm512_test_epi64_mask(self.0, self.0)).into()
    }

    /// The words' counts fit bytes, and one instruction sums eight bytes.
    #[inline(always)]
    fn count(self) -> usize {
        proven!({
            let bytes = _mm512_cvtepi64_epi8(self.count_ones().0);
            _mm_cvtsi128_si64(_mm_sad_epu8(bytes, _mm_setzero_si128())) as usize
        })
    }

    #[inline(always)]
    fn count_each([first, second]: [Self; 2]) -> [usize; 2] {
        [first.count(), second.count()]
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
