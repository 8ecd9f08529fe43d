//! Direct calls for Othello's shortest kernels: no status, and everything in registers.

use super::types::rowbits_othello_board;
use crate::othello::{Board, Square};
use crate::simd::jump_to_kernel;

/// Evaluates an expression of a back end, a board and a square's code.
macro_rules! direct {
    (|$b:ident, $board:ident, $square:ident| -> $result:ty $body:block) => {{
        let rowbits_othello_board { own, opponent } = $board;
        jump_to_kernel!(|$b, own: u64, opponent: u64, $square: i32| -> $result {
            let $board = Board::new_unchecked(own, opponent);
            $body
        })
    }};
    (|$b:ident, $board:ident| -> $result:ty $body:block) => {{
        let _unused = 0;
        direct!(|$b, $board, _unused| -> $result $body)
    }};
}

/// The code of a square off the board is cheaper to wrap around than to test.
#[inline(always)]
fn wrapped(square: i32) -> Square {
    Square::from_index(square as usize % 64).unwrap_or_else(|| unreachable!())
}

/// `rowbits_othello_legal_moves`, directly.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_legal_moves(board: rowbits_othello_board) -> u64 {
    direct!(|b, board| -> u64 { board.legal_moves_with(b).bits() })
}

/// `rowbits_othello_mobility`, directly.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_mobility(board: rowbits_othello_board) -> i32 {
    direct!(|b, board| -> i32 { board.mobility_with(b) as i32 })
}

/// The discs that a move on an empty square would flip. The square is taken modulo 64.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_flips(board: rowbits_othello_board, square: i32) -> u64 {
    direct!(|b, board, square| -> u64 { board.flips_unchecked_with(b, wrapped(square)).bits() })
}

/// The number of discs that a move on the last empty square would flip, given the mover's discs.
/// The square is taken modulo 64.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_last_flip_count(own: u64, square: i32) -> i32 {
    let _unused = 0;
    jump_to_kernel!(|b, own: u64, square: i32, _unused: i32| -> i32 {
        Board::new_unchecked(own, 0).last_flip_count_with(b, wrapped(square)) as i32
    })
}

/// The discs of the player to move that can never be flipped.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_own_stable(board: rowbits_othello_board) -> u64 {
    direct!(|b, board| -> u64 { board.own_stable_with(b).bits() })
}

/// The empty squares of the quadrants that have an odd number of them.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_odd_quadrants(board: rowbits_othello_board) -> u64 {
    Board::new_unchecked(board.own, board.opponent).odd_quadrants().bits()
}
