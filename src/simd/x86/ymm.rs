//! The 256-bit vectors of both x86 back ends. With `AVX512` they may use its shorter sequences.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use crate::simd::{Bytes, FourWords, Lanes, Shorts, Words};

#[derive(Clone, Copy)]
pub(crate) struct YmmWords<const AVX512: bool>(pub(super) __m256i);

#[derive(Clone, Copy)]
pub(crate) struct YmmShorts<const AVX512: bool>(pub(super) __m256i);

#[inline(always)]
pub(super) fn from_words(lanes: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute::<[u64; 4], __m256i>(lanes) }
}

macro_rules! ymm_lanes {
    ($vector:ident, $add:ident, $sub:ident, $shl:ident, $shr:ident, $equals:ident, $exceeds:ident, $count:ident) => {
        operators! { [const AVX512: bool] $vector<AVX512>:
            BitAnd<Self>::bitand = |a, b| proven!(_mm256_and_si256(a.0, b.0));
            BitOr<Self>::bitor = |a, b| proven!(_mm256_or_si256(a.0, b.0));
            BitXor<Self>::bitxor = |a, b| proven!(_mm256_xor_si256(a.0, b.0));
            Add<Self>::add = |a, b| proven!($add(a.0, b.0));
            Sub<Self>::sub = |a, b| proven!($sub(a.0, b.0));
            Shl<u32>::shl = |a, count| proven!($shl(a.0, _mm_cvtsi32_si128(count as i32)));
            Shr<u32>::shr = |a, count| proven!($shr(a.0, _mm_cvtsi32_si128(count as i32)));
        }

        impl<const AVX512: bool> Lanes for $vector<AVX512> {
            const HAS_THREE_WAY_LOGIC: bool = AVX512;

            #[inline(always)]
            fn three_way<const TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
                if !AVX512 {
                    return None;
                }
                Some(Self(proven!(_mm256_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0))))
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self(proven!(_mm256_andnot_si256(other.0, self.0)))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self(proven!($equals(self.0, other.0)))
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                Self(proven!($exceeds(self.0, other.0)))
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                proven!(_mm256_testz_si256(self.0, self.0)) != 0
            }

            #[inline(always)]
            fn count_ones(self) -> Self {
                if AVX512 {
                    return Self(proven!($count(self.0)));
                }
                Self(YmmWords::<false>(self.0).count_bytes().0).add_up_bytes()
            }
        }
    };
}

ymm_lanes!(
    YmmWords,
    _mm256_add_epi64,
    _mm256_sub_epi64,
    _mm256_sll_epi64,
    _mm256_srl_epi64,
    _mm256_cmpeq_epi64,
    _mm256_cmpgt_epi64,
    _mm256_popcnt_epi64
);
ymm_lanes!(
    YmmShorts,
    _mm256_add_epi16,
    _mm256_sub_epi16,
    _mm256_sll_epi16,
    _mm256_srl_epi16,
    _mm256_cmpeq_epi16,
    _mm256_cmpgt_epi16,
    _mm256_popcnt_epi16
);

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn pin(mut vector: __m256i) -> __m256i {
    // Miri cannot run assembly.
    if cfg!(miri) {
        return vector;
    }
    // SAFETY: it has no instruction.
    unsafe {
        asm!("/* {} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}

/// [`pin`] for an integer.
#[inline(always)]
fn pin_mask(mut mask: u32) -> u32 {
    if !cfg!(miri) {
        // SAFETY: it has no instruction.
        unsafe {
            asm!("/* {:e} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags))
        };
    }
    mask
}

/// As an intrinsic this becomes VPERMQ, which on Zen 3 takes twice as long.
#[inline]
#[target_feature(enable = "avx2")]
fn swap_halves(vector: __m256i) -> __m256i {
    if cfg!(miri) {
        return _mm256_permute2x128_si256::<1>(vector, vector);
    }
    let swapped;
    // SAFETY: one AVX2 instruction, on registers alone.
    unsafe {
        asm!("vperm2i128 {0}, {1}, {1}, 1", lateout(ymm_reg) swapped, in(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    swapped
}

impl<const AVX512: bool> YmmWords<AVX512> {
    #[inline(always)]
    fn halves_swapped(self) -> __m256i {
        proven!(swap_halves(self.0))
    }

    #[inline(always)]
    pub(super) fn zero_bytes(self) -> u32 {
        proven!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256()))) as u32
    }

    #[inline(always)]
    pub(super) fn or_across(self) -> Self {
        let pairs = self | Self(proven!(_mm256_shuffle_epi32::<0b0100_1110>(self.0)));
        pairs | Self(pairs.halves_swapped())
    }

    #[inline(always)]
    fn add_up_bytes(self) -> Self {
        Self(proven!(_mm256_sad_epu8(self.0, _mm256_setzero_si256())))
    }
}

impl<const AVX512: bool> YmmShorts<AVX512> {
    #[inline(always)]
    fn add_up_bytes(self) -> Self {
        Self(proven!(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1))))
    }
}

impl<const AVX512: bool> Words for YmmWords<AVX512> {
    type Array = [u64; 4];

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        Self(proven!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        // With AVX-512 it would only keep the optimiser from fusing logic into VPTERNLOG.
        if AVX512 { self } else { Self(proven!(pin(self.0))) }
    }

    /// AVX2 looks each nibble's count up in a register.
    #[inline(always)]
    fn count_bytes(self) -> Self {
        if AVX512 {
            return Self(proven!(_mm256_popcnt_epi8(self.0)));
        }
        let [first, second] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
        let counts = from_words([first, second, first, second]);
        let nibble = Self(from_words([u64::MAX / 17; 4]));
        let low = Self(proven!(_mm256_shuffle_epi8(counts, (self & nibble).0)));
        low + Self(proven!(_mm256_shuffle_epi8(counts, ((self >> 4) & nibble).0)))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        self.add_up_bytes()
    }

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        proven!({
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_add_epi64(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        })
    }
}

impl<const AVX512: bool> FourWords for YmmWords<AVX512> {
    #[inline(always)]
    fn shl_each(self, counts: [u64; 4]) -> Self {
        Self(proven!(_mm256_sllv_epi64(self.0, from_words(counts))))
    }

    #[inline(always)]
    fn shr_each(self, counts: [u64; 4]) -> Self {
        Self(proven!(_mm256_srlv_epi64(self.0, from_words(counts))))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        proven!([
            Self(_mm256_unpacklo_epi64(self.0, other.0)),
            Self(_mm256_unpackhi_epi64(self.0, other.0))
        ])
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let rotated = Self(proven!(match AVX512 {
            true => _mm256_alignr_epi64::<3>(self.0, self.0),
            false => _mm256_alignr_epi8::<8>(self.0, self.halves_swapped()),
        }));
        rotated.shl_each([shift.into(), 0, 0, 0])
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let rotated = Self(proven!(match AVX512 {
            true => _mm256_alignr_epi64::<1>(self.0, self.0),
            false => _mm256_alignr_epi8::<8>(self.halves_swapped(), self.0),
        }));
        rotated.shr_each([0, 0, 0, shift.into()])
    }

    #[inline(always)]
    fn rotate<const UP: bool>(self, shift: u32) -> Self {
        match UP {
            true => Self(proven!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0))).shl_each([
                shift.into(),
                0,
                0,
                0,
            ]),
            false => Self(proven!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0))).shr_each([
                0,
                0,
                0,
                shift.into(),
            ]),
        }
    }

    #[inline(always)]
    fn highest_ones(self) -> Option<Self> {
        if !AVX512 {
            return None;
        }
        // A shift by 64 gives 0.
        Some(Self(proven!(_mm256_srlv_epi64(from_words([1 << 63; 4]), _mm256_lzcnt_epi64(self.0)))))
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let zero = self.equals(Self(from_words([0; 4])));
        let empty = proven!(_mm256_movemask_pd(_mm256_castsi256_pd(zero.0))) as u32;
        // Unpinned, the tests of a pair's halves would be merged into one of 512 bits.
        (if AVX512 { pin_mask(empty) } else { empty }) ^ 0b1111
    }

    #[inline(always)]
    fn or_lanes(self) -> u64 {
        proven!({
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        })
    }

    /// VPEXPAND deals `1, 0, 0, 0` to a half's occupied lanes. The high half gets that 1 only if
    /// VPCOMPRESS finds no such lane in the low one.
    #[inline(always)]
    fn mark_first_occupied([low, high]: [Self; 2]) -> Option<[Self; 2]> {
        if !AVX512 {
            return None;
        }
        proven!({
            let in_low = _mm256_test_epi64_mask(low.0, low.0);
            let in_high = _mm256_test_epi64_mask(high.0, high.0);
            let mark = Self(from_words([1, 0, 0, 0]));
            let taken = Self(_mm256_maskz_compress_epi64(in_low, mark.filled_with(1).0));
            Some([
                Self(_mm256_maskz_expand_epi64(in_low, mark.0)),
                Self(_mm256_maskz_expand_epi64(in_high, mark.without(taken).0)),
            ])
        })
    }

    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        match AVX512 {
            true => self.count_ones() + other.count_ones(),
            false => (self.count_bytes() + other.count_bytes()).sum_bytes(),
        }
    }

    #[inline(always)]
    fn count_both(self, other: Self) -> usize {
        if AVX512 {
            // The lanes' counts fit bytes, and one instruction sums bytes.
            return proven!({
                let bytes = _mm256_cvtepi64_epi8(self.count_ones_with(other).0);
                _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128())) as usize
            });
        }
        // Through memory POPCNT does the work, on integer units that are idle beside a vector kernel.
        let (words, mut count) = ([self.to_array(), other.to_array()], 0);
        for word in words.as_flattened() {
            // SAFETY: it reads through a reference. A plain read would become a lane extraction.
            count += unsafe { core::ptr::read_volatile(word) }.count_ones();
        }
        count as usize
    }
}

impl<const AVX512: bool> Shorts for YmmShorts<AVX512> {
    type Array = [u16; 16];

    #[inline(always)]
    fn to_array(self) -> [u16; 16] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, [u16; 16]>(self.0) }
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(proven!(_mm256_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(proven!(_mm256_mulhi_epu16(self.0, other.0)))
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn least(self) -> u16 {
        proven!({
            let high = _mm256_extracti128_si256::<1>(self.0);
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(_mm256_castsi256_si128(self.0), high)))
                as u16
        })
    }
}

impl<const AVX512: bool> Bytes for YmmShorts<AVX512> {
    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(proven!(_mm256_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn equals_bytes(self, other: Self) -> Self {
        Self(proven!(_mm256_cmpeq_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds_bytes(self, other: Self) -> Self {
        Self(proven!(_mm256_cmpgt_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self(YmmWords::<AVX512>(self.0).count_bytes().0)
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        proven!([
            Self(_mm256_unpacklo_epi8(self.0, other.0)),
            Self(_mm256_unpackhi_epi8(self.0, other.0))
        ])
    }
}
