//! Points as cells of a padded array, where a neighbour is a constant offset away.

use super::Point;
use super::bit_layout::{MAX_AREA, SIDE};

/// One border column serves as the left and the right edge.
pub(crate) const STRIDE: usize = SIDE + 1;
/// The index of the top left point: past a border row, at the start of a cache line.
pub(crate) const ORIGIN: usize = 32;
/// An index is `ORIGIN` plus a nine-bit number, so the compiler can see that it and its neighbours
/// are in bounds, and checks none of them.
pub(crate) const CELLS: usize = ORIGIN + 512 + ORIGIN;

/// By a point's bit number, its cell; and by cell, its point.
static CONVERSIONS: ([Cell; 512], [Point; 512]) = {
    let (mut cells, mut points) = ([Cell::NONE; 512], [Point::at(0, 0); 512]);
    let mut index = 0;
    while index < MAX_AREA {
        let (x, y) = (index % SIDE, index / SIDE);
        cells[Point::at(x, y).bit()] = Cell::at(x, y);
        points[Cell::at(x, y).number()] = Point::at(x, y);
        index += 1;
    }
    (cells, points)
};

/// A cell's number, in the low nine bits. The others are free for flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell(pub(crate) u16);

impl Cell {
    /// Its number, 511, is no point's.
    pub(crate) const NONE: Self = Self(u16::MAX);

    #[inline(always)]
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self((y * STRIDE + x) as u16)
    }

    #[inline(always)]
    pub(crate) const fn of(point: Point) -> Self {
        CONVERSIONS.0[point.bit()]
    }

    #[inline(always)]
    pub(crate) const fn of_index(index: usize) -> Self {
        Self(index.wrapping_sub(ORIGIN) as u16)
    }

    #[inline(always)]
    pub(crate) const fn point(self) -> Point {
        CONVERSIONS.1[self.number()]
    }

    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        self.0 as usize % 512
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        ORIGIN + self.number()
    }

    /// The indices to the north, west, east and south.
    #[inline(always)]
    pub(crate) const fn neighbors(self) -> [usize; 4] {
        let at = self.index();
        [at - STRIDE, at - 1, at + 1, at + STRIDE]
    }

    /// The indices of the four corners around it, in reading order.
    #[inline(always)]
    pub(crate) const fn diagonals(self) -> [usize; 4] {
        let at = self.index();
        [at - STRIDE - 1, at - STRIDE + 1, at + STRIDE - 1, at + STRIDE + 1]
    }
}
