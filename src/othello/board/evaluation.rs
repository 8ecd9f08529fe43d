//! What evaluation functions ask of a board.

use crate::othello::kernel::rays::{STEPS, full_lines};
use crate::othello::{Board, SquareSet};
use crate::simd::{Lanes, Simd, Words, on_backend};
use crate::{AnyBackend, Backend, Symmetry};

/// At `own << 8 | opponent`: the discs of an edge that no way of filling it can flip.
static STABLE_EDGES: &[u8; 1 << 16] =
    include_bytes!(concat!(env!("OUT_DIR"), "/othello_edges.bin"));

const INNER_SQUARES: u64 = 0x007E_7E7E_7E7E_7E00;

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

    /// Discs of both players that can never be flipped.
    ///
    /// They are the edge discs that no filling of their edge can flip, and each inner disc that,
    /// on each of its four lines, has the line full or a stable neighbour of its colour. A few
    /// other discs may be safe too.
    #[inline]
    #[must_use]
    pub fn stable(self) -> SquareSet {
        self.stable_with(AnyBackend::detect())
    }

    /// [`stable`](Self::stable) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn stable_with<B: Backend>(self, b: B) -> SquareSet {
        on_backend!(b: B, |s| {
            let columns = self.transformed(Symmetry::Transpose).stable_in_first_and_last_row();
            let edges = self.stable_in_first_and_last_row() | columns.transformed(Symmetry::Transpose);
            let full = full_lines(s, self.occupied().0);
            let mut stable = [edges.0 & self.own, edges.0 & self.opponent];
            loop {
                let own = stable[0] | (anchored(s, full, stable[0]) & self.own);
                let opponent = stable[1] | (anchored(s, full, stable[1]) & self.opponent);
                if [own, opponent] == stable {
                    return SquareSet(own | opponent);
                }
                stable = [own, opponent];
            }
        })
    }

    #[inline(always)]
    fn stable_in_first_and_last_row(self) -> SquareSet {
        let row = |shift: u32| {
            let index = (self.own >> shift & 255) << 8 | self.opponent >> shift & 255;
            u64::from(STABLE_EDGES[index as usize]) << shift
        };
        SquareSet(row(0) | row(56))
    }
}

/// The inner squares that are safe on all four lines.
#[inline(always)]
fn anchored<S: Simd>(s: S, full: S::Words, stable: u64) -> u64 {
    let safe = full | s.splat(stable).shl_each(STEPS) | s.splat(stable).shr_each(STEPS);
    INNER_SQUARES & !s.splat(INNER_SQUARES).without(safe).or_lanes()
}

#[inline]
const fn with_neighbors(bits: u64) -> u64 {
    let rows = bits | (bits << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (bits >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    rows | rows << 8 | rows >> 8
}
