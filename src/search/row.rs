//! Kernels on a node's row, which has a number for each action that is still without a child.
//! The other actions are [`CLOSED`].

use crate::AnyBackend;
use crate::network::priors::{CLOSED, exp, exponentiate};
use crate::simd::{Block, FLOAT_LANES, Floats, Simd, on_backend};

/// Turns logits into priors, given the greatest, and returns the greatest.
#[inline(never)]
pub(super) fn softmax(b: AnyBackend, row: &mut [Block], greatest: f32) -> f32 {
    on_backend!(b: AnyBackend, |s| {
        let scale = 1.0 / exponentiate::<_, true>(s, row, greatest);
        for block in row {
            *block = (s.floats(*block) * s.splat_float(scale)).to_array();
        }
        scale
    })
}

/// Writes the priors of a row of logits, given the greatest. `out` has a number for each action.
#[inline(never)]
pub(super) fn write_softmax(b: AnyBackend, row: &[Block], greatest: f32, out: &mut [f32]) {
    let scale = 1.0 / mass(b, row, greatest);
    on_backend!(b: AnyBackend, |s| {
        for (block, out) in row.iter().zip(out.chunks_mut(FLOAT_LANES)) {
            let powers = exp(s, s.floats(*block) - s.splat_float(greatest));
            out.copy_from_slice(&(powers * s.splat_float(scale)).to_array()[..out.len()]);
        }
    });
}

/// The lowest action with this number, which is in the row.
#[inline(never)]
pub(super) fn find(b: AnyBackend, row: &[Block], number: f32) -> usize {
    on_backend!(b: AnyBackend, |s| {
        for (index, block) in row.iter().enumerate() {
            let lanes = s.floats(*block).equal_lanes(s.splat_float(number));
            if lanes != 0 {
                return FLOAT_LANES * index + lanes.trailing_zeros() as usize;
            }
        }
        unreachable!()
    })
}

/// Closes an action, and returns the greatest number that is left.
#[inline(never)]
pub(super) fn close(b: AnyBackend, row: &mut [Block], action: usize) -> f32 {
    on_backend!(b: AnyBackend, |s| {
        // Storing one lane would stall the load of its block.
        let (mut greatest, block) = (s.splat_float(CLOSED), &mut row[action / FLOAT_LANES]);
        *block = s.floats(*block).only(!(1 << (action % FLOAT_LANES)), greatest).to_array();
        for block in row {
            greatest = greatest.max(s.floats(*block));
        }
        greatest.greatest()
    })
}

/// The sum of `e^(logit - greatest)`.
#[inline(never)]
pub(super) fn mass(b: AnyBackend, row: &[Block], greatest: f32) -> f32 {
    if greatest == CLOSED {
        return 0.0;
    }
    on_backend!(b: AnyBackend, |s| {
        let mut sum = s.splat_float(0.0);
        for block in row {
            sum = sum + exp(s, s.floats(*block) - s.splat_float(greatest));
        }
        sum.sum()
    })
}

/// The actions that are not closed, each with its number.
pub(super) fn open(row: &[Block]) -> impl Iterator<Item = (usize, f32)> {
    row.as_flattened().iter().copied().enumerate().filter(|&(_, number)| number != CLOSED)
}
