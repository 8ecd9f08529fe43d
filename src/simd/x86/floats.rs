//! The vectors of `f32`: two registers on `avx2`, and one on `avx512`.

use core::arch::x86_64::*;

use wide::bytemuck::cast;

use crate::simd::{Block, Floats};

#[derive(Clone, Copy)]
pub(crate) struct YmmFloats(pub(super) [__m256; 2]);

/// Evaluates intrinsics for each register's number.
macro_rules! both {
    (|$half:ident| $intrinsics:expr) => {
        [
            {
                let $half = 0;
                proven!($intrinsics)
            },
            {
                let $half = 1;
                proven!($intrinsics)
            },
        ]
    };
}

operators! { [] YmmFloats:
    Add<Self>::add = |a, b| both!(|i| _mm256_add_ps(a.0[i], b.0[i]));
    Sub<Self>::sub = |a, b| both!(|i| _mm256_sub_ps(a.0[i], b.0[i]));
    Mul<Self>::mul = |a, b| both!(|i| _mm256_mul_ps(a.0[i], b.0[i]));
}

impl Floats for YmmFloats {
    #[inline(always)]
    fn to_array(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(both!(|i| _mm256_max_ps(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u16 {
        let [low, high] =
            both!(|i| _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0[i], other.0[i])));
        (low | high << 8) as u16
    }

    /// Each lane shifts its own bit to the top, which is all that the blend reads.
    #[inline(always)]
    fn only(self, lanes: u16, rest: Self) -> Self {
        let shifts: [__m256i; 2] =
            cast([31u32, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16]);
        Self(both!(|i| {
            let kept = _mm256_sllv_epi32(_mm256_set1_epi16(lanes.cast_signed()), shifts[i]);
            _mm256_blendv_ps(rest.0[i], self.0[i], _mm256_castsi256_ps(kept))
        }))
    }

    #[inline(always)]
    fn marked_like(self, source: Self, marker: Self) -> Self {
        Self(both!(|i| {
            let marked = _mm256_cmp_ps::<_CMP_EQ_OQ>(source.0[i], marker.0[i]);
            _mm256_blendv_ps(self.0[i], marker.0[i], marked)
        }))
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self(both!(|i| _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(
            self.0[i]
        )))))
    }
}

#[cfg(has_avx512)]
#[derive(Clone, Copy)]
pub(crate) struct ZmmFloats(pub(super) __m512);

#[cfg(has_avx512)]
operators! { [] ZmmFloats:
    Add<Self>::add = |a, b| proven!(_mm512_add_ps(a.0, b.0));
    Sub<Self>::sub = |a, b| proven!(_mm512_sub_ps(a.0, b.0));
    Mul<Self>::mul = |a, b| proven!(_mm512_mul_ps(a.0, b.0));
}

#[cfg(has_avx512)]
impl Floats for ZmmFloats {
    #[inline(always)]
    fn to_array(self) -> Block {
        // SAFETY: both types are 16 floats.
        unsafe { core::mem::transmute::<__m512, Block>(self.0) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(proven!(_mm512_max_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u16 {
        proven!(_mm512_cmp_ps_mask::<_CMP_EQ_OQ>(self.0, other.0))
    }

    #[inline(always)]
    fn only(self, lanes: u16, rest: Self) -> Self {
        Self(proven!(_mm512_mask_blend_ps(lanes, rest.0, self.0)))
    }

    #[inline(always)]
    fn marked_like(self, source: Self, marker: Self) -> Self {
        marker.only(source.equal_lanes(marker), self)
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self(proven!(_mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(self.0)))))
    }
}
