//! Reading 3x3 codes from point sets. `tracked/queries.rs` reads them from cells.

use crate::go::coords::bit_layout::{ROW_STARTS, SIDE};
use crate::go::{Board, Point};
use crate::simd::{Portable, Simd, Words};

/// From three rows of three bits to the code of black stones there: `0b000_000_011` gives `0b01_01`.
static CODES: [u16; 512] = {
    let mut codes = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let (block, place) = (entry / 8, entry % 8);
        codes[block] |= ((block >> (place + place / 4) & 1) << (2 * place)) as u16;
        entry += 1;
    }
    codes
};

/// By row: the bit numbers at which the rows above and below start. Past the edge any row will do.
static ROWS_BESIDE: [[u16; 2]; 32] = {
    let mut starts = [[0; 2]; 32];
    let mut y = 0;
    while y < SIDE {
        starts[y] = [ROW_STARTS[y.saturating_sub(1)], ROW_STARTS[(y + 1) % SIDE]];
        y += 1;
    }
    starts
};

impl Board {
    /// The eight points around `point`, or `None` if it is off the board.
    ///
    /// Each takes two bits: 0 empty, 1 black, 2 white, 3 off the board. From the low end they are
    /// in reading order: NW, N, NE, W, E, SW, S, SE.
    ///
    /// ```
    /// use rowbits::go::{Board, Point};
    ///
    /// let board: Board = "
    ///     . X
    ///     O ."
    ///     .parse()?;
    /// assert_eq!(board.pattern(Point::new(0, 0).unwrap()), Some(0b00_10_11_01_11_11_11_11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn pattern(&self, point: Point) -> Option<u16> {
        let (x, y, size) = (point.x(), point.y(), self.size);
        if !size.contains(point) {
            return None;
        }
        let [above, below] = ROWS_BESIDE[y % 32].map(|start| usize::from(start) + x);
        // The two colours share each shift, in a vector that every target has.
        let three = |bit: usize| {
            let [black, white] = self.stones.each_ref().map(|stones| stones.0[bit / 64 % 8]);
            Portable.words([black, white, 0, 0]) << 1 >> (bit as u32 % 64) & Portable.splat(7)
        };
        let rows = (three(above) | three(point.bit()) << 3 | three(below) << 6).to_array();
        let code = |color: usize| CODES[rows[color] as usize % 512];
        // Off the board both bits are set, whatever was read there.
        let edge = |is_there: bool, places: u16| u16::from(is_there) * places;
        let outside = edge(y == 0, 0x003F)
            | edge(x == 0, 0x0CC3)
            | edge(x + 1 == size.width(), 0xC330)
            | edge(y + 1 == size.height(), 0xFC00);
        Some(code(0) | code(1) << 1 | outside)
    }
}
