//! NEON's vectors of 16-bit lanes.

use core::arch::aarch64::*;

use wide::bytemuck::cast;
use wide::{i16x8, i16x16, u8x16, u16x8, u16x16};

use crate::simd::portable::wide_shorts;
use crate::simd::{Bytes, Lanes, Shorts};

#[derive(Clone, Copy)]
pub(crate) struct NeonShorts(pub(super) u16x16);

#[derive(Clone, Copy)]
pub(crate) struct EightShorts(pub(super) u16x8);

neon_lanes!(NeonShorts, registers: 2, signed: i16x16, count_ones: count_sixteen);
neon_lanes!(EightShorts, registers: 1, signed: i16x8, count_ones: count_eight);
wide_shorts!(NeonShorts, 16);
wide_shorts!(EightShorts, 8);

#[inline(always)]
fn count_eight(shorts: EightShorts) -> EightShorts {
    EightShorts(neon!(vpaddlq_u8(shorts.count_bytes().bytes())).into())
}

#[inline(always)]
fn count_sixteen(shorts: NeonShorts) -> NeonShorts {
    let [low, high]: [u16x8; 2] = cast(shorts.0);
    NeonShorts(cast([count_eight(EightShorts(low)).0, count_eight(EightShorts(high)).0]))
}

impl EightShorts {
    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        cast::<_, u8x16>(self.0).into()
    }

    #[inline(always)]
    fn from_bytes(bytes: uint8x16_t) -> Self {
        Self(cast(u8x16::from(bytes)))
    }
}

impl Bytes for EightShorts {
    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self::from_bytes(neon!(vaddq_u8(self.bytes(), other.bytes())))
    }

    #[inline(always)]
    fn equals_bytes(self, other: Self) -> Self {
        Self::from_bytes(neon!(vceqq_u8(self.bytes(), other.bytes())))
    }

    #[inline(always)]
    fn exceeds_bytes(self, other: Self) -> Self {
        Self::from_bytes(neon!(vcgtq_s8(
            vreinterpretq_s8_u8(self.bytes()),
            vreinterpretq_s8_u8(other.bytes())
        )))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self::from_bytes(neon!(vcntq_u8(self.bytes())))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.bytes(), other.bytes());
        neon!([Self::from_bytes(vzip1q_u8(a, b)), Self::from_bytes(vzip2q_u8(a, b))])
    }

    #[inline(always)]
    fn reversed_bytes(self) -> Option<Self> {
        Some(Self::from_bytes(neon!(vrbitq_u8(self.bytes()))))
    }
}
