use core::{fmt, ops};

use crate::go::coords::bit_layout::{FIELD, LAST_COLUMN, SIDE, row_place};
use crate::go::kernel::{ROW_WORDS, Rows, on_grid, slot};
use crate::go::set::wordwise;
use crate::go::{Direction, Point, PointSet, Size};
use crate::{AnyBackend, Backend, Color};

/// One of the three planes of a row-word, from the low end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plane {
    /// The empty points.
    Empty,
    /// Black's stones.
    Black,
    /// White's stones.
    White,
}

impl Plane {
    /// All three, from the low end.
    pub const ALL: [Self; 3] = [Self::Empty, Self::Black, Self::White];

    #[inline(always)]
    pub(super) const fn offset(self) -> usize {
        self as usize * SIDE
    }
}

impl From<Color> for Plane {
    #[inline]
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

/// Three free bit planes in row-words. A point may be in several planes or in none;
/// [`RowBoard::from_planes`](super::RowBoard::from_planes) checks that they make a board.
///
/// `&`, `|`, `^`, `-` and every method work on all three planes at once.
///
/// ```
/// use rowbits::go::{Plane, RowBoard, RowPlanes};
///
/// let board: RowBoard = "
///     X X . O
///     . X . O
///     X . . ."
///     .parse()?;
/// let mut seeds = RowPlanes::EMPTY;
/// for (plane, name) in [(Plane::Empty, "C3"), (Plane::Black, "A3"), (Plane::White, "D2")] {
///     seeds.insert(plane, board.size().parse_point(name)?);
/// }
/// assert_eq!(board.planes().flood(&seeds).counts(), [5, 3, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct RowPlanes(pub(crate) [u64; ROW_WORDS]);

wordwise!(RowPlanes);

impl RowPlanes {
    /// No point in any plane.
    pub const EMPTY: Self = Self([0; ROW_WORDS]);

    /// Three point sets as planes, in the order of [`Plane::ALL`].
    #[inline]
    #[must_use]
    pub fn from_sets(sets: &[PointSet; 3]) -> Self {
        let mut planes = Self::EMPTY;
        for field in 0..3 {
            for first in 0..8 {
                let row =
                    |plane: usize| sets[plane].0[row_place(first).0] >> (SIDE * field) & FIELD;
                planes.0[slot(first + 8 * field)] = row(0) | row(1) << SIDE | row(2) << (2 * SIDE);
            }
        }
        planes
    }

    /// One plane as a point set.
    #[inline(always)]
    #[must_use]
    pub fn points(&self, plane: Plane) -> PointSet {
        PointSet::from_each_row(|y| self.0[slot(y)] >> plane.offset() & FIELD)
    }

    /// Whether a plane holds the point.
    #[inline]
    #[must_use]
    pub const fn contains(&self, plane: Plane, point: Point) -> bool {
        self.0[slot(point.y())] >> (plane.offset() + point.x()) & 1 != 0
    }

    /// Adds a point to one plane.
    #[inline]
    pub const fn insert(&mut self, plane: Plane, point: Point) {
        self.0[slot(point.y())] |= 1 << (plane.offset() + point.x());
    }

    /// Takes a point out of one plane.
    #[inline]
    pub const fn remove(&mut self, plane: Plane, point: Point) {
        self.0[slot(point.y())] &= !(1 << (plane.offset() + point.x()));
    }

    /// In each plane, the points of the board that it lacks.
    #[inline]
    #[must_use]
    pub fn complement(&self, size: Size) -> Self {
        self.complement_with(AnyBackend::detect(), size)
    }

    /// [`complement`](Self::complement) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn complement_with<B: Backend>(&self, b: B, size: Size) -> Self {
        on_grid!(inline b: B, |g| {
            Self(Rows::board(g, size).without(Rows::load(g, &self.0)).store())
        })
    }

    /// The black and white planes exchanged.
    #[inline]
    #[must_use]
    pub fn colors_reversed(&self) -> Self {
        self.colors_reversed_with(AnyBackend::detect())
    }

    /// [`colors_reversed`](Self::colors_reversed) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn colors_reversed_with<B: Backend>(&self, b: B) -> Self {
        on_grid!(inline b: B, |g| {
            Self(Rows::load(g, &self.0).upper_planes_swapped().store())
        })
    }

    /// Every point moved one step. Points that start or end off the board are dropped.
    #[inline]
    #[must_use]
    pub fn shifted(&self, size: Size, direction: Direction) -> Self {
        self.shifted_with(AnyBackend::detect(), size, direction)
    }

    /// [`shifted`](Self::shifted) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn shifted_with<B: Backend>(&self, b: B, size: Size, direction: Direction) -> Self {
        on_grid!(inline b: B, |g| {
            let (dx, dy) = direction.offset();
            Self(Rows::load(g, &self.0).step(direction).within(Rows::landing(g, size, dx, dy)).store())
        })
    }

    /// In each plane, its points on the board and their neighbours.
    #[inline]
    #[must_use]
    pub fn dilated(&self, size: Size) -> Self {
        self.dilated_with(AnyBackend::detect(), size)
    }

    /// [`dilated`](Self::dilated) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn dilated_with<B: Backend>(&self, b: B, size: Size) -> Self {
        on_grid!(inline b: B, |g| {
            let board = Rows::board(g, size);
            Self(Rows::load(g, &self.0).within(board).dilated().within(board).store())
        })
    }

    /// The number of points in each plane, in the order of [`Plane::ALL`].
    #[inline]
    #[must_use]
    pub fn counts(&self) -> [usize; 3] {
        self.counts_with(AnyBackend::detect())
    }

    /// [`counts`](Self::counts) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn counts_with<B: Backend>(&self, b: B) -> [usize; 3] {
        on_grid!(inline b: B, |g| Rows::load(g, &self.0).counts())
    }

    /// Three independent fills in one pass: in each plane, the points that are joined within it
    /// to that plane of `seeds`.
    #[inline]
    #[must_use]
    pub fn flood(&self, seeds: &Self) -> Self {
        self.flood_with(AnyBackend::detect(), seeds)
    }

    /// [`flood`](Self::flood) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn flood_with<B: Backend>(&self, b: B, seeds: &Self) -> Self {
        let region = self;
        on_grid!(
            brief b: B, region.0.iter().fold(0, |all, row| all | row) & LAST_COLUMN != 0,
            |g, region: &RowPlanes, seeds: &RowPlanes| -> RowPlanes {
                RowPlanes(Rows::load(g, &seeds.0).flood(Rows::load(g, &region.0)).store())
            }
        )
    }
}

impl fmt::Debug for RowPlanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(Plane::ALL.map(|plane| (plane, self.points(plane)))).finish()
    }
}
