//! Many boards a call, one in each vector lane.

use crate::common::error::error_messages;
use crate::othello::kernel::lanes::Boards;
use crate::othello::kernel::sliced::{self, Sliced};
use crate::othello::{Board, Move, MoveError, SquareSet};
use crate::simd::{Native, Simd, Words, on_backend};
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
        on_backend!(b: B, |s| legal_moves(s, boards, out));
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
        on_backend!(b: B, |s| check(s, unplayed, moves))?;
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
        on_backend!(b: B, |s| play(s, boards, moves));
        Ok(())
    }
}

#[inline(always)]
fn legal_moves<S: Simd>(s: S, mut boards: &[Board], mut out: &mut [SquareSet]) {
    // Slicing repays its two transpositions where a register holds only two boards.
    if const { sliced::boards_at_once::<S::Native>() == 16 } {
        let ((groups, rest), (outs, rest_out)) =
            (boards.as_chunks::<16>(), out.as_chunks_mut::<16>());
        for (group, out) in groups.iter().zip(outs) {
            let rows = sliced::load(s.native(), |board| [group[board].own, group[board].opponent]);
            let (legal, _) = Sliced::new(s.native(), rows).legal_moves();
            sliced::store_sixteen(legal, |board, legal| out[board] = SquareSet(legal));
        }
        (boards, out) = (rest, rest_out);
    }
    let lanes = S::Native::WORD_LANES;
    let (groups, mut outs) = (boards.chunks_exact(lanes), out.chunks_exact_mut(lanes));
    let rest = groups.remainder();
    for (group, out) in groups.zip(&mut outs) {
        let legal = Boards::load(s.native(), group).legal_moves().to_array();
        for (lane, out) in out.iter_mut().enumerate() {
            *out = SquareSet(legal[lane]);
        }
    }
    for (board, out) in rest.iter().zip(outs.into_remainder()) {
        *out = board.legal_moves_with(s);
    }
}

#[inline(always)]
fn check<S: Simd>(s: S, boards: &[Board], moves: &[Move]) -> Result<(), BatchError> {
    let lanes = S::Native::WORD_LANES;
    for (first, group) in (0..).step_by(lanes).zip(boards.chunks(lanes)) {
        let legal = Boards::load_some(s.native(), group).legal_moves().to_array();
        for (index, legal) in (first..first + group.len()).zip(legal.as_ref()) {
            // Passes and refusals are rare, and the single-board rules judge them.
            if legal & moves[index].bit() == 0 {
                let played = { boards[index] }.play_with(s, moves[index]);
                played.map_err(|error| BatchError::Move { index, error })?;
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn play<S: Simd>(s: S, boards: &mut [Board], moves: &[Move]) {
    let lanes = S::Native::WORD_LANES;
    let (mut groups, move_groups) = (boards.chunks_exact_mut(lanes), moves.chunks_exact(lanes));
    let last_moves = move_groups.remainder();
    for (moves, group) in move_groups.zip(&mut groups) {
        let boards = Boards::load(s.native(), group);
        let discs = s.native().words(|lane| moves[lane].bit());
        boards.after(discs, boards.flips(discs)).store(group);
    }
    for (board, &mv) in groups.into_remainder().iter_mut().zip(last_moves) {
        board.play_unchecked_with(s, mv);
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
