//! A point set in vector registers: what the Go kernels compute with.

use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::grid::{Grid, Vector};
use crate::go::coords::bit_layout::{SIDE, single_bit};
use crate::go::{Direction, Point, PointSet, Points};
use crate::simd::{Lanes, Simd, Words};

/// The even and the odd rows of a point set.
///
/// Steps leave stray bits off the board. Intersect with a real set before the next step.
#[derive(Clone, Copy)]
pub(crate) struct Bits<G: Grid> {
    pub(super) even: Vector<G>,
    pub(super) odd: Vector<G>,
    pub(crate) grid: G,
}

impl<G: Grid> Bits<G> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(grid: G, even: Vector<G>, odd: Vector<G>) -> Self {
        Self { even, odd, grid }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn store(self) -> PointSet {
        let ([a, b, c, d], [e, f, g, h]) = (self.even.to_array(), self.odd.to_array());
        PointSet([a, b, c, d, e, f, g, h])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_empty(self) -> bool {
        (self.even | self.odd).is_zero()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count(self) -> usize {
        self.grid.simd().step(
            #[inline(always)]
            move || self.even.count_both(self.odd),
        )
    }

    /// The sizes of two sets, for less than the cost of counting each.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count_each([a, b]: [Self; 2]) -> [usize; 2] {
        Words::count_pairs([a.even, a.odd], [b.even, b.odd])
    }

    /// The set, or nothing. It takes no branch.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        let mask = self.grid.simd().splat(u64::from(condition).wrapping_neg());
        self & Self::new(self.grid, mask, mask)
    }

    /// Some point of the set.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn first(self) -> Option<Point> {
        let occupied = self.occupied_words();
        if occupied == 0 {
            return None;
        }
        let word = occupied.trailing_zeros() as usize % 8;
        Some(Point::from_bit(64 * word + self.store().0[word].trailing_zeros() as usize))
    }

    /// Visits each point once. It is [`PointSet::iter`] with a quicker start.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn points(self) -> Points {
        Points::new(self.store(), self.occupied_words() as u8)
    }

    #[cfg_attr(optimized, inline(always))]
    fn occupied_words(self) -> u32 {
        self.even.occupied_lanes() | self.odd.occupied_lanes() << 4
    }

    /// The set of some one point, or nothing if there is none. It takes no branch.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn one_point(self) -> Self {
        let occupied = self.occupied_words();
        let word = self.grid.load_words(single_bit(64 * occupied.trailing_zeros() as usize));
        // Subtracting 1 from the first word that has points changes just its lowest one.
        self - Self::new(self.grid, self.even - word.even, self.odd - word.odd)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn north(self) -> Self {
        Self::new(self.grid, self.odd, self.even.rotate_down(SIDE as u32))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn south(self) -> Self {
        Self::new(self.grid, self.odd.rotate_up(SIDE as u32), self.even)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn east(self) -> Self {
        Self::new(self.grid, self.grid.east(self.even), self.grid.east(self.odd))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn west(self) -> Self {
        Self::new(self.grid, self.grid.west(self.even), self.grid.west(self.odd))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::North => self.north(),
            Direction::East => self.east(),
            Direction::South => self.south(),
            Direction::West => self.west(),
        }
    }

    /// Half of the vertical steps: rows 0 and 1 trade places, as do 2 and 3, and so on. Such a pair
    /// has the same lane of the two vectors, so this costs nothing.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn across_pairs(self) -> Self {
        Self::new(self.grid, self.odd, self.even)
    }

    /// The other half: rows 1 and 2 trade places, 3 and 4, and so on. This needs a slow shuffle.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn across_lanes(self) -> Self {
        Self::new(self.grid, self.south().even, self.north().odd)
    }

    /// The points with a neighbour in the set, members included if they have one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn beside(self) -> Self {
        self.grid.simd().step(
            #[inline(always)]
            move || {
                let near = self.across_pairs() | self.east() | self.west();
                Self::new(self.grid, near.even.pinned(), near.odd.pinned()) | self.across_lanes()
            },
        )
    }

    /// The set, which lies on `board`, and the points there that touch it, diagonals included.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn with_surroundings(self, board: Self) -> Self {
        let rows = (self | self.east() | self.west()) & board;
        (rows | rows.across_pairs() | rows.across_lanes()) & board
    }

    /// The points with at least one neighbour in the set, and those with at least two.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn beside_once_and_twice(self) -> [Self; 2] {
        let (a, b, c, d) = (self.east(), self.west(), self.across_pairs(), self.across_lanes());
        let some_of_three = a | b | c;
        [some_of_three | d, (a & b) | ((a | b) & c) | (some_of_three & d)]
    }
}

macro_rules! both_halves {
    ($($op:ident::$method:ident = $lanes:path;)*) => {$(
        impl<G: Grid> $op for Bits<G> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self::new(self.grid, $lanes(self.even, other.even), $lanes(self.odd, other.odd))
            }
        }
    )*};
}

both_halves! {
    BitAnd::bitand = BitAnd::bitand;
    BitOr::bitor = BitOr::bitor;
    BitXor::bitxor = BitXor::bitxor;
    Sub::sub = Lanes::without;
}
