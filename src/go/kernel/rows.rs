//! Row-words in vector registers.

use super::bits::Grid;
use super::grid::{Vector, fill_east, mirrored};
use crate::go::coords::bit_layout::{
    Aligned, FIELD, SIDE, landing_columns, landing_rows, unrolled,
};
use crate::go::{Direction, Point, Size};
use crate::simd::{FourWords, Lanes, Simd, Words};

/// Rows are dealt to this many vectors in turn, so a vertical step is the next register.
const VECTORS: usize = 6;

pub(crate) const ROW_WORDS: usize = 4 * VECTORS;

/// The word that holds row `y`.
#[inline(always)]
pub(crate) const fn slot(y: usize) -> usize {
    y % VECTORS * 4 + y / VECTORS
}

/// Row `y` is lane `y / 6` of vector `y % 6`. Steps leave stray bits off the board.
#[derive(Clone, Copy)]
pub(crate) struct Rows<G: Grid> {
    vectors: [Vector<G>; VECTORS],
    grid: G,
}

/// Builds [`Rows`] from an expression for vector `$index`.
macro_rules! rows {
    ($grid:expr, |$index:ident| $vector:expr) => {{
        let mut rows = Rows::nothing($grid);
        for $index in 0..VECTORS {
            rows.vectors[$index] = $vector;
        }
        rows
    }};
}

impl<G: Grid> Rows<G> {
    #[inline(always)]
    fn nothing(grid: G) -> Self {
        Self { vectors: [grid.simd().splat(0); VECTORS], grid }
    }

    #[inline(always)]
    pub(crate) fn load(g: G, words: &[u64; ROW_WORDS]) -> Self {
        rows!(g, |i| g.simd().words(words.as_chunks().0[i]))
    }

    #[inline(always)]
    pub(crate) fn store(self) -> [u64; ROW_WORDS] {
        let mut words = [0; ROW_WORDS];
        for i in 0..VECTORS {
            words.as_chunks_mut().0[i] = self.vectors[i].to_array();
        }
        words
    }

    /// One point, in the plane that starts at bit `offset`.
    #[inline(always)]
    pub(crate) fn point(g: G, offset: usize, point: Point) -> Self {
        let simd = g.simd();
        let bit = simd.splat(1 << (offset + point.x()));
        let distance = simd.splat(point.y() as u64) - simd.words([0, 6, 12, 18]);
        rows!(g, |i| bit & distance.equals(simd.splat(i as u64)))
    }

    /// The board's points in all three planes.
    #[inline(always)]
    pub(crate) fn board(g: G, size: Size) -> Self {
        Self::landing(g, size, 0, 0)
    }

    /// A board's [landing](landing_rows) in all three planes.
    #[inline(always)]
    pub(crate) fn landing(g: G, size: Size, dx: i32, dy: i32) -> Self {
        /// At `height + 5 - i`: all ones in the lanes of vector `i` whose rows are above `height`.
        const ABOVE: &Aligned<[[u64; 4]; 32 + VECTORS]> = &{
            let (mut masks, mut index) = ([[0; 4]; 32 + VECTORS], 0);
            while index < 4 * masks.len() {
                if VECTORS * (index % 4 + 1) <= index / 4 {
                    masks[index / 4][index % 4] = u64::MAX;
                }
                index += 1;
            }
            Aligned(masks)
        };

        let (height, columns) =
            (landing_rows(size.height(), dy), landing_columns(size.width(), dx));
        let simd = g.simd();
        rows!(g, |i| simd.splat(columns) & simd.words(ABOVE.0[height % 32 + VECTORS - 1 - i]))
    }

    #[inline(always)]
    pub(crate) fn within(self, other: Self) -> Self {
        rows!(self.grid, |i| self.vectors[i] & other.vectors[i])
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        rows!(self.grid, |i| self.vectors[i].without(other.vectors[i]))
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        rows!(self.grid, |i| self.vectors[i] | other.vectors[i])
    }

    /// The plane that starts at bit `offset`, moved into the first.
    #[inline(always)]
    pub(crate) fn lowered(self, offset: usize) -> Self {
        rows!(self.grid, |i| self.vectors[i] >> offset as u32)
    }

    /// The first plane, copied into the other two in place of itself.
    #[inline(always)]
    pub(crate) fn first_plane_twice(self) -> Self {
        rows!(self.grid, |i| {
            let first = self.vectors[i] & self.grid.simd().splat(FIELD);
            first << SIDE as u32 | first << (2 * SIDE as u32)
        })
    }

    #[inline(always)]
    pub(crate) fn upper_planes_swapped(self) -> Self {
        let middle = self.grid.simd().splat(FIELD << SIDE);
        rows!(self.grid, |i| {
            let row = self.vectors[i];
            let differing = (row ^ (row >> SIDE as u32)) & middle;
            row ^ differing ^ (differing << SIDE as u32)
        })
    }

    #[inline(always)]
    fn above(&self, i: usize) -> Vector<G> {
        if i == 0 { self.vectors[VECTORS - 1].rotate_up(0) } else { self.vectors[i - 1] }
    }

    #[inline(always)]
    fn below(&self, i: usize) -> Vector<G> {
        if i == VECTORS - 1 { self.vectors[0].rotate_down(0) } else { self.vectors[i + 1] }
    }

    /// It leaves stray bits outside the [landing](Self::landing).
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction) -> Self {
        let g = self.grid;
        match direction {
            Direction::North => rows!(g, |i| self.below(i)),
            Direction::East => rows!(g, |i| self.vectors[i] << 1),
            Direction::South => rows!(g, |i| self.above(i)),
            Direction::West => rows!(g, |i| self.vectors[i] >> 1),
        }
    }

    #[inline(always)]
    pub(crate) fn dilated(self) -> Self {
        let g = self.grid;
        rows!(g, |i| {
            let row = self.vectors[i];
            row | g.east(row) | g.west(row) | self.above(i) | self.below(i)
        })
    }

    /// The number of points in each plane.
    #[inline(always)]
    pub(crate) fn counts(self) -> [usize; 3] {
        let simd = self.grid.simd();
        let mut packed = simd.splat(0);
        for plane in 0..3 {
            let field = simd.splat(FIELD << (SIDE * plane));
            let mut bytes = simd.splat(0);
            // Two rows' fields share a word, which halves the popcounts.
            for pair in 0..VECTORS / 2 {
                let [first, second] = [self.vectors[2 * pair], self.vectors[2 * pair + 1]];
                let moved =
                    if plane == 0 { (second & field) << 21 } else { (second & field) >> 21 };
                bytes = bytes + ((first & field) | moved).count_bytes();
            }
            packed = packed + (bytes.sum_bytes() << (16 * plane as u32));
        }
        let total = packed.sum_lanes();
        [total as u16 as usize, (total >> 16) as u16 as usize, (total >> 32) as usize]
    }

    /// Floods each plane of `region` from the same plane of `self`.
    #[inline(always)]
    pub(crate) fn flood(self, region: Self) -> Self {
        let g = self.grid;
        let mut filled = self.within(region);
        if Vector::<G>::HAS_SELECT && !G::FULL_WIDTH {
            return filled.fill_by_mirroring(region);
        }
        // The points that a bit can reach from 2 and from 4 columns further east.
        let steps = rows!(g, |i| g.fence(region.vectors[i]));
        let twos = rows!(g, |i| steps.vectors[i] & steps.vectors[i] >> 1);
        let fours = rows!(g, |i| twos.vectors[i] & twos.vectors[i] >> 2);
        loop {
            // Each row sees the row just updated, so a sweep carries a bit through six rows.
            let (mut down, mut up) = (filled, filled);
            for (i, j) in (0..VECTORS).zip((0..VECTORS).rev()) {
                down.vectors[i] = down.vectors[i] | (down.above(i) & region.vectors[i]);
                up.vectors[j] = up.vectors[j] | (up.below(j) & region.vectors[j]);
            }
            for i in 0..VECTORS {
                let row = down.vectors[i] | up.vectors[i];
                let mut row = g.fill_rows(row, row, region.vectors[i]);
                row = row | (row >> 2 & twos.vectors[i]);
                filled.vectors[i] = row | (row >> 4 & fours.vectors[i]);
            }
            // Rows are done eastward. Nothing may be left for a step in another direction.
            let mut grown = g.simd().splat(0);
            for i in 0..VECTORS {
                let beside = g.west(filled.vectors[i]) | filled.above(i) | filled.below(i);
                grown = grown | (beside & region.vectors[i]).without(filled.vectors[i]);
            }
            if grown.is_zero() {
                return filled;
            }
        }
    }

    /// [`flood`](Self::flood) where selecting and reversing bits are quick, as on NEON. Carries fill each
    /// row east, and its mirror image west, so only vertical steps can be left to take.
    #[inline(always)]
    fn fill_by_mirroring(self, region: Self) -> Self {
        let mut image = region;
        unrolled!(i in [0 1 2 3 4 5] { image.vectors[i] = mirrored(region.vectors[i]) });
        let mut filled = self.fill_columns(region);
        loop {
            unrolled!(i in [0 1 2 3 4 5] {
                let east = fill_east(filled.vectors[i], region.vectors[i]);
                filled.vectors[i] = mirrored(fill_east(mirrored(east), image.vectors[i]));
            });
            let before = filled.sums();
            filled = filled.fill_columns(region);
            let after = filled.sums();
            if ((before[0] ^ after[0]) | (before[1] ^ after[1])).is_zero() {
                return filled;
            }
        }
    }

    /// Two sums that grow whenever a point is added. Below the full width, three rows cannot overflow.
    #[inline(always)]
    fn sums(self) -> [Vector<G>; 2] {
        let [a, b, c, d, e, f] = self.vectors;
        [a + b + c, d + e + f]
    }

    /// Down the board and up again within `region`, six rows or more each way.
    #[inline(always)]
    fn fill_columns(mut self, region: Self) -> Self {
        for i in 0..VECTORS {
            self.vectors[i] = self.vectors[i].with_masked(region.vectors[i], self.above(i));
        }
        for i in (0..VECTORS).rev() {
            self.vectors[i] = self.vectors[i].with_masked(region.vectors[i], self.below(i));
        }
        self
    }
}
