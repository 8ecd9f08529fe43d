//! Othello's values as C holds them.

use crate::capi::common::ROWBITS_PASS;
use crate::capi::pointers::array;
use crate::capi::status::{Checked, ROWBITS_ERROR_OVERLAP, ROWBITS_ERROR_POINT, Refusal, require};
use crate::othello::{Board, Move, Square};

/// The discs of the player to move and of the opponent. Bit 0 is a1, top left, and bit 63 is h8.
/// A square is its bit number; where a move is meant it may be ROWBITS_PASS.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_othello_board {
    pub own: u64,
    pub opponent: u64,
}

impl rowbits_othello_board {
    #[inline(always)]
    pub(super) fn checked(self) -> Checked<Board> {
        Ok(Board::new(self.own, self.opponent)?)
    }
}

impl From<Board> for rowbits_othello_board {
    #[inline(always)]
    fn from(Board { own, opponent }: Board) -> Self {
        Self { own, opponent }
    }
}

#[inline(always)]
pub(super) fn to_square(code: i32) -> Checked<Square> {
    Square::from_index(code as usize).ok_or(Refusal(ROWBITS_ERROR_POINT))
}

#[inline(always)]
pub(super) fn to_move(code: i32) -> Checked<Move> {
    if code == ROWBITS_PASS { Ok(Move::Pass) } else { to_square(code).map(Move::Play) }
}

/// # Safety
///
/// As for [`array()`].
pub(super) unsafe fn checked_boards<'a>(
    boards: *const rowbits_othello_board,
    count: usize,
) -> Checked<&'a [Board]> {
    // SAFETY: passed on to the caller; and both types are the same two words in C layout.
    let boards = unsafe { array(boards.cast::<Board>(), count) }?;
    let overlap = boards.iter().fold(0, |bits, board| bits | (board.own & board.opponent));
    require(overlap == 0, ROWBITS_ERROR_OVERLAP).map(|()| boards)
}
