//! What a solver asks about the last few squares.

use super::stable::column;
use crate::Backend;
use crate::othello::{Board, Square, SquareSet};
use crate::simd::{Simd, of_target, without_dispatch};

#[repr(C, align(64))]
struct Tables {
    /// By square: its two diagonals, nothing, and its column.
    lines: [[u64; 4]; 64],
    /// At `[place][own]`: what a disc flips in a line whose other squares are all the opponent's.
    flips: [[u8; 256]; 8],
    /// The same, by the squares that are not own.
    flips_by_others: [[u8; 256]; 8],
}

static TABLES: Tables = {
    let mut tables =
        Tables { lines: [[0; 4]; 64], flips: [[0; 256]; 8], flips_by_others: [[0; 256]; 8] };
    let mut entry = 0;
    while entry < 64 * 64 {
        let (from, to) = (entry / 64, entry % 64);
        tables.lines[from][0] |= ((from % 8 + to / 8 == to % 8 + from / 8) as u64) << to;
        tables.lines[from][1] |= ((from % 8 + from / 8 == to % 8 + to / 8) as u64) << to;
        tables.lines[from][3] |= ((from % 8 == to % 8) as u64) << to;

        let (place, own) = (entry / 256 % 8, entry as u8);
        let (above, below) = (own >> place >> 1, own << (7 - place) << 1);
        // Without an own disc that way there are 8 zeros, and nothing flips.
        let count = (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        (tables.flips[place][own as usize], tables.flips_by_others[place][!own as usize]) =
            (count, count);
        entry += 1;
    }
    tables
};

impl Board {
    /// [`flip_count`](Self::flip_count) for the last empty square, where it is faster: it reads only
    /// the own discs, and takes every other square for the opponent's.
    #[inline]
    #[must_use]
    pub fn last_flip_count(self, square: Square) -> usize {
        // Picking a back end would cost more than it saves.
        self.last_flip_count_with(of_target(), square)
    }

    /// [`last_flip_count`](Self::last_flip_count) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn last_flip_count_with<B: Backend>(self, b: B, square: Square) -> usize {
        let own = self.own;
        without_dispatch!(b, |s| {
            let (x, y, lines) = (square.x(), square.y(), TABLES.lines[square.index()]);
            let look_up = |table: &[u8; 256], line: u64| table[usize::from(line as u8)];
            let (by_x, by_y) = (&TABLES.flips[x], &TABLES.flips_by_others[y]);
            // A column or diagonal has one square in each row, and a row is a byte. So a test for
            // zero bytes gives the line's squares that are not own as eight bits. A back end
            // without that test adds up the eight bytes of a diagonal instead, by a multiplication.
            let crossing = match s.zero_bytes(s.splat(own) & s.words(lines)).map(u64::from) {
                Some(others) => {
                    look_up(by_y, others) + look_up(by_y, others >> 8) + look_up(by_y, others >> 24)
                }
                None => {
                    let rows_added =
                        |line: u64| (own & line).wrapping_mul(0x0101_0101_0101_0101) >> 56;
                    look_up(&TABLES.flips[y], column(own, x).into())
                        + look_up(by_x, rows_added(lines[0]))
                        + look_up(by_x, rows_added(lines[1]))
                }
            };
            usize::from(crossing + look_up(by_x, own >> (square.index() & 56)))
        })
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
