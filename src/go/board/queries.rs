//! Smith's queries on point sets: chains, liberties, reach and area.

use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{Board, Point, PointSet};
use crate::{AnyBackend, Backend, Color};

/// A chain and its liberties, both counted. All is empty where there is no chain.
///
/// ```
/// use rowbits::go::Board;
///
/// let board: Board = "
///     X X O
///     . O ."
///     .parse()?;
/// let chain = board.chain(board.size().parse_point("A2")?);
/// assert_eq!(chain.stone_count(), 2);
/// assert_eq!(chain.liberties(), board.size().parse_point("A1")?.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    stones: PointSet,
    liberties: PointSet,
    counts: [usize; 2],
}

impl Chain {
    #[inline(always)]
    pub(crate) fn counted<G: Grid>(stones: Bits<G>, liberties: Bits<G>) -> Self {
        let counts = Bits::count_each([stones, liberties]);
        Self { stones: stones.store(), liberties: liberties.store(), counts }
    }

    /// The stones joined by horizontal and vertical steps.
    #[inline]
    #[must_use]
    pub const fn stones(&self) -> PointSet {
        self.stones
    }

    /// The empty points next to the chain.
    #[inline]
    #[must_use]
    pub const fn liberties(&self) -> PointSet {
        self.liberties
    }

    /// The number of stones.
    #[inline]
    #[must_use]
    pub const fn stone_count(&self) -> usize {
        self.counts[0]
    }

    /// The number of liberties.
    #[inline]
    #[must_use]
    pub const fn liberty_count(&self) -> usize {
        self.counts[1]
    }
}

/// For each colour, the empty points joined through empty points to one of its stones. A point
/// may reach both colours, or neither.
///
/// ```
/// use rowbits::{Color, go::Board};
///
/// let reach = ". . X . O".parse::<Board>()?.reach();
/// assert_eq!((reach.count(Color::Black), reach.count(Color::White)), (3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    points: [PointSet; 2],
    counts: [usize; 2],
}

impl Reach {
    #[inline(always)]
    pub(crate) fn counted<G: Grid>([black, white]: [Bits<G>; 2]) -> Self {
        Self { points: [black.store(), white.store()], counts: [black.count(), white.count()] }
    }

    /// The empty points that reach `color`.
    #[inline]
    #[must_use]
    pub const fn points(&self, color: Color) -> PointSet {
        self.points[color as usize]
    }

    /// The number of empty points that reach `color`.
    #[inline]
    #[must_use]
    pub const fn count(&self, color: Color) -> usize {
        self.counts[color as usize]
    }

    /// The empty points that reach `color` alone.
    #[inline]
    #[must_use]
    pub fn territory(&self, color: Color) -> PointSet {
        self.points(color) - self.points(color.opponent())
    }
}

impl Board {
    /// The chain on a point, whatever its colour.
    #[inline]
    #[must_use]
    pub fn chain(&self, point: Point) -> Chain {
        self.chain_with(AnyBackend::detect(), point)
    }

    /// [`chain`](Self::chain) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn chain_with<B: Backend>(&self, b: B, point: Point) -> Chain {
        self.chain_of_with(b, self.color_or_black(point), point)
    }

    /// The chain of `color` on a point: Smith's queries 1A, 1B and 1C. It is empty where the
    /// point lacks that colour.
    #[inline]
    #[must_use]
    pub fn chain_of(&self, color: Color, point: Point) -> Chain {
        self.chain_of_with(AnyBackend::detect(), color, point)
    }

    /// [`chain_of`](Self::chain_of) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn chain_of_with<B: Backend>(&self, b: B, color: Color, point: Point) -> Chain {
        let is_own = self.stones[color as usize].contains(point);
        let board = self;
        on_grid!(
            b: B, board.size.is_full_width(),
            |g, board: &Board, color: Color, point: Point, is_own: bool| -> Chain {
                let [own, _, empty] = board.load(g, color);
                let chain = Bits::patch_at(own, point, is_own);
                Chain::counted(chain.points, chain.beside & empty)
            }
        )
    }

    /// Both colours' reach: Smith's queries 2A and 2B.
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
        on_grid!(b: B, board.size.is_full_width(), |g, board: &Board| -> Reach {
            Reach::counted(reach(board.load(g, Color::Black)))
        })
    }

    /// The Tromp-Taylor score without komi: Black's stones and territory minus White's.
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
        on_grid!(b: B, board.size.is_full_width(), |g, board: &Board| -> i32 {
            let [black, white, empty] = board.load(g, Color::Black);
            let reach = reach([black, white, empty]);
            // Points that reach both colours cancel.
            (black | reach[0]).count() as i32 - (white | reach[1]).count() as i32
        })
    }
}

/// Black's reach and White's.
#[inline(always)]
pub(crate) fn reach<G: Grid>([black, white, empty]: [Bits<G>; 3]) -> [Bits<G>; 2] {
    Bits::sweep_both([black.beside(), white.beside()], empty)
}
