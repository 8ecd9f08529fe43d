use core::{fmt, str::FromStr};

use crate::Symmetry;
use crate::common::error::error_messages;
use crate::common::padded::pad;

/// One of the 64 squares. `a1` is top left and has index 0; `h8` has index 63.
///
/// ```
/// use rowbits::othello::Square;
///
/// let corner: Square = "H8".parse()?;
/// assert_eq!((corner.index(), corner.number()), (63, 88));
/// assert_eq!("88".parse(), Ok(corner));
/// # Ok::<(), rowbits::othello::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(Name);

/// An enum tells the compiler the range, which spares each table lookup a mask.
macro_rules! names {
    ($first:ident $($name:ident)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        enum Name { $first, $($name),* }

        /// The square whose bit number is `index % 64`. It compiles to that remainder alone.
        #[inline]
        const fn wrapping(index: usize) -> Square {
            $(const $name: usize = Name::$name as usize;)*
            Square(match index % 64 { $($name => Name::$name,)* _ => Name::$first })
        }
    };
}

names! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square in column `x` from the left and row `y` from the top, unless either is above 7.
    #[inline]
    #[must_use]
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < 8 && y < 8 { Self::from_index(8 * y + x) } else { None }
    }

    /// The square with this bit number, unless it is above 63.
    #[inline]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(wrapping(index)) } else { None }
    }

    /// The square with this [`number`](Self::number), if there is one.
    #[inline]
    #[must_use]
    pub const fn from_number(number: usize) -> Option<Self> {
        Self::new((number % 10).wrapping_sub(1), (number / 10).wrapping_sub(1))
    }

    /// The bit number: `8 * y + x`.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell in a [`Mailbox`](super::Mailbox): 11 for `a1`, 18 for `h1` and 88 for `h8`.
    #[inline]
    #[must_use]
    pub const fn number(self) -> usize {
        10 * self.y() + self.x() + 11
    }

    /// The column, from the left.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        self.index() % 8
    }

    /// The row, from the top.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        self.index() / 8
    }

    /// Where a symmetry takes the square.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        let (x, y) = symmetry.map((self.x(), self.y()), (8, 8));
        wrapping(8 * y + x)
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The lowest square of a set that has one.
    #[inline(always)]
    pub(super) const fn lowest(bits: u64) -> Self {
        wrapping(bits.trailing_zeros() as usize)
    }
}

/// Writes `h8`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}{}", char::from(b'a' + self.x() as u8), self.y() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `h8`, `H8` or `88`.
impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Self, ParseSquareError> {
        let (x, y) = match *name.as_bytes() {
            [row @ b'1'..=b'8', column @ b'1'..=b'8'] => (column - b'1', row - b'1'),
            [column @ (b'a'..=b'h' | b'A'..=b'H'), row @ b'1'..=b'8'] => {
                (column.to_ascii_lowercase() - b'a', row - b'1')
            }
            _ => return Err(ParseSquareError),
        };
        Ok(wrapping(usize::from(8 * y + x)))
    }
}

/// Text is not the name of a square or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSquareError;

error_messages! { ParseSquareError:
    _ => "expected a square from a1 to h8, or from 11 to 88";
}

/// A turn: a disc or a pass. Methods that take a move also take a bare [`Square`].
///
/// Moves sort by their [`index`](Self::index).
///
/// ```
/// use rowbits::othello::Move;
///
/// assert_eq!("f5".parse::<Move>()?.index(), 37);
/// assert_eq!(Move::from_index(64), Some(Move::Pass));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Puts a disc on the square.
    Play(Square),
    /// Gives up the turn, for lack of a legal square.
    Pass,
}

impl Move {
    /// The square played, or `None` for a pass.
    #[inline]
    #[must_use]
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Play(square) => Some(square),
            Self::Pass => None,
        }
    }

    /// The move's place in a policy: the square's [index](Square::index), or 64 for the pass.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        match self {
            Self::Play(square) => square.index(),
            Self::Pass => 64,
        }
    }

    /// The move with this [`index`](Self::index), if there is one.
    #[inline]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Self> {
        match Square::from_index(index) {
            Some(square) => Some(Self::Play(square)),
            None if index == 64 => Some(Self::Pass),
            None => None,
        }
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        self.square().map_or(0, Square::bit)
    }
}

impl From<Square> for Move {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Play(square)
    }
}

/// Writes the square, or `pass`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// Reads a square, or `pass`, `pa` or `ps` in either case.
impl FromStr for Move {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Self, ParseSquareError> {
        let is_pass = ["pass", "pa", "ps"].iter().any(|pass| name.eq_ignore_ascii_case(pass));
        if is_pass { Ok(Self::Pass) } else { name.parse().map(Self::Play) }
    }
}

/// One of the eight directions, for [`SquareSet::shifted`](super::SquareSet::shifted).
// Not `Direction`, which would clash with Go's in a program that imports all of both modules.
#[doc(alias = "Direction")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compass {
    /// Up, towards row 1.
    North,
    /// Up and right.
    NorthEast,
    /// Right, towards column h.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Compass {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
}
