//! Direct calls for Othello's shortest kernels: no status, and everything in registers.

use super::types::rowbits_othello_board;
use crate::AnyBackend;
use crate::othello::{Board, Square};
use crate::simd::{Kind, Sealed, Simd, Token, chosen, with_back_ends};

/// Evaluates a kernel with a test or two and one jump before it, and its arguments left in their registers.
/// The first call, and any on an unlikely back end, go by way of a function that has the same signature.
macro_rules! direct {
    (|$b:ident $(, $name:ident: $type:ty)*| -> $result:ty $body:block) => {{
        #[inline(never)]
        extern "C" fn elsewhere($($name: $type),*) -> $result {
            let $b = AnyBackend::detect();
            $body
        }

        with_back_ends!(direct! { @tests [$($name)* () => $body] $b; });
        elsewhere($($name),*)
    }};
    // Each test loads the choice for itself. From one load the compiler would make a table of jumps to jumps.
    (@tests $kernel:tt $b:ident; $([$cfg:meta] $module:ident::$token:ident $label:literal),*) => {$(
        #[cfg($cfg)]
        if const { Kind::$token.is_tuned() }
            && let Some(Token::$token($b)) = chosen::get().map(Sealed::token)
        {
            return direct!(@enter $b $kernel);
        }
    )*};
    (@enter $b:ident [$first:tt $second:tt $(())* => $body:block]) => {
        $b.enter(($first, $second, (), (), ()), #[inline(always)] move |($first, $second, ..)| $body)
    };
}

#[inline(always)]
const fn unchecked(board: rowbits_othello_board) -> Board {
    Board::new_unchecked(board.own, board.opponent)
}

/// All ones for a square of the board, and 0 for the pass or any other code. Wrapping the square
/// around and masking the result is cheaper than a jump.
#[inline(always)]
fn mask_of(square: i32) -> u64 {
    u64::from(square.cast_unsigned() < 64).wrapping_neg()
}

#[inline(always)]
fn wrapped(square: i32) -> Square {
    Square::from_index(square as usize % 64).unwrap_or_else(|| unreachable!())
}

/// `rowbits_othello_legal_moves`, directly.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_legal_moves(board: rowbits_othello_board) -> u64 {
    direct!(|b, board: rowbits_othello_board| -> u64 {
        unchecked(board).legal_moves_with(b).bits()
    })
}

/// `rowbits_othello_mobility`, directly.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_mobility(board: rowbits_othello_board) -> i32 {
    direct!(|b, board: rowbits_othello_board| -> i32 { unchecked(board).mobility_with(b) as i32 })
}

/// The discs that a move on an empty square would flip. ROWBITS_PASS, like any code that is
/// not from 0 to 63, flips none.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_flips(board: rowbits_othello_board, square: i32) -> u64 {
    direct!(|b, board: rowbits_othello_board, square: i32| -> u64 {
        unchecked(board).flips_unchecked_with(b, wrapped(square)).bits() & mask_of(square)
    })
}

/// The board after a move whose flips you have, with the opponent to play. The square is taken
/// modulo 64, so ROWBITS_PASS is taken for h8. With any other discs the result means nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_after_flips(
    board: rowbits_othello_board,
    square: i32,
    flips: u64,
) -> rowbits_othello_board {
    unchecked(board).after_flips(wrapped(square), flips.into()).into()
}

/// The number of discs that a move on the last empty square would flip, given the mover's discs.
/// ROWBITS_PASS, like any code that is not from 0 to 63, gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_last_flip_count(own: u64, square: i32) -> i32 {
    Board::new_unchecked(own, 0).last_flip_count(wrapped(square)) as i32 & mask_of(square) as i32
}

/// The discs of the player to move that can never be flipped.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_own_stable(board: rowbits_othello_board) -> u64 {
    direct!(|b, board: rowbits_othello_board| -> u64 { unchecked(board).own_stable_with(b).bits() })
}

/// The empty squares of the quadrants that have an odd number of them.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_direct_odd_quadrants(board: rowbits_othello_board) -> u64 {
    unchecked(board).odd_quadrants().bits()
}
