//! x86-64's AVX2, with BMI1, BMI2, LZCNT and POPCNT. It never uses PEXT or PDEP, which take
//! hundreds of cycles on AMD before Zen 3.

use core::arch::x86_64::*;
use core::mem::transmute;

use wide::bytemuck::{cast, cast_slice};

use super::floats::YmmFloats;
use super::ymm::{YmmShorts, YmmWords, from_words, pin};
use crate::simd::{Of256, Picks, Simd, Words, WriteOnly};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(pub(super) ());

impl Avx2 {
    /// For each of the picks, a byte that is not zero if its bit is set. A shuffle reaches 16 bytes, so
    /// a longer source takes four, and bits 4 and 5 of a byte's number choose among them.
    #[inline(always)]
    fn picked<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> __m256i {
        let (places, parts): (__m256i, &[[u64; 2]]) = (cast(picks.bytes), cast_slice(source));
        proven!({
            let mut found = [places; 4];
            for (found, &part) in found.iter_mut().zip(parts) {
                *found = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(part)), places);
            }
            if WORDS > 2 {
                let (bit_4, bit_5) =
                    (_mm256_slli_epi16::<3>(places), _mm256_slli_epi16::<2>(places));
                let low = _mm256_blendv_epi8(found[0], found[1], bit_4);
                found[0] =
                    _mm256_blendv_epi8(low, _mm256_blendv_epi8(found[2], found[3], bit_4), bit_5);
            }
            _mm256_and_si256(found[0], cast(picks.masks))
        })
    }
}

impl Simd for Avx2 {
    type Words = YmmWords<false>;
    type SetWords = Self::Words;
    type Shorts = YmmShorts<false>;
    type Floats = YmmFloats;
    type Native = Of256<Self>;

    const SHIFTS_EACH_LANE: bool = true;
    const SPLATS_BY_LOADING: bool = true;
    const PICKS_QUICKLY: bool = true;
    const IS_LIKELY: bool = !cfg!(built_for_avx512);

    features!(built_for_avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> Self::Words {
        YmmWords(from_words(lanes))
    }

    #[inline(always)]
    fn set_words(self, lanes: [u64; 4]) -> Self::Words {
        self.words(lanes)
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> YmmFloats {
        YmmFloats(cast(lanes))
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> Self::Shorts {
        // SAFETY: both types are 32 bytes of plain integers.
        YmmShorts(unsafe { transmute::<[u16; 16], __m256i>(lanes) })
    }

    #[inline(always)]
    fn pick_bits<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> u32 {
        !YmmWords::<false>(self.picked(source, picks)).zero_bytes()
    }

    #[inline(always)]
    fn pick_bytes<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> [u8; 32] {
        cast(proven!(_mm256_min_epu8(self.picked(source, picks), pin(_mm256_set1_epi8(1)))))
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
    fn write_floats(self, bits: &[u8; 4], mut out: WriteOnly<'_, f32>) {
        let bits = u32::from_le_bytes(*bits);
        out.push(&proven!({
            let (copies, one) = (_mm256_set1_epi32(bits as i32), _mm256_set1_epi32(0x3F80_0000));
            let first = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            let (second, third) = (_mm256_slli_epi32::<8>(first), _mm256_slli_epi32::<16>(first));
            transmute::<[__m256i; 4], [f32; 32]>([
                _mm256_sign_epi32(one, _mm256_and_si256(copies, first)),
                _mm256_sign_epi32(one, _mm256_and_si256(copies, second)),
                _mm256_sign_epi32(one, _mm256_and_si256(copies, third)),
                _mm256_sign_epi32(one, _mm256_and_si256(_mm256_srli_epi32::<8>(copies), third)),
            ])
        }));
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
