//! Every point's 3x3 code at once.

use crate::go::coords::bit_layout::SIDE;
use crate::go::{Board, Pattern, Position};
use crate::simd::{Sealed, on_backend};
use crate::{AnyBackend, Backend, LengthError};

impl Position {
    /// Writes every point's [`Pattern`], in reading order. Points with a stone get one too.
    ///
    /// # Errors
    ///
    /// If `out` does not have one element for each point.
    pub fn patterns(&self, out: &mut [Pattern]) -> Result<(), LengthError> {
        self.patterns_with(AnyBackend::detect(), out)
    }

    /// [`patterns`](Self::patterns) on back end `b`.
    ///
    /// # Errors
    ///
    /// As [`patterns`](Self::patterns).
    pub fn patterns_with<B: Backend>(&self, b: B, out: &mut [Pattern]) -> Result<(), LengthError> {
        LengthError::check(self.size().area(), out.len())?;
        write_patterns(Sealed::erased(b), &self.board, out);
        Ok(())
    }
}

/// Spreads each row into one number a point, and then shifts whole rows of those into place.
fn write_patterns(b: AnyBackend, board: &Board, out: &mut [Pattern]) {
    const COLUMNS: usize = 24;
    let (size, in_atari) = (board.size, board.in_atari_with(b));
    on_backend!(b: AnyBackend, |_simd| {
        // A point's content is in the low two bits, and its atari bit is bit 16.
        let mut rows = [[3; COLUMNS + 2]; SIDE + 2];
        let outside = u32::MAX << size.width();
        for (y, row) in rows[1..=size.height()].iter_mut().enumerate() {
            let [black, white] = [0, 1].map(|color| board.stones[color].row(y) | outside);
            let weak = in_atari.row(y);
            for (x, cell) in row[1..=COLUMNS].iter_mut().enumerate() {
                let has = |bits: u32, flag: u32| if bits & 1 << x != 0 { flag } else { 0 };
                *cell = has(black, 1) | has(white, 2) | has(weak, 1 << 16);
            }
        }
        for (y, out) in out.chunks_exact_mut(size.width()).enumerate() {
            let (above, level, below) = (&rows[y], &rows[y + 1], &rows[y + 2]);
            let mut codes = [Pattern(0); COLUMNS];
            for (x, code) in codes.iter_mut().enumerate() {
                let sides = [above[x + 1], level[x], level[x + 2], below[x + 1]];
                let corners = [above[x], above[x + 2], below[x], below[x + 2]];
                *code = Pattern::from_parts(sides, corners);
            }
            out.copy_from_slice(&codes[..size.width()]);
        }
    });
}
