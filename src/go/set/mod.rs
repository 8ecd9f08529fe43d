//! The point set, and all that it does without knowing its board.

mod arrays;
mod lists;
mod symmetry;

use core::{fmt, iter::FusedIterator, ops};

use crate::common::bit_tricks::nth_one;
use crate::common::random::below;
use crate::go::coords::bit_layout::single_bit;
use crate::go::{Point, Size};

/// Any set of points, as 64 bytes of bits.
///
/// `&`, `|`, `^` and `-` are intersection, union, symmetric difference and difference. A set does
/// not know its board, so the methods that need one take a [`Size`]. The order of
/// iteration is unspecified.
///
/// ```
/// use rowbits::go::{PointSet, Size};
///
/// let size = Size::S9;
/// let corner = PointSet::from(size.parse_point("A1")?);
/// let wall = corner.neighbors(size);
/// assert_eq!(wall.len(), 2);
/// assert_eq!(wall.complement(size).components().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, Eq)]
#[repr(transparent)]
pub struct PointSet(pub(crate) [u64; 8]);

impl PointSet {
    /// The set without points.
    pub const EMPTY: Self = Self([0; 8]);

    /// Whether the point is a member.
    #[inline]
    #[must_use]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.bit() / 64] >> (point.bit() % 64) & 1 != 0
    }

    /// Adds a point.
    #[inline]
    pub const fn insert(&mut self, point: Point) {
        self.0[point.bit() / 64] |= 1 << (point.bit() % 64);
    }

    /// Takes a point out.
    #[inline]
    pub const fn remove(&mut self, point: Point) {
        self.0[point.bit() / 64] &= !(1 << (point.bit() % 64));
    }

    /// The set with a point added.
    // No operator: a second right-hand type would stop `set | point.into()` from compiling.
    #[inline]
    #[must_use]
    pub fn with(&self, point: Point) -> Self {
        *self | point.into()
    }

    /// The set with a point taken out.
    #[inline]
    #[must_use]
    pub fn without(&self, point: Point) -> Self {
        *self - point.into()
    }

    /// The point that [`iter`](Self::iter) visits first, such as a chain's last liberty. For the
    /// first in reading order, use `iter().min()`.
    #[inline]
    #[must_use]
    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// The number of points.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no point.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        // No point lies in a word's top bit, so a sum is zero only if both words are. Were these unions too,
        // the optimiser would merge them with the caller's, and shuffle all their words out of order.
        (0..4).fold(0, |all, word| all | self.0[word].wrapping_add(self.0[word + 4])) == 0
    }

    /// Whether every point is also in `other`.
    #[inline]
    #[must_use]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// Visits each point once.
    #[inline]
    pub fn iter(&self) -> Points {
        let occupied = (0..8).fold(0, |bits, word| bits | u8::from(self.0[word] != 0) << word);
        Points { rest: *self, occupied }
    }

    /// A member chosen uniformly by 64 random bits from your own generator, or `None` if the set
    /// is empty. The high bits decide. The choice may differ between releases.
    #[inline]
    #[must_use]
    pub fn pick(&self, random: u64) -> Option<Point> {
        let mut before = [0; 9];
        for word in 0..8 {
            before[word + 1] = before[word] + self.0[word].count_ones() as usize;
        }
        if before[8] == 0 {
            return None;
        }
        let rank = below(random, before[8]);
        let word = before[1..8].iter().filter(|&&count| count <= rank).count();
        Some(Point::from_bit(64 * word + nth_one(self.0[word], (rank - before[word]) as u32)))
    }

    /// Prints the set as a board, with `X` for its points. Those off the board are left out.
    ///
    /// ```
    /// use rowbits::go::{PointSet, Size};
    ///
    /// let size = Size::new(3, 2)?;
    /// let wall = PointSet::from(size.parse_point("A1")?).neighbors(size);
    /// let drawn = wall.display(size).to_string();
    /// assert!(drawn.lines().eq([
    ///     "   A B C",
    ///     " 2 X . .",
    ///     " 1 . X .",
    /// ]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn display(&self, size: Size) -> impl fmt::Display + Copy + use<> {
        Drawing(*self, size)
    }

    /// The first point in reading order, for messages.
    pub(crate) fn top_left(&self) -> Option<Point> {
        self.iter().min()
    }
}

impl PartialEq for PointSet {
    /// Not derived: that calls `memcmp`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl core::hash::Hash for PointSet {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// Implements an operator and its assigning form, word by word. The loop vectorises in any scope.
macro_rules! wordwise {
    ($type:ty: $($op:ident::$method:ident, $assign:ident::$update:ident = |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl ops::$assign for $type {
            #[inline]
            fn $update(&mut self, other: Self) {
                for index in 0..self.0.len() {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl ops::$op for $type {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                ops::$assign::$update(&mut self, other);
                self
            }
        }
    )*};
    ($type:ty) => {
        wordwise! { $type:
            BitAnd::bitand, BitAndAssign::bitand_assign = |a, b| a & b;
            BitOr::bitor, BitOrAssign::bitor_assign = |a, b| a | b;
            BitXor::bitxor, BitXorAssign::bitxor_assign = |a, b| a ^ b;
            Sub::sub, SubAssign::sub_assign = |a, b| a & !b;
        }
    };
}
pub(crate) use wordwise;

wordwise!(PointSet);

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> Self {
        Self(*single_bit(point.bit()))
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(points);
        set
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl IntoIterator for &PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(Size::MAX.iter().filter(|&at| self.contains(at))).finish()
    }
}

#[derive(Clone, Copy)]
struct Drawing(PointSet, Size);

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.draw(f, |point| if self.0.contains(point) { 'X' } else { '.' })
    }
}

/// The points of a [`PointSet`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Points {
    rest: PointSet,
    /// A bit for each word that has points left, so that moving on to the next takes no branch.
    occupied: u8,
}

impl Points {
    #[inline(always)]
    pub(crate) const fn new(rest: PointSet, occupied: u8) -> Self {
        Self { rest, occupied }
    }
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.occupied == 0 {
            return None;
        }
        let index = self.occupied.trailing_zeros() as usize;
        let word = self.rest.0[index];
        let rest = word & word.wrapping_sub(1);
        self.rest.0[index] = rest;
        self.occupied &= self.occupied - u8::from(rest == 0);
        Some(Point::from_bit(64 * index + word.trailing_zeros() as usize))
    }

    /// Keeps each word in a register, where `next` must store it for the next call.
    #[inline]
    fn fold<T, F: FnMut(T, Point) -> T>(mut self, mut folded: T, mut step: F) -> T {
        while self.occupied != 0 {
            let index = self.occupied.trailing_zeros() as usize;
            let mut word = self.rest.0[index];
            while word != 0 {
                folded = step(folded, Point::from_bit(64 * index + word.trailing_zeros() as usize));
                word &= word - 1;
            }
            self.occupied &= self.occupied - 1;
        }
        folded
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }
}

impl ExactSizeIterator for Points {}

impl FusedIterator for Points {}
