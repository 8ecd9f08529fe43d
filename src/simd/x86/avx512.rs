//! AVX-512 as Ice Lake and Zen 4 have it. Batches and planes use the whole width. One board keeps
//! 256-bit vectors, and gains three-way logic, popcounts and twice the registers.

use core::arch::x86_64::*;
use core::mem::transmute;

use wide::bytemuck::{cast, cast_slice};

use super::Avx2;
use super::floats::ZmmFloats;
use super::ymm::{YmmShorts, YmmWords};
use super::zmm::{ZmmShorts, ZmmWords, from_words};
#[cfg(feature = "alloc")]
use crate::simd::lookups::{Places, sum_one_by_one};
use crate::simd::{AnyBackend, Native, Picks, Sealed, Simd, Words, WriteOnly};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx512(());

impl Avx512 {
    /// The features below include all of AVX2's.
    #[inline(always)]
    const fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

impl Simd for Avx512 {
    type Words = YmmWords<true>;
    type SetWords = Self::Words;
    type Shorts = YmmShorts<true>;
    type Floats = ZmmFloats;
    type Native = Of512;

    const SHIFTS_EACH_LANE: bool = true;
    const SPLATS_BY_LOADING: bool = true;
    const PICKS_QUICKLY: bool = true;

    // GFNI stays off, because Bochs, which tests this back end on other CPUs, gets it wrong.
    features!(built_for_avx512:
        "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "avx512f" "avx512vl" "avx512bw" "avx512dq"
        "avx512cd" "avx512vbmi" "avx512vbmi2" "avx512bitalg" "avx512vpopcntdq"
    );

    #[inline(always)]
    fn narrowed(self) -> AnyBackend {
        self.avx2().erased()
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> Self::Words {
        YmmWords(self.avx2().words(lanes).0)
    }

    #[inline(always)]
    fn set_words(self, lanes: [u64; 4]) -> Self::Words {
        self.words(lanes)
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> ZmmFloats {
        // SAFETY: both types are 16 floats.
        ZmmFloats(unsafe { transmute::<[f32; 16], __m512>(lanes) })
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> Self::Shorts {
        YmmShorts(self.avx2().shorts(lanes).0)
    }

    /// Only the first places are gathered. A gather is slow on Zen 4, but one can run beside plain loads.
    ///
    /// It reads 32 bits: the value and the next. The last value has no next, so its lane starts one
    /// earlier and keeps the other half.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    unsafe fn sum_at(self, places: &[Places], values: &[i16]) -> i32 {
        let Some((first, rest)) = places.split_first() else { return 0 };
        // SAFETY: `self` proves the instructions, and by the caller's promise each pair is within `values`.
        unsafe {
            let places = transmute::<Places, __m512i>(*first);
            let starts = _mm512_min_epi32(places, _mm512_set1_epi32(values.len() as i32 - 2));
            let pairs = _mm512_i32gather_epi32::<2>(starts, values.as_ptr().cast());
            let is_low = _mm512_cmpeq_epi32_mask(starts, places);
            let high = _mm512_mask_slli_epi32::<16>(pairs, is_low, pairs);
            _mm512_reduce_add_epi32(_mm512_srai_epi32::<16>(high)) + sum_one_by_one(rest, values)
        }
    }

    #[inline(always)]
    fn pick_bits<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> u32 {
        let places = cast(picks.bytes);
        proven!({
            let found = if WORDS > 2 {
                let halves: &[[u64; 4]] = cast_slice(source);
                _mm256_permutex2var_epi8(cast(halves[0]), places, cast(halves[1]))
            } else {
                _mm256_shuffle_epi8(
                    _mm256_broadcastsi128_si256(cast([source[0], source[1]])),
                    places,
                )
            };
            _mm256_test_epi8_mask(found, cast(picks.masks))
        })
    }

    /// In all three expansions the bits go to a mask register, which picks the lanes to keep.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        proven!(transmute::<__m256i, [u8; 32]>(_mm256_maskz_set1_epi8(bits, 1)))
    }

    #[inline(always)]
    fn bits_to_halves(self, bits: u32, one: u16) -> [u16; 32] {
        proven!(transmute::<__m512i, [u16; 32]>(_mm512_maskz_set1_epi16(bits, one.cast_signed())))
    }

    #[inline(always)]
    fn write_floats(self, bits: &[u8; 4], mut out: WriteOnly<'_, f32>) {
        let bits = u32::from_le_bytes(*bits);
        out.push(&proven!(transmute::<[__m512; 2], [f32; 32]>([
            _mm512_maskz_mov_ps(bits as u16, _mm512_set1_ps(1.0)),
            _mm512_maskz_mov_ps((bits >> 16) as u16, _mm512_set1_ps(1.0)),
        ])));
    }

    #[inline(always)]
    fn zero_bytes(self, words: Self::Words) -> Option<u32> {
        Some(words.zero_bytes())
    }

    #[inline(always)]
    fn or_across(self, words: Self::Words) -> Self::Words {
        words.or_across()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Words {
        self.words([0; 4]).filled_with(word)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Of512(());

impl From<Avx512> for Of512 {
    #[inline(always)]
    fn from(_proof: Avx512) -> Self {
        Self(())
    }
}

impl Native for Of512 {
    type Words = ZmmWords;
    type Shorts = ZmmShorts;
    type Ring = ZmmWords;

    #[inline(always)]
    fn ring(self, words: [u64; 8]) -> ZmmWords {
        ZmmWords(from_words(words))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> ZmmWords {
        ZmmWords(from_words([0; 8])).filled_with(word)
    }

    #[inline(always)]
    fn splat_short(self, short: u16) -> ZmmShorts {
        ZmmShorts(proven!(_mm512_set1_epi16(short.cast_signed())))
    }

    #[inline(always)]
    fn words(self, mut lane: impl FnMut(usize) -> u64) -> ZmmWords {
        let lanes = [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)];
        ZmmWords(from_words(lanes))
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 32]) -> ZmmShorts {
        // SAFETY: both types are 64 bytes of plain integers.
        ZmmShorts(unsafe { transmute::<[u16; 32], __m512i>(lanes) })
    }

    #[inline(always)]
    fn unzip(self, pair: impl Fn(usize) -> [u64; 2]) -> [ZmmWords; 2] {
        let low = self.words(|word| pair(word / 2)[word % 2]);
        let high = self.words(|word| pair(4 + word / 2)[word % 2]);
        [
            low.picked(high, [0, 2, 4, 6, 8, 10, 12, 14]),
            low.picked(high, [1, 3, 5, 7, 9, 11, 13, 15]),
        ]
    }

    #[inline(always)]
    fn zip(self, [first, second]: [ZmmWords; 2], mut take: impl FnMut(usize, [u64; 2])) {
        let low = first.picked(second, [0, 8, 1, 9, 2, 10, 3, 11]).to_array();
        let high = first.picked(second, [4, 12, 5, 13, 6, 14, 7, 15]).to_array();
        for (lane, &pair) in [low, high].as_flattened().as_chunks().0.iter().enumerate() {
            take(lane, pair);
        }
    }
}
