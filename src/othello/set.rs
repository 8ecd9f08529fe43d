use core::{fmt, iter::FusedIterator, ops};

use super::{Compass, Square};
use crate::Symmetry;
use crate::common::bit_tricks::nth_one;
use crate::common::random::below;

/// Any set of squares. It converts to and from a `u64` whose bit 0 is `a1` and bit 63 is `h8`.
///
/// `&`, `|`, `^`, `-` and `!` are the set operations. Iteration goes from `a1` to `h8`.
///
/// ```
/// use rowbits::othello::{Board, SquareSet};
///
/// let corners = SquareSet::from(0x8100_0000_0000_0081);
/// assert_eq!((Board::START.empty() - corners).len(), 56);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct SquareSet(pub(crate) u64);

impl SquareSet {
    /// The set without squares.
    pub const EMPTY: Self = Self(0);

    /// The set as a word.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether the square is a member.
    #[inline]
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }

    /// Adds a square.
    #[inline]
    pub const fn insert(&mut self, square: Square) {
        self.0 |= square.bit();
    }

    /// Takes a square out.
    #[inline]
    pub const fn remove(&mut self, square: Square) {
        self.0 &= !square.bit();
    }

    /// The set with a square added.
    #[inline]
    #[must_use]
    pub const fn with(self, square: Square) -> Self {
        Self(self.0 | square.bit())
    }

    /// The set with a square taken out.
    #[inline]
    #[must_use]
    pub const fn without(self, square: Square) -> Self {
        Self(self.0 & !square.bit())
    }

    /// The square with the lowest index.
    #[inline]
    #[must_use]
    pub const fn first(self) -> Option<Square> {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// Every square moved one step. Those that leave the board are dropped.
    #[inline]
    #[must_use]
    pub const fn shifted(self, direction: Compass) -> Self {
        const COLUMN_A: u64 = 0x0101_0101_0101_0101;
        let (east, west) = (self.0 << 1 & !COLUMN_A, (self.0 & !COLUMN_A) >> 1);
        Self(match direction {
            Compass::North => self.0 >> 8,
            Compass::NorthEast => east >> 8,
            Compass::East => east,
            Compass::SouthEast => east << 8,
            Compass::South => self.0 << 8,
            Compass::SouthWest => west << 8,
            Compass::West => west,
            Compass::NorthWest => west >> 8,
        })
    }

    /// The number of squares.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no square.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every square is also in `other`.
    #[inline]
    #[must_use]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Visits each square once.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self.0)
    }

    /// A member chosen uniformly by 64 random bits from your own generator, or `None` if the set
    /// is empty. The high bits decide. The choice may differ between releases.
    #[inline]
    #[must_use]
    pub const fn pick(self, random: u64) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        Square::from_index(nth_one(self.0, below(random, self.len()) as u32))
    }

    /// The set's image under a symmetry.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        let mut bits = self.0;
        if symmetry.transposes() {
            bits = swap_bits(bits, 0x0000_0000_F0F0_F0F0, 28);
            bits = swap_bits(bits, 0x0000_CCCC_0000_CCCC, 14);
            bits = swap_bits(bits, 0x00AA_00AA_00AA_00AA, 7);
        }
        if symmetry.mirrors_x() {
            bits = bits.reverse_bits().swap_bytes();
        }
        Self(if symmetry.mirrors_y() { bits.swap_bytes() } else { bits })
    }
}

/// Exchanges the bits under `mask` with those `distance` places higher.
#[inline]
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

macro_rules! set_operators {
    ($($op:ident::$method:ident, $assign:ident::$update:ident = $bits:expr;)*) => {$(
        impl ops::$op for SquareSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let bits: fn(u64, u64) -> u64 = $bits;
                Self(bits(self.0, other.0))
            }
        }

        impl ops::$assign for SquareSet {
            #[inline]
            fn $update(&mut self, other: Self) {
                *self = ops::$op::$method(*self, other);
            }
        }
    )*};
}

set_operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign = |a, b| a & b;
    BitOr::bitor, BitOrAssign::bitor_assign = |a, b| a | b;
    BitXor::bitxor, BitXorAssign::bitxor_assign = |a, b| a ^ b;
    Sub::sub, SubAssign::sub_assign = |a, b| a & !b;
}

impl ops::Not for SquareSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<u64> for SquareSet {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<SquareSet> for u64 {
    #[inline]
    fn from(set: SquareSet) -> Self {
        set.0
    }
}

impl From<Square> for SquareSet {
    #[inline]
    fn from(square: Square) -> Self {
        Self(square.bit())
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= squares.into_iter().collect();
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |bits, square| bits | square.bit()))
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`SquareSet`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let bits = self.0;
        self.0 &= bits.checked_sub(1)?;
        Some(Square::lowest(bits))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = SquareSet(self.0).len();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}
