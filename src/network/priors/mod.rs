//! From a network's logits to priors, for both games.
//!
//! ```text
//! turn           put the logits in the board's order, as f32
//! mask           give illegal actions -inf, and find the greatest that is left
//! exponentiate   e^(logit - greatest), and the sum of those
//! scale          by 1 / sum
//! ```
//!
//! The turn comes first, so a symmetry changes no bit of the result. A *row* here is one number for
//! each action, in whole blocks. What follows the last action is masked like an illegal one.

mod exp;
mod logits;
mod turn;

pub(crate) use exp::exp;
pub use logits::Logit;
pub(crate) use logits::Logits;
pub(crate) use turn::Turn;

use wide::bytemuck::cast_slice_mut;

use crate::common::error::error_messages;
use crate::simd::{Block, FLOAT_LANES, Floats, Simd, on_backend};
use crate::{AnyBackend, LengthError};

/// Room for a block, on a cache line of its own.
pub(crate) type Line = wide::f32x16;

/// Bit `i % 64` of word `i / 64` says whether action `i` is legal.
pub(crate) type Legal = [u64; 7];

/// The largest board's actions, rounded up to whole blocks.
pub(crate) const MOST_ACTIONS: usize = 64 * 7;

/// In a row, an action that cannot be taken.
pub(crate) const CLOSED: f32 = f32::NEG_INFINITY;

/// Writes the softmax of the legal actions' logits, and 0 for the others. The slices have the right lengths.
#[inline(never)]
pub(crate) fn write_priors(
    b: AnyBackend,
    turn: &Turn,
    legal: &Legal,
    logits: Logits<'_>,
    out: &mut [f32],
) -> Result<(), PriorError> {
    // Clearing the room for a large board would be much of a small one's time.
    let (mut small, mut large);
    let room: &mut [Line] = if out.len() <= 6 * FLOAT_LANES {
        small = [Line::ZERO; 6];
        &mut small
    } else {
        large = [Line::ZERO; MOST_ACTIONS / FLOAT_LANES];
        &mut large
    };
    let row: &mut [Block] = cast_slice_mut(&mut room[..out.len().div_ceil(FLOAT_LANES)]);
    let greatest = masked(b, turn, legal, logits, row)?;
    on_backend!(b: AnyBackend, |s| {
        let scale = 1.0 / exponentiate::<_, false>(s, row, greatest);
        let (whole, rest) = out.as_chunks_mut();
        for (out, block) in whole.iter_mut().zip(&*row) {
            *out = (s.floats(*block) * s.splat_float(scale)).to_array();
        }
        for (out, power) in rest.iter_mut().zip(&row[row.len() - 1]) {
            *out = power * scale;
        }
    });
    Ok(())
}

/// Fills `row` with the legal actions' logits in the board's order, and returns the greatest.
#[inline(never)]
pub(crate) fn masked(
    b: AnyBackend,
    turn: &Turn,
    legal: &Legal,
    logits: Logits<'_>,
    row: &mut [Block],
) -> Result<f32, PriorError> {
    let (unturned, blocks) = (logits.turn_into(b, turn, row), &mut *row);
    let (greatest, total) = on_backend!(b: AnyBackend, |s| {
        let (closed, lanes) = (s.splat_float(CLOSED), legal.map(u64::to_le_bytes));
        let (mut greatest, mut total) = (closed, s.splat_float(0.0));
        let lanes = lanes.as_flattened().as_chunks().0;
        for (index, (block, &lanes)) in blocks.iter_mut().zip(lanes).enumerate() {
            let logits = s.floats(*unturned.get(index).unwrap_or(block));
            let kept = logits.only(u16::from_le_bytes(lanes), closed);
            (greatest, total, *block) = (greatest.max(kept), total + kept, kept.to_array());
        }
        (greatest.greatest(), total.sum())
    });
    // A NaN or +inf always shows in the total. So may an overflow, which is no error.
    if total.is_nan() || total == f32::INFINITY {
        let is_bad = |logit: &f32| logit.is_nan() || *logit == f32::INFINITY;
        if let Some(action) = row.as_flattened().iter().position(is_bad) {
            return Err(PriorError::Logit { index: turn.place(action) });
        }
    }
    if greatest == CLOSED { Err(PriorError::NoAction) } else { Ok(greatest) }
}

/// Replaces each logit by `e^(logit - greatest)`, and returns their sum. [`CLOSED`] counts as 0, and
/// becomes 0 unless `KEEPS_CLOSED`.
#[inline(always)]
pub(crate) fn exponentiate<S: Simd, const KEEPS_CLOSED: bool>(
    s: S,
    row: &mut [Block],
    greatest: f32,
) -> f32 {
    let mut sum = s.splat_float(0.0);
    for block in row {
        let logits = s.floats(*block);
        let powers = exp(s, logits - s.splat_float(greatest));
        sum = sum + powers;
        let closed = s.splat_float(CLOSED);
        *block = if KEEPS_CLOSED { powers.marked_like(logits, closed) } else { powers }.to_array();
    }
    sum.sum()
}

/// Why a row of logits gave no priors. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PriorError {
    /// A slice has the wrong length.
    Length(LengthError),
    /// The Go board, after its symmetry, does not fit the network.
    TooLarge,
    /// A legal action's logit is NaN or +inf.
    Logit {
        /// Its place among the logits.
        index: usize,
    },
    /// Every legal action's logit is -inf.
    NoAction,
}

impl From<LengthError> for PriorError {
    fn from(error: LengthError) -> Self {
        Self::Length(error)
    }
}

error_messages! { PriorError:
    Self::Length(error) => "{error}";
    Self::TooLarge => "the board does not fit the network";
    Self::Logit { index } => "logit {index}, of a legal action, is NaN or +inf";
    Self::NoAction => "the logits of all legal actions are -inf";
}
