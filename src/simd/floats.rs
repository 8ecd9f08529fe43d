//! Vectors of `f32`.
//!
//! They have 16 lanes on every back end, in as few registers as it can manage, and only operations
//! that IEEE 754 defines to the bit. So a sum is added in the same order everywhere, and is the same.

use core::ops::{Add, Mul, Sub};

use wide::bytemuck::cast;
use wide::{f32x4, u32x4};

/// The number of lanes in [`Floats`].
pub(crate) const FLOAT_LANES: usize = 16;

/// The lanes of [`Floats`] in memory.
pub(crate) type Block = [f32; FLOAT_LANES];

/// 16 lanes of `f32`. A `u16` stands for some of them, lane 0 in its lowest bit.
pub(crate) trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn to_array(self) -> Block;

    /// The greater in each lane. With a NaN, or with zeros of both signs, it may be either.
    fn max(self, other: Self) -> Self;

    /// The lanes that are equal.
    #[cfg_attr(
        not(any(feature = "search", test)),
        allow(dead_code, reason = "only the search needs it")
    )]
    fn equal_lanes(self, other: Self) -> u16;

    /// These lanes, and `rest` in the others.
    fn only(self, lanes: u16, rest: Self) -> Self;

    /// `marker` in the lanes where `source` equals it, and `self` in the others.
    fn marked_like(self, source: Self, marker: Self) -> Self;

    /// Each lane's bits moved up by 23, so that its low nine become a sign and an exponent.
    fn low_bits_as_exponent(self) -> Self;

    /// Adds the upper half of the lanes to the lower, until one is left.
    #[inline(always)]
    fn sum(self) -> f32 {
        fold(self.to_array(), |a, b| a + b)
    }

    /// [`max`](Self::max) of all lanes.
    #[inline(always)]
    fn greatest(self) -> f32 {
        fold(self.to_array(), |a, b| if a > b { a } else { b })
    }
}

#[inline(always)]
fn fold(mut lanes: Block, join: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

/// Plain numbers, for `scalar`.
#[derive(Clone, Copy)]
pub(crate) struct ScalarFloats(pub(super) Block);

#[inline]
fn each_lane(lane: impl FnMut(usize) -> f32) -> Block {
    core::array::from_fn(lane)
}

operators! { [] ScalarFloats:
    Add<Self>::add = |a, b| each_lane(|i| a.0[i] + b.0[i]);
    Sub<Self>::sub = |a, b| each_lane(|i| a.0[i] - b.0[i]);
    Mul<Self>::mul = |a, b| each_lane(|i| a.0[i] * b.0[i]);
}

impl Floats for ScalarFloats {
    #[inline(always)]
    fn to_array(self) -> Block {
        self.0
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each_lane(|i| if self.0[i] > other.0[i] { self.0[i] } else { other.0[i] }))
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u16 {
        (0..FLOAT_LANES).fold(0, |lanes, i| lanes | u16::from(self.0[i] == other.0[i]) << i)
    }

    #[inline(always)]
    fn only(self, lanes: u16, rest: Self) -> Self {
        // By masks, since a branch on each lane would often be mispredicted.
        Self(each_lane(|i| {
            let kept = u32::from(lanes & 1 << i != 0).wrapping_neg();
            f32::from_bits(self.0[i].to_bits() & kept | rest.0[i].to_bits() & !kept)
        }))
    }

    #[inline(always)]
    fn marked_like(self, source: Self, marker: Self) -> Self {
        Self(each_lane(|i| if source.0[i] == marker.0[i] { marker.0[i] } else { self.0[i] }))
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self(each_lane(|i| f32::from_bits(self.0[i].to_bits() << 23)))
    }
}

/// Four of `wide`'s vectors, for `portable` and `neon`.
#[derive(Clone, Copy)]
pub(crate) struct WideFloats([f32x4; 4]);

impl WideFloats {
    #[inline(always)]
    pub(super) fn new(lanes: Block) -> Self {
        Self(cast(lanes))
    }
}

#[inline(always)]
fn each_quarter(quarter: impl Fn(usize) -> f32x4) -> [f32x4; 4] {
    [quarter(0), quarter(1), quarter(2), quarter(3)]
}

operators! { [] WideFloats:
    Add<Self>::add = |a, b| each_quarter(|i| a.0[i] + b.0[i]);
    Sub<Self>::sub = |a, b| each_quarter(|i| a.0[i] - b.0[i]);
    Mul<Self>::mul = |a, b| each_quarter(|i| a.0[i] * b.0[i]);
}

impl Floats for WideFloats {
    #[inline(always)]
    fn to_array(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each_quarter(|i| self.0[i].fast_max(other.0[i])))
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u16 {
        (0..4).fold(0, |lanes, i| lanes | self.0[i].simd_eq(other.0[i]).to_bitmask() << (4 * i))
            as u16
    }

    #[inline(always)]
    fn only(self, lanes: u16, rest: Self) -> Self {
        Self(each_quarter(|i| {
            let own = u32x4::from([1, 2, 4, 8]) << (4 * i as u32);
            let kept: f32x4 = cast((u32x4::splat(lanes.into()) & own).simd_eq(own));
            kept.select(self.0[i], rest.0[i])
        }))
    }

    #[inline(always)]
    fn marked_like(self, source: Self, marker: Self) -> Self {
        Self(each_quarter(|i| source.0[i].simd_eq(marker.0[i]).select(marker.0[i], self.0[i])))
    }

    #[inline(always)]
    fn low_bits_as_exponent(self) -> Self {
        Self(each_quarter(|i| cast(cast::<_, u32x4>(self.0[i]) << 23u32)))
    }
}
