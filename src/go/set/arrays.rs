//! Point sets to and from a caller's arrays.

use crate::LengthError;
use crate::go::coords::bit_layout::{FIELD, SIDE, row_place};
use crate::go::{PointSet, SetupError, Size};

impl PointSet {
    /// The 21 rows from the top. Bit `x` of a row is column `x`.
    #[inline]
    #[must_use]
    pub fn to_rows(&self) -> [u32; 21] {
        core::array::from_fn(|y| self.row(y))
    }

    /// The set with these rows, laid out as by [`to_rows`](Self::to_rows). Missing rows are
    /// empty; a bit beyond 21x21 is an error.
    ///
    /// # Errors
    ///
    /// If a bit lies beyond 21x21.
    #[inline]
    pub fn from_rows(rows: &[u32]) -> Result<Self, SetupError> {
        let (rows, extra) = rows.split_at(rows.len().min(SIDE));
        if u64::from(rows.iter().fold(0, |all, row| all | row)) > FIELD
            || extra.iter().any(|&row| row != 0)
        {
            return Err(SetupError::StrayBits);
        }
        Ok(Self::from_fitting_rows(rows))
    }

    /// The points whose cell passes `is_member`. `cells` has one element for each point of the
    /// board, in reading order.
    ///
    /// ```
    /// use rowbits::go::{PointSet, Size};
    ///
    /// let size = Size::new(3, 2)?;
    /// let set = PointSet::from_cells(size, b"X.OOX.", |&cell| cell == b'X')?;
    /// let mut cells = [0.0; 6];
    /// set.write_cells(size, &mut cells, 1.0, 0.0)?;
    /// assert_eq!(cells, [1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `cells` does not have one element for each point.
    #[inline]
    pub fn from_cells<T>(
        size: Size,
        cells: &[T],
        is_member: impl Fn(&T) -> bool,
    ) -> Result<Self, LengthError> {
        LengthError::check(size.area(), cells.len())?;
        let mut rows = [0; SIDE];
        for (row, cells) in rows.iter_mut().zip(cells.chunks_exact(size.width())) {
            *row = cells.iter().rfold(0, |row, cell| row << 1 | u32::from(is_member(cell)));
        }
        Ok(Self::from_fitting_rows(&rows))
    }

    /// Writes `member` or `other` to each point's cell, in reading order.
    ///
    /// # Errors
    ///
    /// If `cells` does not have one element for each point.
    #[inline]
    pub fn write_cells<T: Copy>(
        &self,
        size: Size,
        cells: &mut [T],
        member: T,
        other: T,
    ) -> Result<(), LengthError> {
        LengthError::check(size.area(), cells.len())?;
        let values = [other, member];
        for (row, cells) in self.to_rows().into_iter().zip(cells.chunks_exact_mut(size.width())) {
            for (x, cell) in cells.iter_mut().enumerate() {
                *cell = values[(row >> x & 1) as usize];
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) const fn row(&self, y: usize) -> u32 {
        let (word, shift) = row_place(y);
        (self.0[word] >> shift & FIELD) as u32
    }

    #[inline(always)]
    pub(crate) fn from_fitting_rows(rows: &[u32]) -> Self {
        Self::from_each_row(|y| rows.get(y).map_or(0, |&row| row.into()))
    }

    /// Word by word, so that the loop unrolls and every shift is a constant.
    #[inline(always)]
    pub(crate) fn from_each_row(row: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for y in 0..8 {
            let last = if y + 16 < SIDE { row(y + 16) } else { 0 };
            set.0[row_place(y).0] = row(y) | row(y + 8) << SIDE | last << (2 * SIDE);
        }
        set
    }
}
