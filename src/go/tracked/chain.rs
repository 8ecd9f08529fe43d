//! One chain of the tracked board.

use core::{fmt, iter};

use super::{Label, NO_CHAIN, TrackedBoard};
use crate::Color;
use crate::go::coords::cell::Cell;
use crate::go::{Point, PointSet};

/// A chain of a [`TrackedBoard`].
///
/// ```
/// use rowbits::go::{Position, TrackedBoard};
///
/// let position: Position = "
///     X X O
///     . O ."
///     .parse()?;
/// let board = TrackedBoard::new(&position);
/// let chain = board.chain(board.size().parse_point("A2")?).unwrap();
/// assert_eq!((chain.liberty_count(), chain.adjacent_enemies().count()), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct TrackedChain<'board> {
    pub(super) board: &'board TrackedBoard,
    pub(super) label: Label,
}

impl TrackedBoard {
    /// The chain on a point, if it has a stone.
    #[inline]
    #[must_use]
    pub fn chain(&self, point: Point) -> Option<TrackedChain<'_>> {
        let label = self.label(point);
        (label.root() != NO_CHAIN).then_some(TrackedChain { board: self, label })
    }

    /// The chains of both colours next to a point, each once. There is none next to a point off
    /// the board.
    #[inline]
    pub fn chains_beside(&self, point: Point) -> impl Iterator<Item = TrackedChain<'_>> + Clone {
        let around @ [a, b, c, d] = self.around(Cell::of(point));
        let is_new = [true, b != a, (c != a) & (c != b), (d != a) & (d != b) & (d != c)];
        let on_board = self.label(point) != Label::OUTSIDE;
        let is_wanted = |side: usize| on_board & is_new[side] & (around[side].root() != NO_CHAIN);
        let mut sides = (0..4).fold(0u32, |sides, side| sides | u32::from(is_wanted(side)) << side);
        iter::from_fn(move || {
            let label = around[sides.trailing_zeros() as usize % 4];
            sides &= sides.checked_sub(1)?;
            Some(TrackedChain { board: self, label })
        })
    }
}

impl<'board> TrackedChain<'board> {
    /// The stone that stands for the chain: two stones are joined if their chains have the same
    /// one. It can change only when the chain's stones do, but a takeback need not give the old one back.
    #[inline]
    #[must_use]
    pub const fn id(self) -> Point {
        Cell(self.label.0).point()
    }

    /// Whose it is.
    #[inline]
    #[must_use]
    pub const fn color(self) -> Color {
        self.label.color()
    }

    /// Its stones.
    #[inline]
    #[must_use]
    pub fn stones(self) -> PointSet {
        self.within(self.board.position.board.stones(self.color()))
    }

    /// The empty points next to it.
    #[inline]
    #[must_use]
    pub fn liberties(self) -> PointSet {
        self.within(self.board.empty)
    }

    /// The number of stones.
    #[inline]
    #[must_use]
    pub fn stone_count(self) -> usize {
        self.stones().len()
    }

    /// The number of liberties.
    #[inline]
    #[must_use]
    pub const fn liberty_count(self) -> usize {
        self.board.liberties(self.label)
    }

    /// Its one liberty, if it is in atari.
    #[inline]
    #[must_use]
    pub fn last_liberty(self) -> Option<Point> {
        if self.liberty_count() == 1 { self.liberties().first() } else { None }
    }

    /// The enemy chains that it touches, each once.
    #[inline]
    pub fn adjacent_enemies(self) -> impl Iterator<Item = TrackedChain<'board>> + Clone {
        let mut rest = self.within(self.board.position.board.stones(!self.color()));
        iter::from_fn(move || {
            let label = self.board.label(rest.first()?);
            rest -= self.board.halos[label.root()];
            Some(Self { label, ..self })
        })
    }

    #[inline(always)]
    fn within(self, points: PointSet) -> PointSet {
        self.board.halos[self.label.root()] & points
    }
}

impl fmt::Debug for TrackedChain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TrackedChain").field(&self.color()).field(&self.stones()).finish()
    }
}
