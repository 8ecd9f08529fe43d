//! A board that keeps its chains up to date.
//!
//! Each stone's cell names its chain's *root*, one of its stones. The root has the chain's liberty
//! count and its *halo*: the stones and every point beside them, whatever is there.
//!
//! ```text
//! . . O .      . # # .
//! . X X O      # # # #     halo & black = the stones      halo & empty = the liberties
//! . . . .      . # # .     halo & white = the enemies that it touches
//! ```
//!
//! A halo changes only when its own chain grows. So a move writes one halo, the union of those that
//! it joins, and counts that one. Enemy chains just lose 1 from their counts.

mod census;
mod chain;
mod label;
mod play;
mod queries;
mod restore;

use core::{fmt, mem::offset_of};

pub use chain::TrackedChain;
use label::{Count, Label, NO_CHAIN};

use crate::Color;
use crate::common::random::below;
use crate::go::coords::cell::{CELLS, Cell};
use crate::go::{MoveError, Point, PointSet, Position, Size};

/// A [`Position`] that keeps its chains up to date, for an engine that asks about them after every
/// move. Questions about one chain or one point take constant time.
///
/// It never allocates, but it is 37 KB, so do not copy it at each move: take moves back with
/// [`restore`](Self::restore), and start a playout with `clone_from`, which copies only the part in
/// use. [`position`](Self::position) is free, and has the hashes, the ko and the whole-board kernels.
///
/// ```
/// use rowbits::go::{Position, TrackedBoard};
///
/// let start: Position = "
///     . X O . .
///     . X O . .
///     . . X . ."
///     .parse()?;
/// let at = |name| start.size().parse_point(name).unwrap();
/// let mut board = TrackedBoard::new(&start);
/// board.play(at("D3"))?;
/// assert_eq!(board.liberty_count(at("C3")), 1);
/// assert_eq!(board.chain(at("C3")).unwrap().last_liberty(), Some(at("D2")));
///
/// board.restore(&start);
/// assert_eq!(board.liberty_count(at("C3")), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[repr(C, align(64))]
pub struct TrackedBoard {
    /// By root. They have stray bits off the board.
    halos: [PointSet; 512],
    labels: [Label; CELLS],
    /// By root.
    counts: [Count; 512],
    empty: PointSet,
    /// The stones that the last move removed.
    removed: PointSet,
    position: Position,
    last_play: Option<Point>,
    empties: EmptyList,
}

// C programs have these places compiled in, from src/capi/inline.h, and the meaning of a label and a count
// too. So they may change only with the minor version.
const _: () = assert!(
    offset_of!(TrackedBoard, labels) == 32768
        && offset_of!(TrackedBoard, counts) == 32768 + 2 * 576
);

/// The empty points in no order, for drawing one.
#[derive(Clone, Copy)]
struct EmptyList {
    len: usize,
    points: [Point; 512],
    /// By a point's bit number: its place in `points`.
    places: [u16; 512],
}

impl EmptyList {
    #[inline(always)]
    fn put(&mut self, place: usize, point: Point) {
        (self.points[place % 512], self.places[point.bit()]) = (point, place as u16);
    }

    #[inline(always)]
    fn push(&mut self, point: Point) {
        self.put(self.len, point);
        self.len += 1;
    }

    #[inline(always)]
    fn remove(&mut self, point: Point) {
        self.len -= 1;
        self.put(self.places[point.bit()].into(), self.points[self.len % 512]);
    }
}

impl TrackedBoard {
    /// Finds the chains of a position.
    #[must_use]
    pub fn new(position: &Position) -> Self {
        let mut board = Self::empty_board(position.size());
        board.restore(position);
        board
    }

    #[inline]
    pub(crate) fn empty_board(size: Size) -> Self {
        let mut board = Self {
            halos: [PointSet::EMPTY; 512],
            labels: [Label::OUTSIDE; CELLS],
            counts: [Count::NONE; 512],
            empty: PointSet::EMPTY,
            removed: PointSet::EMPTY,
            position: Position::new(size),
            last_play: None,
            empties: EmptyList { len: 0, points: [Point::at(0, 0); 512], places: [0; 512] },
        };
        board.clear(size);
        board
    }

    /// The same position, for its hashes, ko, prisoners and whole-board kernels.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Size {
        self.position.size()
    }

    /// Whose turn it is.
    #[inline]
    #[must_use]
    pub const fn to_move(&self) -> Color {
        self.position.to_move()
    }

    /// The point of the last move. A pass and [`restore`](Self::restore) leave none.
    #[inline]
    #[must_use]
    pub const fn last_play(&self) -> Option<Point> {
        self.last_play
    }

    /// Says where the last move was, as after a takeback or at a search's root. It is then taken to
    /// have removed nothing.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    #[inline]
    pub fn set_last_play(&mut self, point: Option<Point>) -> Result<(), MoveError> {
        if point.is_some_and(|point| !self.size().contains(point)) {
            return Err(MoveError::OffBoard);
        }
        (self.last_play, self.removed) = (point, PointSet::EMPTY);
        Ok(())
    }

    /// The empty points, in no stated order.
    #[inline]
    #[must_use]
    pub fn empty_points(&self) -> &[Point] {
        &self.empties.points[..self.empties.len]
    }

    /// An empty point chosen uniformly by 64 random bits, of which the high ones decide.
    #[inline]
    #[must_use]
    pub fn pick_empty(&self, random: u64) -> Point {
        // Every chain has a liberty, so there is one.
        self.empties.points[below(random, self.empties.len) % 512]
    }

    /// A uniform choice among the empty points that `accept` passes, or `None` if there is none.
    /// It tries each at most once, and changes only the order of
    /// [`empty_points`](Self::empty_points). This is a light playout:
    ///
    /// ```
    /// use rowbits::go::{Move, Position, Size, TrackedBoard};
    ///
    /// let mut board = TrackedBoard::new(&Position::new(Size::S9));
    /// for _ in 0..3 * 81 {
    ///     let color = board.to_move();
    ///     let point = board.pick_empty_where(fastrand::u64(..), |board, point| {
    ///         board.is_legal(color, point) && !board.is_eye(color, point)
    ///     });
    ///     board.play(point.map_or(Move::Pass, Move::Play))?;
    /// }
    /// assert!(board.empty_points().len() < 40);
    /// # Ok::<(), rowbits::go::MoveError>(())
    /// ```
    #[inline(always)]
    pub fn pick_empty_where(
        &mut self,
        mut random: u64,
        mut accept: impl FnMut(&Self, Point) -> bool,
    ) -> Option<Point> {
        for last in (0..self.empties.len).rev() {
            let place = below(random, last + 1);
            let point = self.empties.points[place % 512];
            if accept(self, point) {
                return Some(point);
            }
            self.empties.put(place, self.empties.points[last % 512]);
            self.empties.put(last, point);
            random = crate::common::random::congruent_step(random);
        }
        None
    }

    #[inline(always)]
    pub(crate) const fn empty(&self) -> &PointSet {
        &self.empty
    }

    #[inline(always)]
    fn label(&self, point: Point) -> Label {
        self.labels[Cell::of(point).index()]
    }

    #[inline(always)]
    const fn liberties(&self, label: Label) -> usize {
        self.counts[label.root()].liberties()
    }

    /// The flags of all four neighbours.
    #[inline(always)]
    fn sides(&self, cell: Cell) -> Label {
        let [north, west, east, south] = self.around(cell);
        Label(north.0 | west.0 | east.0 | south.0)
    }

    /// The labels to the north, west, east and south.
    #[inline(always)]
    fn around(&self, cell: Cell) -> [Label; 4] {
        let [north, west, east, south] = cell.neighbors();
        [self.labels[north], self.labels[west], self.labels[east], self.labels[south]]
    }
}

impl Clone for TrackedBoard {
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let (occupied, size) = (source.position.board.occupied(), source.size());
        for y in (0..size.height()).filter(|&y| occupied.row(y) != 0) {
            let row = Cell::at(0, y).number()..Cell::at(size.width(), y).number();
            self.halos[row.clone()].copy_from_slice(&source.halos[row]);
        }
        self.labels = source.labels;
        self.counts = source.counts;
        self.empties = source.empties;
        (self.empty, self.removed) = (source.empty, source.removed);
        (self.position, self.last_play) = (source.position, source.last_play);
    }
}

impl From<Position> for TrackedBoard {
    fn from(position: Position) -> Self {
        Self::new(&position)
    }
}

/// Writes the position.
impl fmt::Display for TrackedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}

impl fmt::Debug for TrackedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
