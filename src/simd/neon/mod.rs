//! AArch64's NEON: `wide`, with `std::arch` for the instructions that it lacks.
//!
//! These files are compiled only for targets that have NEON, which is all that their intrinsics ask.

/// Evaluates intrinsics that touch no memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $intrinsics }
    };
}

/// [`wide_lanes!`] for a vector of one register or two, with NEON's selection.
macro_rules! neon_lanes {
    ($vector:ident, registers: $registers:literal, signed: $signed:ty, count_ones: $count_ones:path) => {
        $crate::simd::portable::wide_lanes!(
            $vector, signed: $signed, is_zero: super::is_zero::<$registers>, count_ones: $count_ones,
            const HAS_SELECT: bool = true;,
            #[inline(always)]
            fn with_masked(self, bits: Self, mask: Self) -> Self {
                self.replaced(bits, mask)
            },
            #[inline(always)]
            fn replaced(self, bits: Self, mask: Self) -> Self {
                Self(cast(super::insert::<$registers, true>(cast(self.0), cast(bits.0), cast(mask.0))))
            },
            #[inline(always)]
            fn with_unmasked(self, bits: Self, mask: Self) -> Self {
                Self(cast(super::insert::<$registers, false>(cast(self.0), cast(bits.0), cast(mask.0))))
            }
        );
    };
}

/// An instruction on two registers, which the optimiser must leave as it is. Miri cannot run assembly, so
/// it takes the expression.
macro_rules! exactly {
    ($instruction:literal, $lanes:literal, $a:expr, $b:expr, or $plain:expr) => {
        if cfg!(miri) {
            $plain
        } else {
            let result;
            // SAFETY: one NEON instruction, on registers alone.
            unsafe {
                core::arch::asm!(
                    concat!($instruction, " {:v}.", $lanes, ", {:v}.", $lanes, ", {:v}.", $lanes),
                    lateout(vreg) result, in(vreg) $a, in(vreg) $b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}

mod shorts;
mod two_words;
mod words;

pub(crate) use two_words::TwoWords;

use core::arch::{aarch64::*, asm};

use wide::bytemuck::{cast, cast_slice};
use wide::{f32x4, u8x16, u16x8};

use super::expand::EIGHT_FLOATS;
use super::floats::WideFloats;
use super::{Native, Of256, Picks, Simd, WriteOnly};
use shorts::{EightShorts, NeonShorts};
use words::{NeonWords, SetWords};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neon;

/// All ones in the bytes of `a` that share a bit with those of `b`. From the intrinsic, the optimiser makes
/// two instructions.
#[inline(always)]
fn bytes_meet(a: u8x16, b: u8x16) -> u8x16 {
    let (x, y) = (uint8x16_t::from(a), uint8x16_t::from(b));
    let found: uint8x16_t =
        exactly!("cmtst", "16b", x, y, or(!(a & b).simd_eq(u8x16::splat(0))).into());
    found.into()
}

/// [`bytes_meet`] for 16-bit lanes.
#[inline(always)]
fn shorts_meet(a: u16x8, b: u16x8) -> u16x8 {
    let (x, y) = (uint16x8_t::from(a), uint16x8_t::from(b));
    let found: uint16x8_t =
        exactly!("cmtst", "8h", x, y, or(!(a & b).simd_eq(u16x8::splat(0))).into());
    found.into()
}

impl Simd for Neon {
    type Words = NeonWords;
    type SetWords = SetWords;
    type Shorts = NeonShorts;
    type Floats = WideFloats;
    type Native = Of128;

    const SHIFTS_EACH_LANE: bool = true;
    const PICKS_QUICKLY: bool = true;

    #[inline(always)]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn words(self, lanes: [u64; 4]) -> NeonWords {
        NeonWords(lanes.into())
    }

    #[inline(always)]
    fn set_words(self, lanes: [u64; 4]) -> SetWords {
        SetWords::new(lanes)
    }

    #[inline(always)]
    fn floats(self, lanes: [f32; 16]) -> WideFloats {
        WideFloats::new(lanes)
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> NeonShorts {
        NeonShorts(lanes.into())
    }

    /// Each byte keeps the bit that it stands for, and three sums of pairs put eight together.
    #[inline(always)]
    fn pick_bits<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> u32 {
        let ([low, high], [low_masks, high_masks]) =
            (fetch(source, picks), cast::<_, [u8x16; 2]>(picks.masks));
        let own: u8x16 = cast([0x8040_2010_0804_0201u64; 2]);
        let (low, high) = (bytes_meet(low, low_masks) & own, bytes_meet(high, high_masks) & own);
        neon!({
            let twos = vpaddq_u8(low.into(), high.into());
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        })
    }

    #[inline(always)]
    fn pick_bytes<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> [u8; 32] {
        let ([low, high], [low_masks, high_masks]) =
            (fetch(source, picks), cast::<_, [u8x16; 2]>(picks.masks));
        let one = u8x16::splat(1);
        cast([bytes_meet(low, low_masks) & one, bytes_meet(high, high_masks) & one])
    }

    /// In both expansions, each lane tests its own bit in a copy of `bits`, and the answer masks
    /// a one. Here each run of eight lanes gets copies of one byte.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let mut bytes: [u8x16; 2] = cast([0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE]);
        let own: u8x16 = cast([0x8040_2010_0804_0201u64; 2]);
        for half in &mut bytes {
            let copies = neon!(vqtbl1q_u8(vreinterpretq_u8_u32(vdupq_n_u32(bits)), (*half).into()));
            *half = bytes_meet(u8x16::from(copies), own) & u8x16::splat(1);
        }
        cast(bytes)
    }

    #[inline(always)]
    fn bits_to_halves(self, bits: u32, one: u16) -> [u16; 32] {
        let mut halves = [u16x8::splat(one); 4];
        for (index, eight) in halves.iter_mut().enumerate() {
            let copies = u16x8::splat((bits >> (index / 2 * 16)) as u16);
            let own = u16x8::from([1, 2, 4, 8, 16, 32, 64, 128]) << (index as u32 % 2 * 8);
            *eight &= shorts_meet(copies, own);
        }
        cast(halves)
    }

    /// The table of the other back ends. With all loads before the stores, both go in pairs.
    #[inline(always)]
    fn write_floats(self, bits: &[u8; 4], mut out: WriteOnly<'_, f32>) {
        let eight = |index: usize| EIGHT_FLOATS.0[usize::from(bits[index])];
        let fours: [f32x4; 8] = cast([eight(0), eight(1), eight(2), eight(3)]);
        for four in fours {
            // SAFETY: the target has NEON, and the slice has room for four floats.
            unsafe { vst1q_f32(out.take(4).0.as_mut_ptr().cast(), four.into()) };
        }
    }
}

/// The bytes of `source` that hold the picked bits.
#[inline(always)]
fn fetch<const WORDS: usize>(source: &[u64; WORDS], picks: &Picks) -> [u8x16; 2] {
    let parts: &[[u64; 2]] = cast_slice(source);
    let part = |index: usize| uint8x16_t::from(cast::<_, u8x16>(parts[index]));
    cast::<_, [u8x16; 2]>(picks.bytes).map(|places| {
        u8x16::from(neon!(match WORDS {
            2 => vqtbl1q_u8(part(0), places.into()),
            _ => vqtbl4q_u8(uint8x16x4_t(part(0), part(1), part(2), part(3)), places.into()),
        }))
    })
}

/// A pairwise maximum folds 128 bits into 64 sooner than a reduction across the register.
#[inline(always)]
fn is_zero<const REGISTERS: usize>(bits: [u8x16; REGISTERS]) -> bool {
    neon!({
        let quarters = vreinterpretq_u32_u8((bits[0] | bits[REGISTERS - 1]).into());
        vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(quarters, quarters))) == 0
    })
}

/// Copies `bits` into `target` wherever the mask is `WHERE_SET`, or else clear. From the intrinsic, the optimiser
/// often makes three instructions.
#[inline(always)]
fn insert<const REGISTERS: usize, const WHERE_SET: bool>(
    mut target: [u8x16; REGISTERS],
    bits: [u8x16; REGISTERS],
    mask: [u8x16; REGISTERS],
) -> [u8x16; REGISTERS] {
    for index in 0..REGISTERS {
        if cfg!(miri) {
            let chosen = if WHERE_SET { mask[index] } else { !mask[index] };
            target[index] ^= (target[index] ^ bits[index]) & chosen;
            continue;
        }
        let mut kept = uint8x16_t::from(target[index]);
        let (bits, mask) = (uint8x16_t::from(bits[index]), uint8x16_t::from(mask[index]));
        macro_rules! run {
            ($instruction:literal) => {
                // SAFETY: one NEON instruction, on registers alone.
                unsafe {
                    asm!(
                        concat!($instruction, " {:v}.16b, {:v}.16b, {:v}.16b"),
                        inlateout(vreg) kept, in(vreg) bits, in(vreg) mask,
                        options(pure, nomem, nostack, preserves_flags),
                    )
                }
            };
        }
        if WHERE_SET {
            run!("bit")
        } else {
            run!("bif")
        }
        target[index] = kept.into();
    }
    target
}

/// Batches of 16-bit or 8-bit lanes take one register a vector. With two, their rows would not fit the 32.
#[derive(Clone, Copy)]
pub(crate) struct Of128(Of256<Neon>);

impl From<Neon> for Of128 {
    #[inline(always)]
    fn from(neon: Neon) -> Self {
        Self(Of256(neon))
    }
}

impl Native for Of128 {
    type Words = NeonWords;
    type Shorts = EightShorts;
    type Ring = super::Pair<NeonWords>;

    #[inline(always)]
    fn ring(self, words: [u64; 8]) -> Self::Ring {
        self.0.ring(words)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> NeonWords {
        self.0.splat(word)
    }

    #[inline(always)]
    fn splat_short(self, short: u16) -> EightShorts {
        self.shorts([short; 8])
    }

    #[inline(always)]
    fn words(self, lane: impl FnMut(usize) -> u64) -> NeonWords {
        self.0.words(lane)
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 8]) -> EightShorts {
        EightShorts(lanes.into())
    }

    #[inline(always)]
    fn unzip(self, pair: impl Fn(usize) -> [u64; 2]) -> [NeonWords; 2] {
        self.0.unzip(pair)
    }

    #[inline(always)]
    fn zip(self, vectors: [NeonWords; 2], take: impl FnMut(usize, [u64; 2])) {
        self.0.zip(vectors, take);
    }
}
