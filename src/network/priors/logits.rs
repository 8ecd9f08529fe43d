//! The number types in which a network gives its logits.

use super::{MOST_ACTIONS, Turn};
use crate::simd::{Block, on_backend};
use crate::{AnyBackend, Bf16, F16};

/// A type of logits: `f32`, [`F16`] or [`Bf16`]. [`F16::view`] takes a buffer of `u16` for the last two.
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Logit: Sealed + Copy {}

pub(crate) trait Sealed: Sized {
    fn erased(logits: &[Self]) -> Logits<'_>;
}

macro_rules! logit_types {
    ($($type:ty => $variant:ident),*) => {
        /// Logits without their type, so that the kernels are compiled only once.
        #[derive(Clone, Copy)]
        pub(crate) enum Logits<'a> {
            $($variant(&'a [$type])),*
        }

        impl<'a> Logits<'a> {
            #[inline]
            pub(crate) fn of<T: Logit>(logits: &'a [T]) -> Self {
                T::erased(logits)
            }

            pub(crate) const fn len(self) -> usize {
                match self {
                    $(Self::$variant(logits) => logits.len()),*
                }
            }

            /// One of several rows that lie end to end. It runs on into the next up to a whole block, which
            /// is then masked, and need not be copied first.
            #[cfg(feature = "search")]
            #[inline]
            pub(crate) fn row(self, index: usize, len: usize) -> Self {
                let end = self.len().min(index * len + len.next_multiple_of(crate::simd::FLOAT_LANES));
                match self {
                    $(Self::$variant(logits) => Self::$variant(&logits[index * len..end])),*
                }
            }
        }

        $(impl Logit for $type {}

        impl Sealed for $type {
            #[inline]
            fn erased(logits: &[Self]) -> Logits<'_> {
                Logits::$variant(logits)
            }
        })*
    };
}

logit_types!(f32 => Single, F16 => Half, Bf16 => Brain);

impl<'a> Logits<'a> {
    /// Writes them to `row` in the board's order. Leading blocks that need no change are returned instead.
    #[inline]
    pub(super) fn turn_into(self, b: AnyBackend, turn: &Turn, row: &mut [Block]) -> &'a [Block] {
        match self {
            Self::Single(logits) if turn.changes_nothing() => {
                let (whole, rest) = logits.as_chunks();
                if !rest.is_empty() {
                    row[whole.len()][..rest.len()].copy_from_slice(rest);
                }
                return whole;
            }
            Self::Single(logits) => turn.undo(logits, row.as_flattened_mut()),
            _ if turn.changes_nothing() => self.widen(b, row.as_flattened_mut()),
            _ => {
                let mut wide = [0.0; MOST_ACTIONS];
                self.widen(b, &mut wide);
                turn.undo(&wide[..self.len()], row.as_flattened_mut());
            }
        }
        &[]
    }

    /// The compiler turns these loops into the back end's vectors.
    #[inline(never)]
    fn widen(self, b: AnyBackend, out: &mut [f32]) {
        on_backend!(b: AnyBackend, |_simd| match self {
            Self::Single(logits) => out[..logits.len()].copy_from_slice(logits),
            Self::Half(logits) => {
                for (out, logit) in out.iter_mut().zip(logits) {
                    *out = from_half(logit.0.into());
                }
            }
            Self::Brain(logits) => {
                for (out, logit) in out.iter_mut().zip(logits) {
                    *out = f32::from_bits(u32::from(logit.0) << 16);
                }
            }
        });
    }
}

/// The exact value of a half-precision float: a sign, 5 bits of exponent with a bias of 15, and 10 of fraction.
#[inline(always)]
fn from_half(bits: u32) -> f32 {
    let (sign, rest) = (bits >> 15 << 31, bits & 0x7FFF);
    let magnitude = match rest >> 10 {
        0 => (rest.cast_signed() as f32 / 16_777_216.0).to_bits(),
        31 => rest << 13 | 0x7F80_0000,
        _ => (rest << 13) + ((127 - 15) << 23),
    };
    f32::from_bits(sign | magnitude)
}
