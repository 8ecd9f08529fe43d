use core::{fmt, str::FromStr};

use super::{Plane, RowPlanes};
use crate::go::kernel::{Bits, Grid, Rows, on_grid};
use crate::go::{Board, Chain, DiagramError, Point, Reach, SetupError, Size};
use crate::{AnyBackend, Backend, Color};

/// Smith's board: [`RowPlanes`] in which each point is exactly one of empty, black and white.
///
/// It answers the same queries as [`Board`], which is faster at them, and converts to and from it.
///
/// ```
/// use rowbits::go::{Board, Packing, RowBoard};
///
/// let board: RowBoard = "X . O".parse()?;
/// let mut rows = [0];
/// board.planes().export(board.size(), Packing::Buffered, &mut rows)?;
/// assert_eq!(rows, [0b010 | 0b001 << 20 | 0b100 << 40]);
/// assert_eq!(Board::from(board).reach(), board.reach());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RowBoard {
    planes: RowPlanes,
    size: Size,
}

impl RowBoard {
    /// An empty board.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Board::new(size).into()
    }

    /// Checks that each point of the board is in exactly one plane, and no other point in any.
    ///
    /// # Errors
    ///
    /// If a point is in two planes, in none, or off the board.
    pub fn from_planes(size: Size, planes: RowPlanes) -> Result<Self, SetupError> {
        let [empty, black, white] = Plane::ALL.map(|plane| planes.points(plane));
        let stones = Board::from_stones(size, black, white)?.occupied();
        match Board::from_stones(size, stones, empty)?.empty().top_left() {
            Some(point) => Err(SetupError::Unassigned(point, size)),
            None => Ok(Self { planes, size }),
        }
    }

    /// The three planes, for bitwise work, counts, the row hash and export.
    #[inline]
    #[must_use]
    pub const fn planes(&self) -> &RowPlanes {
        &self.planes
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The colour of the stone on a point, if there is one.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.planes.contains(color.into(), point))
    }

    /// Overwrites a point, and captures nothing.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    #[inline]
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> Result<(), SetupError> {
        if !self.size.contains(point) {
            return Err(SetupError::OffBoard(point, self.size));
        }
        Plane::ALL.into_iter().for_each(|plane| self.planes.remove(plane, point));
        self.planes.insert(stone.map_or(Plane::Empty, Plane::from), point);
        Ok(())
    }

    /// The board with Black's and White's stones exchanged.
    #[inline]
    #[must_use]
    pub fn colors_reversed(&self) -> Self {
        Self { planes: self.planes.colors_reversed(), size: self.size }
    }

    /// See [`Board::chain`].
    #[inline]
    #[must_use]
    pub fn chain(&self, point: Point) -> Chain {
        self.chain_with(AnyBackend::detect(), point)
    }

    /// [`chain`](Self::chain) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn chain_with<B: Backend>(&self, b: B, point: Point) -> Chain {
        let is_white = self.planes.contains(Plane::White, point);
        self.chain_of_with(b, if is_white { Color::White } else { Color::Black }, point)
    }

    /// See [`Board::chain_of`].
    #[inline]
    #[must_use]
    pub fn chain_of(&self, color: Color, point: Point) -> Chain {
        self.chain_of_with(AnyBackend::detect(), color, point)
    }

    /// [`chain_of`](Self::chain_of) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn chain_of_with<B: Backend>(&self, b: B, color: Color, point: Point) -> Chain {
        let board = self;
        on_grid!(
            brief b: B, board.size.is_full_width(),
            |g, board: &RowBoard, color: Color, point: Point| -> Chain {
                let (planes, plane) = (Rows::load(g, &board.planes.0), Plane::from(color));
                let stones = Rows::point(g, plane.offset(), point).flood(planes);
                let stones = stones.lowered(plane.offset());
                let liberties = stones.dilated().within(planes);
                Chain::counted(points(g, stones, Plane::Empty), points(g, liberties, Plane::Empty))
            }
        )
    }

    /// See [`Board::reach`].
    #[inline]
    #[must_use]
    pub fn reach(&self) -> Reach {
        self.reach_with(AnyBackend::detect())
    }

    /// [`reach`](Self::reach) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn reach_with<B: Backend>(&self, b: B) -> Reach {
        let board = self;
        on_grid!(brief b: B, board.size.is_full_width(), |g, board: &RowBoard| -> Reach {
            let reach = reach(Rows::load(g, &board.planes.0));
            Reach::counted([points(g, reach, Plane::Black), points(g, reach, Plane::White)])
        })
    }

    /// See [`Board::area`].
    #[inline]
    #[must_use]
    pub fn area(&self) -> i32 {
        self.area_with(AnyBackend::detect())
    }

    /// [`area`](Self::area) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn area_with<B: Backend>(&self, b: B) -> i32 {
        let board = self;
        on_grid!(brief b: B, board.size.is_full_width(), |g, board: &RowBoard| -> i32 {
            let planes = Rows::load(g, &board.planes.0);
            let reach = reach(planes);
            let [_, black, white] = planes.union(reach).counts();
            black as i32 - white as i32
        })
    }
}

/// Copies the empty points into both colours' planes and floods those together.
#[inline(always)]
fn reach<G: Grid>(planes: Rows<G>) -> Rows<G> {
    planes.dilated().flood(planes.first_plane_twice())
}

#[inline(always)]
fn points<G: Grid>(g: G, rows: Rows<G>, plane: Plane) -> Bits<G> {
    g.load(&RowPlanes(rows.store()).points(plane))
}

impl From<Board> for RowBoard {
    #[inline]
    fn from(board: Board) -> Self {
        let sets = [board.empty(), board.stones[0], board.stones[1]];
        Self { planes: RowPlanes::from_sets(&sets), size: board.size }
    }
}

impl From<RowBoard> for Board {
    #[inline]
    fn from(board: RowBoard) -> Self {
        let stones = [board.planes.points(Plane::Black), board.planes.points(Plane::White)];
        Self { stones, size: board.size }
    }
}

/// Reads a diagram, as [`Board`] does.
impl FromStr for RowBoard {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        text.parse::<Board>().map(Self::from)
    }
}

/// Writes a diagram, as [`Board`] does.
impl fmt::Display for RowBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}

impl fmt::Debug for RowBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
