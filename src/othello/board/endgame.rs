//! What a solver asks about the last few squares.

use super::stable::column;
use crate::othello::{Board, Square, SquareSet};

/// At `[place][own]`: what a disc flips in a line whose other squares are all the opponent's.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, own) = (entry / 256, entry as u8);
        let (above, below) = (own >> place >> 1, own << (7 - place) << 1);
        // Without an own disc that way there are 8 zeros, and nothing flips.
        counts[place][own as usize] =
            (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        entry += 1;
    }
    counts
};

/// By square: its two diagonals.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut lines = [[0; 2]; 64];
    let mut entry = 0;
    while entry < 64 * 64 {
        let (from, to) = (entry / 64, entry % 64);
        lines[from][0] |= ((from % 8 + to / 8 == to % 8 + from / 8) as u64) << to;
        lines[from][1] |= ((from % 8 + from / 8 == to % 8 + to / 8) as u64) << to;
        entry += 1;
    }
    lines
};

impl Board {
    /// [`flip_count`](Self::flip_count) for the last empty square, where it is faster: it reads only
    /// the own discs, and takes every other square for the opponent's. It needs no back end.
    #[inline]
    #[must_use]
    pub const fn last_flip_count(self, square: Square) -> usize {
        // A diagonal has one square in each column, so adding up the rows gathers it in one byte.
        const fn gathered(discs: u64) -> usize {
            (discs.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
        }

        let (x, y, [down, up]) = (square.x(), square.y(), DIAGONALS[square.index()]);
        FLIPS_IN_LINE[x][(self.own >> (8 * y)) as u8 as usize] as usize
            + FLIPS_IN_LINE[y][column(self.own, x) as usize] as usize
            + FLIPS_IN_LINE[x][gathered(self.own & down)] as usize
            + FLIPS_IN_LINE[x][gathered(self.own & up)] as usize
    }

    /// The empty squares of the quadrants that have an odd number of them. A solver tries these
    /// first, since whoever plays there tends to get the quadrant's last move.
    #[inline]
    #[must_use]
    pub const fn odd_quadrants(self) -> SquareSet {
        let empty = self.empty().0;
        // Each quadrant's parity ends up on its top left square.
        let mut parity = empty ^ empty >> 16;
        parity ^= parity >> 8;
        parity ^= parity >> 2;
        parity ^= parity >> 1;
        SquareSet(((parity & 0x0000_0011_0000_0011) * 0x0F0F_0F0F) & empty)
    }
}
