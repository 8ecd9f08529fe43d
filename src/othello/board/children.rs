//! The boards one move on, for move ordering.

use core::iter::FusedIterator;

use crate::othello::kernel::lanes::Boards;
use crate::othello::{Board, Square, SquareSet};
use crate::simd::{Of256, Simd, Words, on_backend};
use crate::{AnyBackend, Backend};

/// A search often wants only the first few children, so wider vectors would not pay.
const LANES: usize = 4;

impl Board {
    /// The board after each legal square, with the opponent's mobility there, for move ordering.
    ///
    /// ```
    /// use rowbits::othello::Board;
    ///
    /// let best = Board::START.children().min_by_key(|child| child.mobility()).unwrap();
    /// assert_eq!((best.square().to_string().as_str(), best.mobility()), ("d3", 3));
    /// ```
    #[inline]
    pub fn children(self) -> Children<AnyBackend> {
        self.children_with(AnyBackend::detect())
    }

    /// [`children`](Self::children) on back end `b`.
    #[inline(always)]
    pub fn children_with<B: Backend>(self, b: B) -> Children<B> {
        let (unvisited, boards) = (self.legal_moves_with(b).0, [self; LANES]);
        Children { backend: b, parent: self, unvisited, boards, replies: [0; LANES], lane: LANES }
    }

    /// The board after a move whose [`flips`](Self::flips) you already have, with the opponent to play. With any
    /// other discs the result means nothing, but nothing panics.
    ///
    /// ```
    /// use rowbits::othello::{Board, Square};
    ///
    /// let square: Square = "d3".parse()?;
    /// let flips = Board::START.flips(square);
    /// assert_eq!(Board::START.after_flips(square, flips), Board::START.after_unchecked(square));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn after_flips(self, square: Square, flips: SquareSet) -> Self {
        self.after(square.into(), flips)
    }
}

/// A board one move on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child {
    board: Board,
    flips: SquareSet,
    replies: SquareSet,
    square: Square,
}

impl Child {
    /// The square played.
    #[inline]
    #[must_use]
    pub const fn square(&self) -> Square {
        self.square
    }

    /// The discs that the move flipped.
    #[inline]
    #[must_use]
    pub const fn flips(&self) -> SquareSet {
        self.flips
    }

    /// The board after the move, with the opponent to play.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The opponent's legal moves there.
    #[inline]
    #[must_use]
    pub const fn legal_moves(&self) -> SquareSet {
        self.replies
    }

    /// The number of those moves.
    #[inline]
    #[must_use]
    pub const fn mobility(&self) -> usize {
        self.replies.len()
    }
}

/// The starting board under `a1`, without moves, to fill buffers with.
impl Default for Child {
    #[inline]
    fn default() -> Self {
        let (flips, replies) = (SquareSet::EMPTY, SquareSet::EMPTY);
        Self { board: Board::START, flips, replies, square: Square::lowest(1) }
    }
}

/// The children of a [`Board`], from `a1` to `h8`. They are computed a vector at a time.
#[derive(Clone, Debug)]
#[must_use]
pub struct Children<B> {
    backend: B,
    parent: Board,
    unvisited: u64,
    boards: [Board; LANES],
    replies: [u64; LANES],
    lane: usize,
}

impl<B: Backend> Children<B> {
    #[inline(always)]
    fn refill(&mut self) {
        let b = self.backend;
        on_backend!(b: B, |s| {
            let mut squares = self.unvisited;
            let discs = s.words(core::array::from_fn(|_| {
                let lowest = squares & squares.wrapping_neg();
                squares ^= lowest;
                lowest
            }));
            let parents = Boards::load(Of256(s), &[self.parent; LANES]);
            let children = parents.after(discs, parents.flips(discs));
            children.store(&mut self.boards);
            (self.replies, self.lane) = (children.legal_moves().to_array(), 0);
        });
    }
}

impl<B: Backend> Iterator for Children<B> {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let rest = self.unvisited & self.unvisited.checked_sub(1)?;
        if self.lane == LANES {
            self.refill();
        }
        let (lane, square) = (self.lane % LANES, Square::lowest(self.unvisited));
        (self.lane, self.unvisited) = (lane + 1, rest);
        let (board, replies) = (self.boards[lane], SquareSet(self.replies[lane]));
        Some(Child { board, flips: SquareSet(self.parent.opponent ^ board.own), replies, square })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        SquareSet(self.unvisited).iter().size_hint()
    }
}

impl<B: Backend> ExactSizeIterator for Children<B> {}

impl<B: Backend> FusedIterator for Children<B> {}
