//! Discs that can never be flipped.

use crate::othello::kernel::rays::{STEPS, full_lines};
use crate::othello::{Board, SquareSet};
use crate::simd::{FourWords, Lanes, Simd, Words, on_backend};
use crate::{AnyBackend, Backend};

/// At `own << 8 | opponent`: the discs of an edge that no way of filling it can flip.
static STABLE_EDGES: &[u8; 1 << 16] =
    include_bytes!(concat!(env!("OUT_DIR"), "/othello_edges.bin"));

/// By a column's eight bits: that column as column a.
static COLUMNS: [u64; 256] = {
    let mut columns = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        columns[entry / 8] |= (((entry / 8) >> (entry % 8) & 1) as u64) << (entry % 8 * 8);
        entry += 1;
    }
    columns
};

const INNER_SQUARES: u64 = 0x007E_7E7E_7E7E_7E00;

impl Board {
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
            let (edges, full) = (self.stable_edges(), full_lines(s, self.occupied().0));
            SquareSet(grow(s, full, edges, self.own) | grow(s, full, edges, self.opponent))
        })
    }

    /// The [`stable`](Self::stable) discs of the player to move alone, which is all that a cut-off
    /// needs. For the other player, call it on [`passed`](Self::passed).
    #[inline]
    #[must_use]
    pub fn own_stable(self) -> SquareSet {
        self.own_stable_with(AnyBackend::detect())
    }

    /// [`own_stable`](Self::own_stable) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn own_stable_with<B: Backend>(self, b: B) -> SquareSet {
        SquareSet(on_backend!(b: B, |s| {
            grow(s, full_lines(s, self.occupied().0), self.stable_edges(), self.own)
        }))
    }

    #[inline(always)]
    pub(crate) fn stable_edges(self) -> u64 {
        let edge =
            |own: u8, opponent: u8| STABLE_EDGES[usize::from(own) << 8 | usize::from(opponent)];
        let row = |y: u32| {
            u64::from(edge((self.own >> (8 * y)) as u8, (self.opponent >> (8 * y)) as u8))
                << (8 * y)
        };
        let side =
            |x| COLUMNS[usize::from(edge(column(self.own, x), column(self.opponent, x)))] << x;
        row(0) | row(7) | side(0) | side(7)
    }
}

/// A column's eight bits, from row 1 up. The product moves each into the top byte.
#[inline(always)]
pub(super) const fn column(discs: u64, x: usize) -> u8 {
    ((discs >> x & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// One player's stable discs: those on the `edges`, and then inner ones that are safe on all four
/// lines, until there are no more.
#[inline(always)]
fn grow<S: Simd>(s: S, full: S::Words, edges: u64, discs: u64) -> u64 {
    let (inner, mut stable) = (s.splat(discs & INNER_SQUARES), s.splat(edges & discs));
    let open = inner.without(full);
    loop {
        // Two rounds settle most boards, so the test is seldom mispredicted.
        let mut before = stable;
        for _ in 0..2 {
            let exposed = open.without(stable.shl_each(STEPS) | stable.shr_each(STEPS));
            (before, stable) = (stable, stable | inner.without(s.or_across(exposed)));
        }
        if stable.is_subset(before) {
            return stable.to_array()[0];
        }
    }
}
