//! Each point's code and weight, and their sums by row.

use super::Weights;
use crate::Color;
use crate::go::Point;
use crate::go::coords::cell::{CELLS, Cell, STRIDE};

/// The code of a cell that is not empty. Adding neighbours to it never makes it a real one.
pub(super) const BLOCKED: u32 = 1 << 20;

/// Weights and sums hold both colours, as [`Weights::both`] gives them.
#[derive(Clone, Copy)]
pub(super) struct Tally<'weights> {
    pub(super) table: &'weights Weights,
    codes: [u32; CELLS],
    pub(super) weights: [u64; CELLS],
    /// Row `y` is at `y + 1`.
    pub(super) rows: [u64; 34],
    pub(super) total: u64,
}

impl<'weights> Tally<'weights> {
    pub(super) fn new(table: &'weights Weights) -> Self {
        Self { table, codes: [BLOCKED; CELLS], weights: [0; CELLS], rows: [0; 34], total: 0 }
    }

    /// Gives a cell a new code, and returns what that adds to the sums.
    #[inline(always)]
    fn recode(&mut self, index: usize, code: u32) -> u64 {
        let weight = self.table.both(code);
        self.codes[index] = code;
        weight.wrapping_sub(core::mem::replace(&mut self.weights[index], weight))
    }

    #[inline(always)]
    fn add_to_row(&mut self, row: usize, change: u64) {
        self.rows[row] = self.rows[row].wrapping_add(change);
        self.total = self.total.wrapping_add(change);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, point: Point, code: u32) {
        let change = self.recode(Cell::of(point).index(), code);
        self.add_to_row(point.y() % 32 + 1, change);
    }

    /// Enters a stone in the codes around it. Their atari bits are left to the caller.
    #[inline(always)]
    pub(super) fn add_stone(&mut self, point: Point, color: Color) {
        let (corner, content) = (Cell::of(point).index() - STRIDE - 1, 1 << color as u32);
        for y in 0..3 {
            let mut change = 0u64;
            for x in 0..3 {
                let index = corner + y * STRIDE + x;
                // The stone lies opposite: it is the last place of its north-west neighbour's code.
                let code = match 3 * y + x {
                    4 => BLOCKED,
                    place => self.codes[index] | content << (2 * (7 + place / 5 - place)),
                };
                change = change.wrapping_add(self.recode(index, code));
            }
            self.add_to_row(point.y() % 32 + y, change);
        }
    }
}
