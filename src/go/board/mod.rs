mod liberties;
mod neighborhood;
mod pattern;
mod pattern_codes;
mod queries;

pub use liberties::LibertyClasses;
pub use pattern::{Content, Pattern};
pub use queries::{Chain, Reach};

use crate::go::kernel::{Bits, Grid};
use crate::go::{Point, PointSet, SetupError, Size};
use crate::{Color, Symmetry};

/// Stones on a board, as two point sets, with every query that needs no rules.
///
/// Any arrangement is allowed, chains without liberties too. A [`Position`](crate::go::Position) adds
/// the rules. A board prints as a diagram and parses from one.
///
/// ```
/// use rowbits::{Color, go::Board};
///
/// let board: Board = "
///     . X O .
///     X X O .
///     . X O O"
///     .parse()?;
/// let chain = board.chain(board.size().parse_point("B2")?);
/// assert_eq!((chain.stone_count(), chain.liberty_count()), (4, 2));
/// assert_eq!(board.reach().count(Color::White), 2);
/// assert_eq!(board.area(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) stones: [PointSet; 2],
    pub(crate) size: Size,
}

impl Board {
    /// An empty board.
    #[must_use]
    pub const fn new(size: Size) -> Self {
        Self { stones: [PointSet::EMPTY; 2], size }
    }

    /// A board with these stones. The sets must lie on the board and share no point.
    ///
    /// # Errors
    ///
    /// If a stone is off the board, or in both sets.
    pub fn from_stones(size: Size, black: PointSet, white: PointSet) -> Result<Self, SetupError> {
        if let Some(point) = ((black | white) - size.points()).top_left() {
            return Err(SetupError::OffBoard(point, size));
        }
        if let Some(point) = (black & white).top_left() {
            return Err(SetupError::Overlap(point, size));
        }
        Ok(Self { stones: [black, white], size })
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// One colour's stones.
    #[inline]
    #[must_use]
    pub const fn stones(&self, color: Color) -> PointSet {
        self.stones[color as usize]
    }

    /// The stones of both colours.
    #[inline]
    #[must_use]
    pub fn occupied(&self) -> PointSet {
        self.stones[0] | self.stones[1]
    }

    /// The points without a stone.
    #[inline]
    #[must_use]
    pub fn empty(&self) -> PointSet {
        self.occupied().complement(self.size)
    }

    /// The colour of the stone on a point, if there is one.
    #[inline]
    #[must_use]
    pub const fn get(&self, point: Point) -> Option<Color> {
        match (self.stones[0].contains(point), self.stones[1].contains(point)) {
            (true, _) => Some(Color::Black),
            (_, true) => Some(Color::White),
            _ => None,
        }
    }

    /// Overwrites a point, and captures nothing.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> Result<(), SetupError> {
        if !self.size.contains(point) {
            return Err(SetupError::OffBoard(point, self.size));
        }
        self.stones.iter_mut().for_each(|stones| stones.remove(point));
        if let Some(color) = stone {
            self.stones[color as usize].insert(point);
        }
        Ok(())
    }

    /// The board with Black's and White's stones exchanged.
    #[inline]
    #[must_use]
    pub const fn colors_reversed(&self) -> Self {
        Self { stones: [self.stones[1], self.stones[0]], size: self.size }
    }

    /// The board's image. A transposing symmetry swaps width and height.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let stones = self.stones.map(|stones| stones.transformed(self.size, symmetry));
        Self { stones, size: self.size.transformed(symmetry) }
    }

    /// `color`'s stones, its opponent's, and the empty points.
    #[inline(always)]
    pub(crate) fn load<G: Grid>(&self, g: G, color: Color) -> [Bits<G>; 3] {
        let (own, enemy) = (&self.stones[color as usize], &self.stones[color.opponent() as usize]);
        [g.load(own), g.load(enemy), g.board_without(self.size, own, enemy)]
    }

    /// The colour of the stone on a point, without a branch; Black where there is none.
    #[inline(always)]
    pub(crate) const fn color_or_black(&self, point: Point) -> Color {
        if self.stones[1].contains(point) { Color::White } else { Color::Black }
    }
}
