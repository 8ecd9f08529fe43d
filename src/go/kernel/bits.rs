//! A point set in vector registers: what the Go kernels compute with, and the grid that loads it.

use core::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::go::coords::bit_layout::{LAST_COLUMN, SIDE, TOP_ROWS, left_columns, single_bit};
use crate::go::{Point, PointSet, Points, Size};
use crate::simd::{FourWords, Lanes, Pair, Simd, Words, three_way};

/// A back end, and whether the board is 21 wide. Narrower boards have a gap between rows and
/// skip the masks that stop bits from leaking.
pub(crate) trait Grid: Copy {
    type Simd: Simd;
    /// Half of a set.
    type Half: FourWords;
    const FULL_WIDTH: bool;

    fn simd(self) -> Self::Simd;

    fn half(self, words: [u64; 4]) -> Self::Half;

    #[cfg_attr(optimized, inline(always))]
    fn load(self, set: &PointSet) -> Bits<Self> {
        self.load_words(&set.0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_words(self, words: &[u64; 8]) -> Bits<Self> {
        let [a, b, c, d, e, f, g, h] = *words;
        Bits { rows: Pair::new(self.half([a, b, c, d]), self.half([e, f, g, h])), grid: self }
    }

    #[cfg_attr(optimized, inline(always))]
    fn nothing(self) -> Bits<Self> {
        let nothing = self.load(&PointSet::EMPTY);
        // The optimiser cannot see through every back end's load.
        nothing.with_rows(nothing.rows.filled_with(0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn point(self, point: Point) -> Bits<Self> {
        self.load_words(single_bit(point.bit()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self, size: Size) -> Bits<Self> {
        self.load_words(&TOP_ROWS.0[size.height() % 32]).in_each_word(left_columns(size.width()))
    }

    /// The board's points that are in neither set. It is worked out in the words' order in memory, so
    /// that a [`FloodGrid`](super::FloodGrid) shuffles one set, and not three.
    #[cfg_attr(optimized, inline(always))]
    fn board_without(self, size: Size, first: &PointSet, second: &PointSet) -> Bits<Self> {
        if !Self::Half::FILLS_COLUMNS {
            return self.board(size) - (self.load(first) | self.load(second));
        }
        let plain = GridOf::<_, false>(self.simd());
        self.load(&(plain.board(size) - (plain.load(first) | plain.load(second))).store())
    }

    /// Clears column 20, from which a bit or a carry would enter the next field.
    #[cfg_attr(optimized, inline(always))]
    fn fence<V: Words>(self, rows: V) -> V {
        if Self::FULL_WIDTH { rows & rows.filled_with(!LAST_COLUMN) } else { rows }
    }

    #[cfg_attr(optimized, inline(always))]
    fn east<V: Words>(self, rows: V) -> V {
        let fenced = self.fence(rows);
        // An addition has more ports to run on than a shift.
        fenced + fenced
    }

    #[cfg_attr(optimized, inline(always))]
    fn west<V: Words>(self, rows: V) -> V {
        self.fence(rows >> 1)
    }

    /// Within `region`: `extra`, and `seeds` grown one step west and all the way east. Adding a
    /// seed to its run carries to the run's end and clears every bit on the way.
    #[cfg_attr(optimized, inline(always))]
    fn fill_rows<V: Words>(self, seeds: V, extra: V, region: V) -> V {
        if const { V::HAS_THREE_WAY_LOGIC && !Self::FULL_WIDTH } {
            let (west, sum) = (self.west(seeds), region + seeds);
            let missed = three_way!(|west, seeds, sum| sum ^ (sum & (west | seeds)));
            // `extra` comes last, since it may be waiting for a shuffle.
            return three_way!(|missed, extra, region| region & (extra | (missed ^ region)));
        }
        let near = seeds | self.west(seeds) | extra;
        if Self::FULL_WIDTH {
            let runs = self.fence(region);
            region & (near | ((runs + (seeds & runs)) ^ runs))
        } else {
            region.without((region + seeds).without(near).pinned())
        }
    }
}

/// Keeps a set's words in the order that they have in memory.
#[derive(Clone, Copy)]
pub(crate) struct GridOf<S, const FULL_WIDTH: bool>(pub(crate) S);

impl<S: Simd, const FULL_WIDTH: bool> Grid for GridOf<S, FULL_WIDTH> {
    type Simd = S;
    type Half = S::Words;
    const FULL_WIDTH: bool = FULL_WIDTH;

    #[cfg_attr(optimized, inline(always))]
    fn simd(self) -> S {
        self.0
    }

    #[cfg_attr(optimized, inline(always))]
    fn half(self, words: [u64; 4]) -> S::Words {
        self.0.words(words)
    }
}

/// A point set, with its even rows in the low half and its odd rows in the high one.
///
/// Steps leave stray bits off the board. Intersect with a real set before the next step.
#[derive(Clone, Copy)]
pub(crate) struct Bits<G: Grid> {
    pub(super) rows: Pair<G::Half>,
    pub(crate) grid: G,
}

/// [`Simd::operation`] on a set's back end, which shortens the build.
macro_rules! operation {
    ($set:expr, $body:expr) => {
        $set.grid.simd().operation(
            #[inline(always)]
            move || $body,
        )
    };
}

impl<G: Grid> Bits<G> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn with_rows(self, rows: Pair<G::Half>) -> Self {
        Self { rows, grid: self.grid }
    }

    /// The points whose bits are in `mask`, whatever their word.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn in_each_word(self, mask: u64) -> Self {
        self.with_rows(self.rows & self.rows.filled_with(mask))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn store(self) -> PointSet {
        operation!(self, PointSet(self.rows.to_array()))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_empty(self) -> bool {
        operation!(self, self.rows.is_zero())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn intersects(self, other: Self) -> bool {
        operation!(self, !(self & other).is_empty())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        operation!(self, (self - other).is_empty())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count(self) -> usize {
        self.grid.simd().long_operation(
            #[inline(always)]
            move || self.rows.count(),
        )
    }

    /// The sizes of two sets, for less than the cost of counting each.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count_each([a, b]: [Self; 2]) -> [usize; 2] {
        operation!(a, Pair::count_each([a.rows, b.rows]))
    }

    /// The set, or nothing. It takes no branch.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        self.in_each_word(u64::from(condition).wrapping_neg())
    }

    /// Some point of the set.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn first(self) -> Option<Point> {
        operation!(self, {
            let occupied = self.rows.occupied_words();
            if occupied == 0 {
                return None;
            }
            let word = occupied.trailing_zeros() as usize % 8;
            Some(Point::from_bit(64 * word + self.store().0[word].trailing_zeros() as usize))
        })
    }

    /// Visits each point once. It is [`PointSet::iter`] with a quicker start.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn points(self) -> Points {
        Points::new(self.store(), self.rows.occupied_words() as u8)
    }

    /// The set of some one point, or nothing if there is none. It takes no branch.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn one_point(self) -> Self {
        operation!(self, {
            let one = match self.rows.mark_first_occupied() {
                Some(marks) => marks,
                None => {
                    let word = self.rows.occupied_words().trailing_zeros() as usize;
                    self.grid.load_words(single_bit(64 * word)).rows
                }
            };
            // Subtracting 1 from the first word that has points changes just its lowest one.
            self - self.with_rows(self.rows - one)
        })
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn north(self) -> Self {
        operation!(self, self.with_rows(self.rows.halves_rotated::<false, true>(SIDE as u32)))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn south(self) -> Self {
        operation!(self, self.with_rows(self.rows.halves_rotated::<true, false>(SIDE as u32)))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn east(self) -> Self {
        operation!(self, self.with_rows(self.grid.east(self.rows)))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn west(self) -> Self {
        operation!(self, self.with_rows(self.grid.west(self.rows)))
    }

    /// Half of the vertical steps: rows 0 and 1 trade places, as do 2 and 3, and so on. Such a pair
    /// has the same lane of the two halves, so this costs nothing.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn across_pairs(self) -> Self {
        self.with_rows(self.rows.halves_swapped())
    }

    /// The other half: rows 1 and 2 trade places, 3 and 4, and so on. This needs a slow shuffle.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn across_lanes(self) -> Self {
        self.with_rows(self.rows.halves_rotated::<true, true>(SIDE as u32))
    }

    /// The points with a neighbour in the set, members included if they have one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn beside(self) -> Self {
        self.grid.simd().long_operation(
            #[inline(always)]
            move || {
                let near = self.across_pairs() | self.east() | self.west();
                self.with_rows(near.rows.pinned()) | self.across_lanes()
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
        operation!(self, {
            let (a, b, c, d) = (self.east(), self.west(), self.across_pairs(), self.across_lanes());
            let some_of_three = a | b | c;
            [some_of_three | d, (a & b) | ((a | b) & c) | (some_of_three & d)]
        })
    }
}

macro_rules! set_operators {
    ($($op:ident::$method:ident = $lanes:path;)*) => {$(
        impl<G: Grid> $op for Bits<G> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                operation!(self, self.with_rows($lanes(self.rows, other.rows)))
            }
        }
    )*};
}

set_operators! {
    BitAnd::bitand = BitAnd::bitand;
    BitOr::bitor = BitOr::bitor;
    BitXor::bitxor = BitXor::bitxor;
    Sub::sub = Lanes::without;
}
