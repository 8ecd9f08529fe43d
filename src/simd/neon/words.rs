//! NEON's vectors of four 64-bit lanes, in two registers.

use core::arch::{aarch64::*, asm};

use wide::bytemuck::cast;
use wide::{i64x4, u64x2, u64x4};

use super::TwoWords;
use crate::simd::portable::interleave;
use crate::simd::{FourWords, Lanes, Words};

/// Lanes 0 and 1 share a register, as they lie in memory.
#[derive(Clone, Copy)]
pub(crate) struct NeonWords(pub(super) u64x4);

/// Lanes 0 and 2 share a register, and so do 1 and 3. A point set's four registers then hold rows that
/// follow each other, and only two of its eight vertical steps need a shuffle:
///
/// ```text
/// register    low, first   high, first   low, second   high, second
/// rows        0 and 4      1 and 5       2 and 6       3 and 7
/// ```
#[derive(Clone, Copy)]
pub(crate) struct SetWords(u64x4);

impl SetWords {
    #[inline(always)]
    pub(super) fn new(lanes: [u64; 4]) -> Self {
        Self(swap_middle(lanes.into()))
    }

    #[inline(always)]
    fn registers(self) -> [TwoWords; 2] {
        let [first, second]: [u64x2; 2] = cast(self.0);
        [TwoWords(first), TwoWords(second)]
    }
}

/// Applies an expression of NEON intrinsics to both halves of a vector.
macro_rules! each_half {
    ($words:expr, |$half:ident| $body:expr) => {{
        let [low, high] = halves($words);
        let op = |$half: uint64x2_t| neon!($body);
        join(op(low), op(high))
    }};
}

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

/// `[a, c, b, d]` from `[a, b, c, d]`.
#[inline(always)]
fn swap_middle(words: u64x4) -> u64x4 {
    let [low, high]: [u64x2; 2] = cast(words);
    let [first, second] = TwoWords(low).interleave(TwoWords(high));
    cast([first.0, second.0])
}

#[inline(always)]
fn count_words<W: Words>(words: W) -> W {
    words.count_bytes().sum_bytes()
}

/// Implements the traits of four words. The items are those of [`FourWords`] that move lanes.
macro_rules! four_words {
    ($vector:ident, middle_swapped: $swapped:literal, $($item:item)*) => {
        neon_lanes!($vector, registers: 2, signed: i64x4, count_ones: count_words);

        impl $vector {
            /// A number for each lane, in the registers' order. Constants stay constants.
            #[inline(always)]
            fn in_order([a, b, c, d]: [u64; 4]) -> u64x4 {
                if $swapped { [a, c, b, d] } else { [a, b, c, d] }.into()
            }
        }

        impl Words for $vector {
            type Array = [u64; 4];

            #[inline(always)]
            fn to_array(self) -> [u64; 4] {
                if $swapped { swap_middle(self.0) } else { self.0 }.to_array()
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
            fn reversed_bits(self) -> Option<Self> {
                let [low, high]: [u64x2; 2] = cast(self.0);
                Some(Self(cast([TwoWords(low).reversed_bits().0, TwoWords(high).reversed_bits().0])))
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
        }

        impl FourWords for $vector {
            #[inline(always)]
            fn shl_each(self, counts: [u64; 4]) -> Self {
                Self(self.0 << Self::in_order(counts))
            }

            #[inline(always)]
            fn shr_each(self, counts: [u64; 4]) -> Self {
                Self(self.0 >> Self::in_order(counts))
            }

            $($item)*

            #[inline(always)]
            fn occupied_lanes(self) -> u32 {
                let ([low, high], [first, second]) = (halves(self.0), halves(Self::in_order([1, 2, 4, 8])));
                // SAFETY: the target has NEON.
                unsafe {
                    let nonzero = vmovn_high_u64(vmovn_u64(vtstq_u64(low, low)), vtstq_u64(high, high));
                    vaddvq_u32(vandq_u32(nonzero, vmovn_high_u64(vmovn_u64(first), second)))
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
    };
}

four_words! { NeonWords, middle_swapped: false,
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        interleave(self.0, other.0).map(Self)
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let ([low, high], [_, wrapped]) = (halves(self.0), halves(self.0 << shift));
        Self(neon!(join(vextq_u64::<1>(wrapped, low), vextq_u64::<1>(low, high))))
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let ([low, high], [wrapped, _]) = (halves(self.0), halves(self.0 >> shift));
        Self(neon!(join(vextq_u64::<1>(low, high), vextq_u64::<1>(high, wrapped))))
    }
}

four_words! { SetWords, middle_swapped: true,
    const FILLS_COLUMNS: bool = true;

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        interleave(swap_middle(self.0), swap_middle(other.0)).map(|words| Self(swap_middle(words)))
    }

    #[inline(always)]
    fn rotate_up(self, shift: u32) -> Self {
        let ([first, second], [_, wrapped]) = (halves(self.0), halves(self.0 << shift));
        Self(join(neon!(vextq_u64::<1>(wrapped, second)), first))
    }

    #[inline(always)]
    fn rotate_down(self, shift: u32) -> Self {
        let ([first, second], [wrapped, _]) = (halves(self.0), halves(self.0 >> shift));
        Self(join(second, neon!(vextq_u64::<1>(first, wrapped))))
    }

    /// Each step starts from the one before, so bits go through all four registers, up and down at once.
    #[inline(always)]
    fn fill_columns(filled: [Self; 2], crossed: [Self; 2], region: [Self; 2]) -> [Self; 2] {
        let ([a, c], [b, d]) = (filled[0].registers(), filled[1].registers());
        let ([in_a, in_c], [in_b, in_d]) = (region[0].registers(), region[1].registers());
        let a = a.with_masked(in_a, crossed[0].registers()[0]);
        let d = d.with_masked(in_d, crossed[1].registers()[1]);
        let (b, c) = (b.with_masked(in_b, a), c.with_masked(in_c, d));
        let c = c.with_masked(in_c, b);
        let b = b.with_masked(in_b, c);
        let (a, d) = (a.with_masked(in_a, b), d.with_masked(in_d, c));
        [Self(cast([a.0, c.0])), Self(cast([b.0, d.0]))]
    }
}
