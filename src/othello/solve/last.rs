//! The last few squares.

use crate::othello::{Board, Square};
use crate::simd::Simd;

/// The value of a board with one empty square.
#[inline(always)]
pub(super) fn last_one<S: Simd>(s: S, board: Board, square: Square) -> i32 {
    let lead = 2 * board.own.count_ones() as i32 - 63;
    match board.last_flip_count_with(s, square) as i32 {
        0 => match board.passed().last_flip_count_with(s, square) as i32 {
            0 => lead + lead.signum(),
            flips => lead - 2 * flips - 1,
        },
        flips => lead + 2 * flips + 1,
    }
}
