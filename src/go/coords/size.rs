use core::{fmt, str::FromStr};

use crate::Symmetry;
use crate::common::error::error_messages;
use crate::common::padded::pad;
use crate::go::coords::bit_layout::{SIDE, TOP_ROWS, left_columns};
use crate::go::{Move, Point, PointSet};

/// GTP's column letters: there is no `I`.
const COLUMN_LETTERS: &[u8; SIDE] = b"ABCDEFGHJKLMNOPQRSTUV";

/// A board's width and height, each from 1 to 21.
///
/// ```
/// use rowbits::go::Size;
///
/// let size: Size = "13x9".parse()?;
/// let corner = size.parse_point("A1")?;
/// assert_eq!((corner.x(), corner.y()), (0, 8));
/// assert_eq!(size.name(corner).to_string(), "A1");
/// assert_eq!(size.index(corner), Some(8 * 13));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// 9x9.
    pub const S9: Self = Self { width: 9, height: 9 };
    /// 13x13.
    pub const S13: Self = Self { width: 13, height: 13 };
    /// 19x19.
    pub const S19: Self = Self { width: 19, height: 19 };
    /// 21x21, which holds every point.
    pub const MAX: Self = Self { width: 21, height: 21 };

    /// A size, unless a side is outside 1 to 21.
    ///
    /// # Errors
    ///
    /// If a side is outside 1 to 21.
    pub const fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if 1 <= width && width <= SIDE && 1 <= height && height <= SIDE {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError)
        }
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    #[inline]
    #[must_use]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the point is on the board.
    #[inline]
    #[must_use]
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The whole board as a set.
    #[inline]
    #[must_use]
    pub fn points(self) -> PointSet {
        PointSet(TOP_ROWS.0[self.height() % 32]) & PointSet([left_columns(self.width()); 8])
    }

    /// Every point in reading order, which is the order of [`index`](Self::index).
    pub fn iter(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::at(x, y)))
    }

    /// `y * width + x`, the point's place in a caller's array, if it is on the board.
    #[inline]
    #[must_use]
    pub const fn index(self, point: Point) -> Option<usize> {
        if self.contains(point) { Some(point.y() * self.width() + point.x()) } else { None }
    }

    /// The point with this [`index`](Self::index), if there is one.
    #[inline]
    #[must_use]
    pub const fn point_at(self, index: usize) -> Option<Point> {
        if index < self.area() {
            Some(Point::at(index % self.width(), index / self.width()))
        } else {
            None
        }
    }

    /// The size after a symmetry: a transposing one swaps the sides.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        if symmetry.transposes() { Self { width: self.height, height: self.width } } else { self }
    }

    /// Where a symmetry takes a point, if it is on the board.
    #[inline]
    #[must_use]
    pub const fn transform_point(self, point: Point, symmetry: Symmetry) -> Option<Point> {
        if !self.contains(point) {
            return None;
        }
        let (x, y) = symmetry.map((point.x(), point.y()), (self.width(), self.height()));
        Some(Point::at(x, y))
    }

    /// Reads a GTP name such as `Q16`: `A1` is bottom left, there is no `I`, and case is free.
    ///
    /// # Errors
    ///
    /// If the name is malformed, or off this board.
    pub fn parse_point(self, name: &str) -> Result<Point, ParsePointError> {
        let (letter, digits) = name.split_at_checked(1).ok_or(ParsePointError::Malformed)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        if !letter.is_ascii_uppercase() || letter == b'I' || !is_number {
            return Err(ParsePointError::Malformed);
        }
        let x = COLUMN_LETTERS[..self.width()].iter().position(|&column| column == letter);
        let row = digits.parse().ok().filter(|row| (1..=self.height()).contains(row));
        let (x, row) = x.zip(row).ok_or(ParsePointError::OffBoard(self))?;
        Ok(Point::at(x, self.height() - row))
    }

    /// Reads a GTP name or `pass`.
    ///
    /// # Errors
    ///
    /// As [`parse_point`](Self::parse_point).
    pub fn parse_move(self, name: &str) -> Result<Move, ParsePointError> {
        if name.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            self.parse_point(name).map(Move::Play)
        }
    }

    /// The GTP name of a point or move. A point off the board shows as `(x, y)`.
    pub fn name(self, point_or_move: impl Into<Move>) -> impl fmt::Display + Copy {
        Name(self, point_or_move.into())
    }

    /// Writes a diagram with coordinates, and each point's symbol.
    pub(crate) fn draw(
        self,
        f: &mut fmt::Formatter<'_>,
        symbol: impl Fn(Point) -> char,
    ) -> fmt::Result {
        f.write_str("  ")?;
        for &letter in &COLUMN_LETTERS[..self.width()] {
            write!(f, " {}", char::from(letter))?;
        }
        for point in self.iter() {
            if point.x() == 0 {
                write!(f, "\n{:2}", self.height() - point.y())?;
            }
            write!(f, " {}", symbol(point))?;
        }
        Ok(())
    }

    /// Whether rows fill their fields, so that bits can leak from one row into another.
    #[inline(always)]
    pub(crate) const fn is_full_width(self) -> bool {
        self.width() == SIDE
    }
}

#[derive(Clone, Copy)]
struct Name(Size, Move);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(size, Move::Play(point)) if size.contains(point) => {
                let letter = char::from(COLUMN_LETTERS[point.x()]);
                pad(f, format_args!("{letter}{}", size.height() - point.y()))
            }
            Self(_, Move::Play(point)) => pad(f, format_args!("{point:?}")),
            Self(_, Move::Pass) => f.pad("pass"),
        }
    }
}

/// Writes `19x19`, width first.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}x{}", self.width, self.height))
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `13x9`, or `19` for a square.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |digits: &str| digits.trim().parse().map_err(|_| SizeError);
        Self::new(side(width)?, side(height)?)
    }
}

/// A side is not a number from 1 to 21.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeError;

error_messages! { SizeError:
    _ => "a board's width and height must each be a number from 1 to 21";
}

/// Why a name gave no point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParsePointError {
    /// It is not a column letter followed by a row number.
    Malformed,
    /// It lies outside a board of this size.
    OffBoard(Size),
}

error_messages! { ParsePointError:
    Self::Malformed => "expected a point such as Q16 (there is no column I)";
    Self::OffBoard(size) => "the point is off the {size} board";
}
