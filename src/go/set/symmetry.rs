//! Turning and mirroring point sets.

use crate::Symmetry;
use crate::go::coords::bit_layout::SIDE;
use crate::go::{PointSet, Size};

impl PointSet {
    /// The set's image on a board of [`size.transformed(symmetry)`](Size::transformed). Points off
    /// the board are dropped.
    #[must_use]
    pub fn transformed(&self, size: Size, symmetry: Symmetry) -> Self {
        let mut rows = (*self & size.points()).to_rows();
        // Reversing the order of rows is cheap, so `x` is mirrored before it leaves the `y` axis.
        if symmetry.transposes() {
            if symmetry.mirrors_x() {
                rows[..size.height()].reverse();
            }
            transpose(&mut rows);
        } else if symmetry.mirrors_x() {
            rows = rows.map(|row| row.reverse_bits() >> (32 - size.width()));
        }
        if symmetry.mirrors_y() {
            rows[..size.transformed(symmetry).height()].reverse();
        }
        Self::from_fitting_rows(&rows)
    }
}

/// Swaps the off-diagonal quarters of every 32-, 16-, 8-, 4- and 2-wide block.
fn transpose(rows: &mut [u32; SIDE]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(square: &mut [u32; 32]) {
        let left = u32::MAX / ((1 << HALF) + 1);
        for block in square.chunks_exact_mut(2 * HALF) {
            let (top, bottom) = block.split_at_mut(HALF);
            for (upper, lower) in top.iter_mut().zip(bottom) {
                let differing = (*upper >> HALF ^ *lower) & left;
                *upper ^= differing << HALF;
                *lower ^= differing;
            }
        }
    }

    let mut square = [0; 32];
    square[..SIDE].copy_from_slice(rows);
    swap_quarters::<16>(&mut square);
    swap_quarters::<8>(&mut square);
    swap_quarters::<4>(&mut square);
    swap_quarters::<2>(&mut square);
    swap_quarters::<1>(&mut square);
    rows.copy_from_slice(&square[..SIDE]);
}
