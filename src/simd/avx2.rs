//! x86-64's AVX2, with BMI1, BMI2, LZCNT and POPCNT. It never uses PEXT or PDEP, which take
//! hundreds of cycles on AMD before Zen 3.
//!
//! A vector here is made only from an [`Avx2`], and that only by [`Simd::detect`]. So holding
//! either proves that the CPU has the instructions, which is all that the intrinsics ask.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use super::{Lanes, Shorts, Simd, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Avx2Words(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Avx2Shorts(__m256i);

cfg_if::cfg_if! {
    if #[cfg(built_for_avx2)] {
        #[inline(always)]
        fn is_supported() -> bool {
            true
        }
    } else {
        use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

        /// One load in place of five. A CPU without AVX2 asks `std`'s own cache each time.
        static FOUND: AtomicBool = AtomicBool::new(false);

        #[inline(always)]
        fn is_supported() -> bool {
            FOUND.load(Relaxed) || ask_the_cpu()
        }

        #[cold]
        fn ask_the_cpu() -> bool {
            use std::is_x86_feature_detected as has;
            let found =
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            if found {
                FOUND.store(true, Relaxed);
            }
            found
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Evaluates intrinsics inside a method whose `self` is the proof described above.
macro_rules! proven {
    ($intrinsics:expr) => {
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe { $intrinsics }
    };
}

impl Simd for Avx2 {
    type Words = Avx2Words;
    type Shorts = Avx2Shorts;

    const SHIFTS_EACH_LANE: bool = true;
    const ENABLES_FEATURES: bool = true;

    #[inline(always)]
    fn detect() -> Option<Self> {
        is_supported().then_some(Self(()))
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        proven!(with_avx2(body))
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> Avx2Words {
        Avx2Words(from_words(lanes))
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> Avx2Shorts {
        // SAFETY: both types are 32 bytes of plain integers.
        Avx2Shorts(unsafe { transmute::<[u16; 16], __m256i>(lanes) })
    }

    /// Each run of eight bytes gets copies of one byte of `bits`, and each copy keeps its own bit.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let sources = from_words([0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE]);
        proven!({
            let copies = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), sources);
            let kept = _mm256_and_si256(copies, from_words([0x8040_2010_0804_0201; 4]));
            transmute::<__m256i, [u8; 32]>(_mm256_min_epu8(kept, pin(_mm256_set1_epi8(1))))
        })
    }

    /// Each lane gets a copy of `bits` and keeps its own bit. VPSIGND then gives 1.0 where that is
    /// positive, so the top byte moves down first. A table would push the buffer out of the cache.
    #[inline(always)]
    fn bits_to_floats(self, bits: u32) -> [f32; 32] {
        proven!({
            let (copies, one) = (_mm256_set1_epi32(bits as i32), _mm256_set1_epi32(0x3F80_0000));
            let first = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            let (second, third) = (_mm256_slli_epi32::<8>(first), _mm256_slli_epi32::<16>(first));
            transmute::<[__m256i; 4], [f32; 32]>([
                _mm256_sign_epi32(one, _mm256_and_si256(copies, first)),
                _mm256_sign_epi32(one, _mm256_and_si256(copies, second)),
                _mm256_sign_epi32(one, _mm256_and_si256(copies, third)),
                _mm256_sign_epi32(one, _mm256_and_si256(_mm256_srli_epi32::<8>(copies), third)),
            ])
        })
    }

    #[cfg(feature = "capi")]
    #[inline(always)]
    fn enter_with<A, B, C, R>(self, a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<A, B, C, R>(a: A, b: B, c: C, body: impl FnOnce(A, B, C) -> R) -> R {
            body(a, b, c)
        }

        proven!(with_avx2(a, b, c, body))
    }

    #[inline(always)]
    fn zero_bytes(self, words: Avx2Words) -> Option<u32> {
        Some(proven!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(words.0, _mm256_setzero_si256())))
            as u32)
    }

    #[inline(always)]
    fn or_across(self, words: Avx2Words) -> Avx2Words {
        let pairs = words | Avx2Words(proven!(_mm256_shuffle_epi32::<0b0100_1110>(words.0)));
        pairs | Avx2Words(pairs.halves_swapped())
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Avx2Words {
        Avx2Words(proven!(_mm256_set1_epi64x(word as i64)))
    }
}

#[inline(always)]
fn from_words(lanes: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute::<[u64; 4], __m256i>(lanes) }
}

macro_rules! avx2_lanes {
    ($vector:ident, $add:ident, $sub:ident, $shl:ident, $shr:ident, $equals:ident, $exceeds:ident) => {
        operators! { $vector:
            BitAnd<Self>::bitand = |a, b| proven!(_mm256_and_si256(a.0, b.0));
            BitOr<Self>::bitor = |a, b| proven!(_mm256_or_si256(a.0, b.0));
            BitXor<Self>::bitxor = |a, b| proven!(_mm256_xor_si256(a.0, b.0));
            Add<Self>::add = |a, b| proven!($add(a.0, b.0));
            Sub<Self>::sub = |a, b| proven!($sub(a.0, b.0));
            Shl<u32>::shl = |a, count| proven!($shl(a.0, _mm_cvtsi32_si128(count as i32)));
            Shr<u32>::shr = |a, count| proven!($shr(a.0, _mm_cvtsi32_si128(count as i32)));
        }

        impl Lanes for $vector {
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
                Self(Avx2Words(self.0).count_bytes().0).add_up_bytes()
            }
        }
    };
}

avx2_lanes!(
    Avx2Words,
    _mm256_add_epi64,
    _mm256_sub_epi64,
    _mm256_sll_epi64,
    _mm256_srl_epi64,
    _mm256_cmpeq_epi64,
    _mm256_cmpgt_epi64
);
avx2_lanes!(
    Avx2Shorts,
    _mm256_add_epi16,
    _mm256_sub_epi16,
    _mm256_sll_epi16,
    _mm256_srl_epi16,
    _mm256_cmpeq_epi16,
    _mm256_cmpgt_epi16
);

#[inline]
#[target_feature(enable = "avx2")]
fn pin(mut vector: __m256i) -> __m256i {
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

impl Avx2Words {
    #[inline(always)]
    fn halves_swapped(self) -> __m256i {
        proven!(swap_halves(self.0))
    }

    #[inline(always)]
    fn add_up_bytes(self) -> Self {
        Self(proven!(_mm256_sad_epu8(self.0, _mm256_setzero_si256())))
    }
}

impl Avx2Shorts {
    #[inline(always)]
    fn add_up_bytes(self) -> Self {
        Self(proven!(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1))))
    }
}

impl Words for Avx2Words {
    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn shl_each(self, counts: [u64; 4]) -> Self {
        Self(proven!(_mm256_sllv_epi64(self.0, from_words(counts))))
    }

    #[inline(always)]
    fn shr_each(self, counts: [u64; 4]) -> Self {
        Self(proven!(_mm256_srlv_epi64(self.0, from_words(counts))))
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        Self(proven!(pin(self.0)))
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
        let rotated = Self(proven!(_mm256_alignr_epi8::<8>(self.0, self.halves_swapped())));
        rotated.shl_each([shift.into(), 0, 0, 0])
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let rotated = Self(proven!(_mm256_alignr_epi8::<8>(self.halves_swapped(), self.0)));
        rotated.shr_each([0, 0, 0, shift.into()])
    }

    /// Looks each nibble's count up in a register.
    #[inline(always)]
    fn count_bytes(self) -> Self {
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
    fn mul_low_halves(self, other: Self) -> Self {
        Self(proven!(_mm256_mul_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let zero = self.equals(Self(from_words([0; 4])));
        proven!(_mm256_movemask_pd(_mm256_castsi256_pd(zero.0))) as u32 ^ 0b1111
    }

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        proven!({
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_add_epi64(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        })
    }

    #[inline(always)]
    fn or_lanes(self) -> u64 {
        proven!({
            let high = _mm256_extracti128_si256::<1>(self.0);
            let pair = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        })
    }

    /// Through memory POPCNT does the work, on integer units that are idle beside a vector kernel.
    #[inline(always)]
    fn count_both(self, other: Self) -> usize {
        let (words, mut count) = ([self.to_array(), other.to_array()], 0);
        for word in words.as_flattened() {
            // SAFETY: it reads through a reference. A plain read would become a lane extraction.
            count += unsafe { core::ptr::read_volatile(word) }.count_ones();
        }
        count as usize
    }
}

impl Shorts for Avx2Shorts {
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
}
