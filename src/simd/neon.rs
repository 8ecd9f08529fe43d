//! AArch64's NEON: `wide`, with `std::arch` for the instructions that it lacks.
//!
//! This file is compiled only for targets that have NEON, which is all that its intrinsics ask.

use core::arch::{aarch64::*, asm};

use wide::bytemuck::cast;
use wide::{i16x16, i64x4, u8x16, u16x8, u16x16, u32x4, u64x2, u64x4};

use super::floats::WideFloats;
use super::portable::{interleave, wide_lanes, wide_shorts};
use super::{FourWords, Lanes, Of256, Shorts, Simd, Words, WriteOnly};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct NeonWords(u64x4);

#[derive(Clone, Copy)]
pub(crate) struct NeonShorts(u16x16);

/// All ones in the `$lanes` of `$copies` that have the one bit of `$own`. From the intrinsic, the
/// optimiser makes two instructions.
macro_rules! has_bit {
    ($lanes:literal, $copies:expr, $own:ident) => {
        // Miri cannot run assembly.
        if cfg!(miri) {
            cast(($copies & $own).simd_eq($own))
        } else {
            let [a, b] = [$copies, $own].map(|lanes| uint8x16_t::from(cast::<_, u8x16>(lanes)));
            let found: uint8x16_t;
            // SAFETY: one NEON instruction, on registers alone.
            unsafe {
                asm!(
                    concat!("cmtst {:v}.", $lanes, ", {:v}.", $lanes, ", {:v}.", $lanes),
                    lateout(vreg) found, in(vreg) a, in(vreg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            u8x16::from(found)
        }
    };
}

/// Applies an expression of NEON intrinsics to both halves of a vector.
macro_rules! each_half {
    ($words:expr, |$half:ident| $body:expr) => {{
        let [low, high] = halves($words);
        // SAFETY: the target has NEON.
        let op = |$half: uint64x2_t| unsafe { $body };
        join(op(low), op(high))
    }};
}

impl Simd for Neon {
    type Words = NeonWords;
    type Shorts = NeonShorts;
    type Floats = WideFloats;
    type Native = Of256<Self>;

    const SHIFTS_EACH_LANE: bool = true;

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> NeonWords {
        NeonWords(lanes.into())
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> WideFloats {
        WideFloats::new(lanes)
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> NeonShorts {
        NeonShorts(lanes.into())
    }

    /// In all three expansions, each lane tests its own bit in a copy of `bits`, and the answer masks
    /// a one. Here each run of eight lanes gets copies of one byte.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let sources = u64x4::from([0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE]);
        let all = each_half!(sources, |half| vreinterpretq_u64_u8(vqtbl1q_u8(
            vreinterpretq_u8_u32(vdupq_n_u32(bits)),
            vreinterpretq_u8_u64(half)
        )));
        let mut bytes: [u8x16; 2] = cast(all);
        let own: u8x16 = cast([0x8040_2010_0804_0201u64; 2]);
        for copies in &mut bytes {
            *copies = has_bit!("16b", *copies, own) & u8x16::splat(1);
        }
        cast(bytes)
    }

    #[inline(always)]
    fn bits_to_halves(self, bits: u32, one: u16) -> [u16; 32] {
        let mut halves = [u16x8::splat(one); 4];
        for (index, eight) in halves.iter_mut().enumerate() {
            let copies = u16x8::splat((bits >> (index / 2 * 16)) as u16);
            let own = u16x8::from([1, 2, 4, 8, 16, 32, 64, 128]) << (index as u32 % 2 * 8);
            *eight &= cast::<_, u16x8>(has_bit!("8h", copies, own));
        }
        cast(halves)
    }

    #[inline(always)]
    fn write_floats(self, bits: u32, mut out: WriteOnly<'_, f32>) {
        for index in 0..8u32 {
            let own = u32x4::from([1, 2, 4, 8]) << (4 * index);
            let is_set = has_bit!("4s", u32x4::splat(bits), own);
            out.push(&cast::<_, [f32; 4]>(is_set & cast::<_, u8x16>([1f32; 4])));
        }
    }
}

wide_lanes!(NeonWords, signed: i64x4, is_zero: is_zero, count_ones: count_words);
wide_lanes!(NeonShorts, signed: i16x16, is_zero: is_zero, count_ones: count_shorts);
wide_shorts!(NeonShorts);

#[inline(always)]
fn halves(words: u64x4) -> [uint64x2_t; 2] {
    let [low, high]: [u64x2; 2] = cast(words);
    [low.into(), high.into()]
}

#[inline(always)]
fn join(low: uint64x2_t, high: uint64x2_t) -> u64x4 {
    cast([u64x2::from(low), u64x2::from(high)])
}

#[inline(always)]
fn pin(mut half: uint64x2_t) -> uint64x2_t {
    // Miri cannot run assembly.
    if cfg!(miri) {
        return half;
    }
    // SAFETY: it has no instruction.
    unsafe { asm!("/* {:v} */", inout(vreg) half, options(pure, nomem, nostack, preserves_flags)) };
    half
}

/// A pairwise maximum folds 128 bits into 64 sooner than a reduction across the register.
#[inline(always)]
fn is_zero(bits: u64x2) -> bool {
    // SAFETY: the target has NEON.
    unsafe {
        let quarters = vreinterpretq_u32_u64(bits.into());
        vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(quarters, quarters))) == 0
    }
}

#[inline(always)]
fn count_words(words: NeonWords) -> NeonWords {
    words.count_bytes().sum_bytes()
}

#[inline(always)]
fn count_shorts(shorts: NeonShorts) -> NeonShorts {
    NeonShorts(cast(each_half!(cast(shorts.0), |half| {
        vreinterpretq_u64_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(half))))
    })))
}

impl Words for NeonWords {
    type Array = [u64; 4];

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    fn filled_with(self, word: u64) -> Self {
        Self([word; 4].into())
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        let [low, high] = halves(self.0);
        Self(join(pin(low), pin(high)))
    }

    #[inline(always)]
    fn count_bytes(self) -> Self {
        Self(each_half!(self.0, |half| vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(half)))))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        Self(each_half!(self.0, |half| {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(half))))
        }))
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (halves(self.0), halves(other.0));
        // SAFETY: the target has NEON.
        Self(unsafe {
            join(vmull_u32(vmovn_u64(a), vmovn_u64(c)), vmull_u32(vmovn_u64(b), vmovn_u64(d)))
        })
    }
}

impl FourWords for NeonWords {
    #[inline(always)]
    fn shl_each(self, counts: [u64; 4]) -> Self {
        Self(self.0 << u64x4::from(counts))
    }

    #[inline(always)]
    fn shr_each(self, counts: [u64; 4]) -> Self {
        Self(self.0 >> u64x4::from(counts))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        interleave(self.0, other.0).map(Self)
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let ([low, high], [_, wrapped]) = (halves(self.0), halves(self.0 << shift));
        // SAFETY: the target has NEON.
        Self(unsafe { join(vextq_u64::<1>(wrapped, low), vextq_u64::<1>(low, high)) })
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let ([low, high], [wrapped, _]) = (halves(self.0), halves(self.0 >> shift));
        // SAFETY: the target has NEON.
        Self(unsafe { join(vextq_u64::<1>(low, high), vextq_u64::<1>(high, wrapped)) })
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let [low, high] = halves(self.0);
        // SAFETY: the target has NEON.
        unsafe {
            let nonzero = vmovn_high_u64(vmovn_u64(vtstq_u64(low, low)), vtstq_u64(high, high));
            vaddvq_u32(vandq_u32(nonzero, u32x4::from([1, 2, 4, 8]).into()))
        }
    }

    /// One sum across a register takes the place of three widening steps in each half.
    #[inline(always)]
    fn count_both(self, other: Self) -> usize {
        let [low, high] = halves((self.count_bytes() + other.count_bytes()).0);
        // SAFETY: the target has NEON.
        usize::from(unsafe { vaddlvq_u8(vreinterpretq_u8_u64(vaddq_u64(low, high))) })
    }

    #[inline(always)]
    fn count_pairs([a, b]: [Self; 2], [c, d]: [Self; 2]) -> [usize; 2] {
        [a.count_both(b), c.count_both(d)]
    }
}
