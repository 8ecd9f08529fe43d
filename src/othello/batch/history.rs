//! The moves of a batched game, in a fixed room.

use crate::othello::{Move, Position, Square, SquareSet};

/// Only squares are kept. A pass is always forced, so playing them again finds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    pub(crate) start: Position,
    count: u8,
    squares: [u8; 64],
}

impl History {
    pub(crate) const fn new(start: Position) -> Self {
        Self { start, count: 0, squares: [0; 64] }
    }

    /// Adds the one square of `played`, or nothing for a pass. A board has at most 62 empty squares
    /// while anybody can move, so the place after the last is always free.
    #[inline(always)]
    pub(crate) const fn push(&mut self, played: SquareSet) {
        self.squares[self.count as usize % 64] = played.0.trailing_zeros() as u8;
        self.count += (played.0 != 0) as u8;
    }

    /// The moves on these squares alone, in their order, from another start.
    #[cfg(feature = "search")]
    pub(crate) fn only(&self, start: Position, squares: SquareSet) -> Self {
        let mut part = Self::new(start);
        let played = self.squares[..self.count.into()].iter().map(|&square| SquareSet(1 << square));
        played.for_each(|square| part.push(square & squares));
        part
    }

    /// The moves that lead to `end`, with the passes.
    pub(crate) fn moves(self, end: Position) -> impl Iterator<Item = Move> {
        let (mut position, mut squares) = (self.start, self.squares.into_iter());
        core::iter::from_fn(move || {
            if position == end {
                return None;
            }
            let mv = match position.legal_moves().is_empty() {
                true => Move::Pass,
                false => Square::from_index(squares.next()?.into())?.into(),
            };
            position.play(mv).ok().map(|_| mv)
        })
    }
}
