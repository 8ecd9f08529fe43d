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
        SquareSet(on_backend!(b: B, |s| {
            if is_too_early(self.empty().0) {
                return 0;
            }
            // Both colours grow at once, so a stable neighbour counts only if it has the same colour.
            let own = s.splat(self.own);
            let (lower, higher) = (own ^ own.shl_each(STEPS), own ^ own.shr_each(STEPS));
            self.grown(s, self.occupied().0, #[inline(always)] |stable| {
                stable.shl_each(STEPS).without(lower) | stable.shr_each(STEPS).without(higher)
            })
        }))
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
            if is_too_early(self.empty().0) { 0 } else { self.own_stable_late(s) }
        }))
    }

    /// [`own_stable`](Self::own_stable) without the short cut for early boards.
    #[inline(always)]
    pub(crate) fn own_stable_late<S: Simd>(self, s: S) -> u64 {
        self.grown(
            s,
            self.own,
            #[inline(always)]
            |stable| stable.shl_each(STEPS) | stable.shr_each(STEPS),
        )
    }

    /// The stable ones of `discs`: those on the edges, and then inner ones that are safe on all four lines, until
    /// there are no more. For each line, `shielded` gives the discs that a stable neighbour makes safe on it.
    #[inline(always)]
    fn grown<S: Simd>(self, s: S, discs: u64, shielded: impl Fn(S::Words) -> S::Words) -> u64 {
        let (inner, mut stable) =
            (s.splat(discs & INNER_SQUARES), s.splat(self.stable_edges() & discs));
        let open = inner.without(full_lines(s, self.occupied().0));
        loop {
            // Two rounds settle most boards, so the test is seldom mispredicted.
            let mut before = stable;
            for _ in 0..2 {
                let exposed = open.without(shielded(stable));
                (before, stable) = (stable, stable | inner.without(s.or_across(exposed)));
            }
            if stable.is_subset(before) {
                return stable.to_array()[0];
            }
        }
    }

    #[inline(always)]
    fn stable_edges(self) -> u64 {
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

/// Whether the empty squares alone show that no disc is stable, as they do for most of a game. The first stable
/// disc needs a corner, or five of the six squares between two corners, or four full lines.
#[inline(always)]
fn is_too_early(empty: u64) -> bool {
    const BETWEEN_CORNERS: [u64; 4] =
        [0x7E, 0x7E << 56, 0x0001_0101_0101_0100, 0x0080_8080_8080_8000];
    // On a late board the other tests would seldom pay, and would be hard to predict.
    if empty.count_ones() <= 20 {
        return false;
    }
    // A full row is a zero byte, and borrowing starts only at such a byte when 1 is taken from each.
    let full_rows = empty.wrapping_sub(0x0101_0101_0101_0101) & 0x8080_8080_8080_8080;
    let [top, bottom, left, right] = BETWEEN_CORNERS.map(|edge| empty & edge);
    let has_two = |gaps: u64| gaps & gaps.wrapping_sub(1) != 0;
    !empty & (0x8100_0000_0000_0081 | full_rows) == 0
        && has_two(top) & has_two(bottom) & has_two(left) & has_two(right)
}

/// A column's eight bits, from row 1 up. The product moves each into the top byte.
#[inline(always)]
pub(super) const fn column(discs: u64, x: usize) -> u8 {
    ((discs >> x & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Symmetry;

    #[test]
    fn no_board_with_a_stable_disc_is_too_early() {
        let edges = (0..1 << 16).filter(|&edge| STABLE_EDGES[edge] != 0);
        let edges = edges.map(|edge| (edge >> 8 | edge & 0xFF) as u64);
        for row in 1..7 {
            assert!(!is_too_early(!(0xFF << (8 * row))));
        }
        for occupied in edges {
            for symmetry in Symmetry::ALL {
                assert!(!is_too_early(!SquareSet(occupied).transformed(symmetry).0));
            }
        }
        assert!(is_too_early(Board::START.empty().0));
    }
}
