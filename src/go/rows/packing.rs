//! Row-words as callers see them: Smith's two packings, and the hash of the rows.

use super::RowPlanes;
use crate::LengthError;
use crate::go::coords::bit_layout::{FIELD, SIDE};
use crate::go::kernel::slot;
use crate::go::{SetupError, Size};

/// How an exported row holds its planes. Bit `x` of a plane is column `x`, and from the low end
/// the planes are empty, black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Packing {
    /// 21-21-21: planes at bits 0, 21 and 42.
    Dense,
    /// 19+1+19+1+19: planes at bits 0, 20 and 40, with a zero between. Width 19 at most.
    Buffered,
}

impl Packing {
    /// The distance between planes, once `rows` words are known to suit the size.
    fn stride(self, size: Size, rows: usize) -> Result<usize, SetupError> {
        LengthError::check(size.height(), rows)?;
        match self {
            Self::Dense => Ok(SIDE),
            Self::Buffered if size.width() <= 19 => Ok(20),
            Self::Buffered => Err(SetupError::TooWide),
        }
    }
}

const PRIME: u64 = (1 << 61) - 1;
const HASH_BASE: u64 = 0x0123_4567_89AB_CDEF;

/// `HASH_BASE` to the power `y + 1`.
const WEIGHTS: [u64; SIDE] = {
    let mut weights = [HASH_BASE; SIDE];
    let mut y = 1;
    while y < SIDE {
        weights[y] = (weights[y - 1] as u128 * HASH_BASE as u128 % PRIME as u128) as u64;
        y += 1;
    }
    weights
};

/// Moves the first `width` columns of each plane to another stride.
fn restride(row: u64, width: usize, from: usize, to: usize) -> u64 {
    let columns = FIELD >> (SIDE - width);
    (0..3).fold(0, |moved, plane| moved | (row >> (from * plane) & columns) << (to * plane))
}

impl RowPlanes {
    /// Reads one word for each row of the board, from the top. A bit off the board is an error.
    ///
    /// # Errors
    ///
    /// If the rows do not match the size, or the board is too wide for the packing.
    pub fn import(size: Size, packing: Packing, rows: &[u64]) -> Result<Self, SetupError> {
        let stride = packing.stride(size, rows.len())?;
        let mut planes = Self::EMPTY;
        for (y, &row) in rows.iter().enumerate() {
            if restride(row, size.width(), stride, stride) != row {
                return Err(SetupError::StrayBits);
            }
            planes.0[slot(y)] = restride(row, size.width(), stride, SIDE);
        }
        Ok(planes)
    }

    /// Writes one word for each row of the board, from the top. A point off the board is an error.
    ///
    /// # Errors
    ///
    /// As [`import`](Self::import).
    pub fn export(&self, size: Size, packing: Packing, rows: &mut [u64]) -> Result<(), SetupError> {
        let stride = packing.stride(size, rows.len())?;
        let on_board = |y| if y < size.height() { size.width() } else { 0 };
        if (0..SIDE).any(|y| restride(self.0[slot(y)], on_board(y), SIDE, SIDE) != self.0[slot(y)])
        {
            return Err(SetupError::StrayBits);
        }
        for (y, row) in rows.iter_mut().enumerate() {
            *row = restride(self.0[slot(y)], size.width(), SIDE, stride);
        }
        Ok(())
    }

    /// The sum of `row[y] * 0x0123456789ABCDEF^(y + 1)` modulo `2^61 - 1`, over the rows of the
    /// [dense](Packing::Dense) packing. It is the same in every release and on every target.
    #[inline]
    #[must_use]
    pub fn row_hash(&self) -> u64 {
        // 2^61 is 1 modulo the prime, so high bits fold onto low bits by addition.
        let fold = |wide: u128| (wide & u128::from(PRIME)) + (wide >> 61);
        let product = |y: usize| u128::from(self.0[slot(y)]) * u128::from(WEIGHTS[y]);
        // A product is below 2^125, so eight of them fit before a fold.
        let folded = |rows: core::ops::Range<usize>| fold(rows.map(product).sum());
        let sum = folded(0..8) + folded(8..16) + folded(16..SIDE);
        fold(fold(sum)) as u64 % PRIME
    }
}
