//! What evaluation functions ask of a board.

use crate::othello::{Board, SquareSet};
use crate::simd::on_backend;
use crate::{AnyBackend, Backend};

impl Board {
    /// The number of [legal moves](Self::legal_moves).
    #[inline]
    #[must_use]
    pub fn mobility(self) -> usize {
        self.mobility_with(AnyBackend::detect())
    }

    /// [`mobility`](Self::mobility) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn mobility_with<B: Backend>(self, b: B) -> usize {
        on_backend!(b: B, |s| self.legal_moves_with(s).len())
    }

    /// The number of empty squares that touch an opponent's disc, diagonals included.
    #[inline]
    #[must_use]
    pub const fn potential_mobility(self) -> usize {
        (with_neighbors(self.opponent) & self.empty().0).count_ones() as usize
    }

    /// The discs of both players that touch an empty square, diagonals included.
    #[inline]
    #[must_use]
    pub const fn frontier(self) -> SquareSet {
        SquareSet(with_neighbors(self.empty().0) & self.occupied().0)
    }
}

#[inline]
pub(crate) const fn with_neighbors(bits: u64) -> u64 {
    let rows = bits | (bits << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (bits >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    rows | rows << 8 | rows >> 8
}
