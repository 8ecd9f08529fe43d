//! Many boards a call, one in each vector lane.

use crate::error::error_messages;
use crate::othello::kernel::lanes::{Boards, LANES, padded};
use crate::othello::{Board, Move, MoveError, SquareSet};
use crate::simd::{Simd, Words, on_backend};
use crate::{AnyBackend, Backend, LengthError};

impl Board {
    /// Writes each board's [legal moves](Self::legal_moves) to the same place in `out`.
    ///
    /// ```
    /// use rowbits::othello::{Board, SquareSet};
    ///
    /// let mut legal = [SquareSet::EMPTY; 5];
    /// Board::legal_moves_each(&[Board::START; 5], &mut legal)?;
    /// assert_eq!(legal[4], Board::START.legal_moves());
    /// # Ok::<(), rowbits::LengthError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two slices differ in length.
    #[inline]
    pub fn legal_moves_each(boards: &[Self], out: &mut [SquareSet]) -> Result<(), LengthError> {
        Self::legal_moves_each_with(AnyBackend::detect(), boards, out)
    }

    /// [`legal_moves_each`](Self::legal_moves_each) on back end `b`.
    #[inline(always)]
    pub fn legal_moves_each_with<B: Backend>(
        b: B,
        boards: &[Self],
        out: &mut [SquareSet],
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len(), out.len())?;
        on_backend!(b: B, |s| {
            let ((groups, rest), (out_groups, out_rest)) = (boards.as_chunks(), out.as_chunks_mut());
            for (group, out) in groups.iter().zip(out_groups) {
                *out = Boards::load(s, group).legal_moves().to_array().map(SquareSet);
            }
            for (board, out) in rest.iter().zip(out_rest) {
                *out = board.legal_moves_with(s);
            }
        });
        Ok(())
    }

    /// [Plays](Self::play) one move on each board. If any is refused, no board changes.
    ///
    /// # Errors
    ///
    /// If the two slices differ in length, or a move is illegal.
    #[inline]
    pub fn play_each(boards: &mut [Self], moves: &[Move]) -> Result<(), BatchError> {
        Self::play_each_with(AnyBackend::detect(), boards, moves)
    }

    /// [`play_each`](Self::play_each) on back end `b`.
    #[inline]
    pub fn play_each_with<B: Backend>(
        b: B,
        boards: &mut [Self],
        moves: &[Move],
    ) -> Result<(), BatchError> {
        LengthError::check(boards.len(), moves.len())?;
        let unplayed = &*boards;
        on_backend!(b: B, |s| {
            for (first, group) in (0..).step_by(LANES).zip(unplayed.chunks(LANES)) {
                let legal = Boards::load(s, &padded(group, Self::START)).legal_moves().to_array();
                for (index, legal) in (first..first + group.len()).zip(legal) {
                    // Passes and refusals are rare, and the single-board rules judge them.
                    if legal & moves[index].bit() == 0 {
                        let played = { unplayed[index] }.play_with(s, moves[index]);
                        played.map_err(|error| BatchError::Move { index, error })?;
                    }
                }
            }
            Ok::<(), BatchError>(())
        })?;
        Ok(Self::play_each_unchecked_with(b, boards, moves)?)
    }

    /// [`play_unchecked`](Self::play_unchecked) on each board, with the move in the same place.
    ///
    /// # Errors
    ///
    /// If the two slices differ in length.
    #[inline]
    pub fn play_each_unchecked(boards: &mut [Self], moves: &[Move]) -> Result<(), LengthError> {
        Self::play_each_unchecked_with(AnyBackend::detect(), boards, moves)
    }

    /// [`play_each_unchecked`](Self::play_each_unchecked) on back end `b`.
    #[inline(always)]
    pub fn play_each_unchecked_with<B: Backend>(
        b: B,
        boards: &mut [Self],
        moves: &[Move],
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len(), moves.len())?;
        on_backend!(b: B, |s| {
            let ((groups, rest), (move_groups, last_moves)) =
                (boards.as_chunks_mut(), moves.as_chunks::<LANES>());
            for (group, moves) in groups.iter_mut().zip(move_groups) {
                let (boards, discs) = (Boards::load(s, group), s.words(moves.map(Move::bit)));
                *group = boards.after(discs, boards.flips(discs)).store();
            }
            for (board, &mv) in rest.iter_mut().zip(last_moves) {
                board.play_unchecked_with(s, mv);
            }
        });
        Ok(())
    }
}

/// Why a batch of moves was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// There is not one move for each board.
    Length(LengthError),
    /// A move is illegal.
    Move {
        /// The place of the first such move.
        index: usize,
        /// The reason.
        error: MoveError,
    },
}

impl From<LengthError> for BatchError {
    fn from(error: LengthError) -> Self {
        Self::Length(error)
    }
}

error_messages! { BatchError:
    Self::Length(error) => "{error}";
    Self::Move { index, error } => "board {index}: {error}";
}
