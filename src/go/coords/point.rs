use core::{cmp::Ordering, fmt};

use super::Size;
use crate::go::coords::bit_layout::{COORDINATES, ROW_STARTS, SIDE};

/// An intersection: `x` from the left and `y` from the top, both below 21.
///
/// A point does not know its board; [`Size`] reads and writes names such as `Q16`.
/// Points sort in reading order.
///
/// ```
/// use rowbits::go::{Point, Size};
///
/// let point = Point::new(15, 3).unwrap();
/// assert_eq!(Size::S19.parse_point("q16"), Ok(point));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u16);

impl Point {
    /// The point at `(x, y)`, unless either is above 20.
    #[inline]
    #[must_use]
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < SIDE && y < SIDE { Some(Self::at(x, y)) } else { None }
    }

    /// The column, from the left.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        COORDINATES[self.bit()][0] as usize
    }

    /// The row, from the top.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        COORDINATES[self.bit()][1] as usize
    }

    /// The next point in a direction, if both are on the board.
    #[inline]
    #[must_use]
    pub const fn step(self, size: Size, direction: Direction) -> Option<Self> {
        let (x, y) = match direction {
            Direction::North => (self.x(), self.y().wrapping_sub(1)),
            Direction::East => (self.x() + 1, self.y()),
            Direction::South => (self.x(), self.y() + 1),
            Direction::West => (self.x().wrapping_sub(1), self.y()),
        };
        let stays = size.contains(self) && x < size.width() && y < size.height();
        if stays { Some(Self::at(x, y)) } else { None }
    }

    /// The points one [`step`](Self::step) away, clockwise from north.
    #[inline]
    pub fn neighbors(self, size: Size) -> impl Iterator<Item = Self> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(size, direction))
    }

    /// For coordinates known to be in range.
    #[inline(always)]
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self(ROW_STARTS[y] + x as u16)
    }

    #[inline(always)]
    pub(crate) const fn from_bit(bit: usize) -> Self {
        Self(bit as u16)
    }

    /// The point's place in a point set.
    #[inline(always)]
    pub(crate) const fn bit(self) -> usize {
        self.0 as usize % 512
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y(), self.x()).cmp(&(other.y(), other.x()))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// A turn: a stone or a pass. Methods that take a move also take a bare [`Point`].
///
/// Moves sort by their [`index`](Self::index).
///
/// ```
/// use rowbits::go::{Move, Size};
///
/// let mv = Size::S9.parse_move("B9")?;
/// assert_eq!(mv.index(Size::S9), Some(1));
/// assert_eq!(Move::from_index(Size::S9, 81), Some(Move::Pass));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Puts a stone on the point.
    Play(Point),
    /// Puts no stone down.
    Pass,
}

impl Move {
    /// The point played, or `None` for a pass.
    #[inline]
    #[must_use]
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }

    /// The move's place in a policy: `y * width + x`, or the area for the pass. A point off the
    /// board has none.
    #[inline]
    #[must_use]
    pub const fn index(self, size: Size) -> Option<usize> {
        match self {
            Self::Play(point) => size.index(point),
            Self::Pass => Some(size.area()),
        }
    }

    /// The move with this [`index`](Self::index), if there is one.
    #[inline]
    #[must_use]
    pub const fn from_index(size: Size, index: usize) -> Option<Self> {
        match size.point_at(index) {
            Some(point) => Some(Self::Play(point)),
            None if index == size.area() => Some(Self::Pass),
            None => None,
        }
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Self {
        Self::Play(point)
    }
}

/// A step on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up, towards `y = 0`.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left, towards `x = 0`.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// What the step adds to `x` and `y`.
    #[inline(always)]
    pub(crate) const fn offset(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}
