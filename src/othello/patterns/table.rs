//! Indices by table.
//!
//! A list of squares reads as a base-3 number, so an index is a sum over the discs, and the discs
//! of one row add up to something that can be tabulated:
//!
//! ```text
//! list a1 b1 a2      own on a1, opponent on b1 and a2:   1 + 2 * 3 + 2 * 9
//! row 1, bits 01 -> 1      row 1, bits 10 -> 3      row 2, bits 01 -> 9
//! ```
//!
//! An entry holds that sum for every list, one in each lane. All indices then take sixteen lookups
//! and no branch, and a move changes them by one entry for each disc.
use alloc::{boxed::Box, vec};

use super::Side;
use crate::othello::{Board, Square, SquareSet};
use crate::simd::{SHORT_LANES, Shorts, Simd};

/// For each list of `VECTORS` vectors of them, a sum of digit values.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry<const VECTORS: usize>([[u16; SHORT_LANES]; VECTORS]);

#[derive(Clone)]
pub(super) struct Table<const VECTORS: usize> {
    /// By row, and by its eight bits.
    rows: Box<[[Entry<VECTORS>; 256]; 8]>,
    /// By square. A last one of zeros stands for no square.
    squares: [Entry<VECTORS>; 65],
}

impl<const VECTORS: usize> Table<VECTORS> {
    pub(super) fn new() -> Box<Self> {
        // By way of a vector, since `Box::new` would build it on the stack.
        let rows = vec![[Entry([[0; SHORT_LANES]; VECTORS]); 256]; 8].into_boxed_slice();
        let rows = rows.try_into().unwrap_or_else(|_| unreachable!());
        Box::new(Self { rows, squares: [Entry([[0; SHORT_LANES]; VECTORS]); 65] })
    }

    pub(super) fn add(&mut self, lane: usize, square: Square, value: u16) {
        self.squares[square.index()].0.as_flattened_mut()[lane] = value;
        for (bits, entry) in self.rows[square.y()].iter_mut().enumerate() {
            entry.0.as_flattened_mut()[lane] += (bits >> square.x() & 1) as u16 * value;
        }
    }

    #[inline(always)]
    pub(super) fn indices<S: Simd>(&self, s: S, board: Board, out: &mut [[u16; SHORT_LANES]]) {
        let mut sums = [[s.splat_short(0); VECTORS]; 2];
        for (y, row) in self.rows.iter().enumerate() {
            add(s, &mut sums[0], &row[usize::from((board.own >> (8 * y)) as u8)]);
            add(s, &mut sums[1], &row[usize::from((board.opponent >> (8 * y)) as u8)]);
        }
        for (vector, out) in out[..VECTORS].iter_mut().enumerate() {
            *out = (sums[0][vector] + sums[1][vector] + sums[1][vector]).to_array();
        }
    }

    #[inline(always)]
    pub(super) fn change<S: Simd>(
        &self,
        s: S,
        square: Square,
        flips: SquareSet,
    ) -> Change<'_, S, VECTORS> {
        let (mut flipped, mut rest) = ([s.splat_short(0); VECTORS], flips.0);
        loop {
            // Most moves flip four discs at most, so the test is seldom mispredicted.
            for _ in 0..4 {
                add(s, &mut flipped, &self.squares[rest.trailing_zeros() as usize]);
                rest &= rest.wrapping_sub(1);
            }
            if rest == 0 {
                break;
            }
        }
        Change { disc: &self.squares[square.index()], flipped }
    }
}

/// The digit values of a move's new disc, and the sum of those that it flips.
pub(super) struct Change<'a, S: Simd, const VECTORS: usize> {
    disc: &'a Entry<VECTORS>,
    flipped: [S::Shorts; VECTORS],
}

impl<S: Simd, const VECTORS: usize> Change<'_, S, VECTORS> {
    #[inline(always)]
    pub(super) fn apply(&self, s: S, mover: Side, indices: &mut [u16]) {
        for (vector, index) in indices.as_chunks_mut().0[..VECTORS].iter_mut().enumerate() {
            let (disc, flipped) = (s.shorts(self.disc.0[vector]), self.flipped[vector]);
            let change = match mover {
                Side::Own => disc - flipped,
                Side::Opponent => disc + disc + flipped,
            };
            *index = (s.shorts(*index) + change).to_array();
        }
    }
}

#[inline(always)]
fn add<S: Simd, const VECTORS: usize>(
    s: S,
    sums: &mut [S::Shorts; VECTORS],
    entry: &Entry<VECTORS>,
) {
    for (sum, &lanes) in sums.iter_mut().zip(&entry.0) {
        *sum = *sum + s.shorts(lanes);
    }
}
