//! One NEON register as two 64-bit lanes, for kernels that only this back end has.

use core::arch::aarch64::*;

use wide::bytemuck::cast;
use wide::{i64x2, u64x2};

use crate::simd::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct TwoWords(pub(super) u64x2);

neon_lanes!(TwoWords, registers: 1, signed: i64x2, count_ones: count_ones);

#[inline(always)]
fn count_ones(words: TwoWords) -> TwoWords {
    TwoWords::new(words.to_array().map(|word| word.count_ones().into()))
}

impl TwoWords {
    #[inline(always)]
    pub(crate) fn new(lanes: [u64; 2]) -> Self {
        Self(lanes.into())
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [u64; 2] {
        self.0.to_array()
    }

    /// `[a, c]` and `[b, d]` from `[a, b]` and `[c, d]`. The optimiser would fold a plain shuffle into the
    /// loads before it, and fetch the words one by one.
    #[inline(always)]
    pub(crate) fn interleave(self, other: Self) -> [Self; 2] {
        let (x, y) = (uint64x2_t::from(self.0), uint64x2_t::from(other.0));
        let first: uint64x2_t = exactly!("zip1", "2d", x, y, or neon!(vzip1q_u64(x, y)));
        let second: uint64x2_t = exactly!("zip2", "2d", x, y, or neon!(vzip2q_u64(x, y)));
        [Self(first.into()), Self(second.into())]
    }

    /// Each lane's bits in the opposite order.
    #[inline(always)]
    pub(crate) fn reversed_bits(self) -> Self {
        Self(
            neon!(vreinterpretq_u64_u8(vrev64q_u8(vrbitq_u8(vreinterpretq_u8_u64(self.0.into())))))
                .into(),
        )
    }

    /// Shifts each lane left by its own count, from -64 to 63. A negative one shifts right.
    #[inline(always)]
    pub(crate) fn shifted(self, counts: Self) -> Self {
        Self(neon!(vshlq_u64(self.0.into(), vreinterpretq_s64_u64(counts.0.into()))).into())
    }

    /// The lowest `SHIFT` bits of each lane, and above them `other << SHIFT`.
    #[inline(always)]
    pub(crate) fn with_shifted<const SHIFT: i32>(self, other: Self) -> Self {
        Self(neon!(vsliq_n_u64::<SHIFT>(self.0.into(), other.0.into())).into())
    }

    /// [`replaced`](Lanes::replaced) under the opposite of `mask`.
    #[inline(always)]
    pub(crate) fn replaced_outside(self, bits: Self, mask: Self) -> Self {
        Self(cast(super::insert::<1, false>(cast(self.0), cast(bits.0), cast(mask.0))))
    }

    /// Each lane's difference, or 0 where that would be negative.
    #[inline(always)]
    pub(crate) fn saturating_sub(self, other: Self) -> Self {
        Self(neon!(vqsubq_u64(self.0.into(), other.0.into())).into())
    }
}
