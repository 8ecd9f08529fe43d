//! The search with four empty squares or fewer, with one function for each number.
//!
//! Here a mispredicted branch costs as much as making a move. So this code often works out both
//! alternatives and selects one, where a test could have skipped the other.

use core::hint::select_unpredictable as select;

use super::order::Parity;
use crate::othello::{Board, Square};
use crate::simd::Simd;

/// Below any bound: the player had no move.
const STUCK: i32 = -65;

/// Evaluates `$bound` for the player to move. If that player is [`STUCK`], it passes and evaluates `$bound` for the
/// opponent, and if both are, the game is over. A loop does this so that the inlined code exists only once.
macro_rules! passing_if_stuck {
    ($board:ident $(, $bar:ident)?; $bound:block) => {{
        let mut sign = 1;
        loop {
            let bound: i32 = $bound;
            if bound != STUCK {
                break sign * bound;
            } else if sign < 0 {
                break -$board.final_score();
            }
            ($board, sign) = ($board.passed(), -1);
            $($bar = -$bar;)?
        }
    }};
}

/// A bound for a board with four empty squares, whose legal `moves` are known.
#[inline(always)]
pub(super) fn last_four<S: Simd>(
    s: S,
    mut board: Board,
    mut moves: u64,
    parity: Parity,
    mut bar: i32,
    nodes: &mut u64,
) -> i32 {
    passing_if_stuck!(board, bar; {
        let mut bound = STUCK;
        while moves != 0 && bound < bar {
            let square = parity.first(moves);
            let child = board.after_unchecked_with(s, square);
            (moves, *nodes) = (moves ^ square.bit(), *nodes + 1);
            bound = bound.max(-last_three(s, child, parity.after(square), -bar, nodes));
        }
        if bound == STUCK {
            moves = board.passed().legal_moves_with(s).0;
        }
        bound
    })
}

/// A bound for a board with three empty squares. It finds the flips of all three, which also shows which are legal.
/// The CPU overlaps those, so that is faster than finding the legal moves and only then a move's flips.
#[inline(always)]
fn last_three<S: Simd>(
    s: S,
    mut board: Board,
    parity: Parity,
    mut bar: i32,
    nodes: &mut u64,
) -> i32 {
    let first = parity.first(board.empty().0);
    let rest = board.empty().0 ^ first.bit();
    let (second, third) = (Square::lowest(rest), Square::lowest(rest & rest.wrapping_sub(1)));
    // With the first two repeated, each square is followed by the two that stay empty after it.
    let squares = [first, second, third, first, second];
    passing_if_stuck!(board, bar; {
        let (mut flips, mut legal, mut bound) = ([0; 3], 0u32, STUCK);
        for (place, flips) in flips.iter_mut().enumerate() {
            *flips = board.flips_unchecked_with(s, squares[place]).0;
            legal |= u32::from(*flips != 0) << place;
        }
        while legal != 0 && bound < bar {
            let place = (legal.trailing_zeros() as usize).min(2);
            let child = board.after(squares[place].into(), flips[place].into());
            (legal, *nodes) = (legal & (legal - 1), *nodes + 1);
            bound = bound.max(-last_two(s, child, squares[place + 1], squares[place + 2]));
        }
        bound
    })
}

/// The exact value of a board whose empty squares are `a` and `b`.
#[inline(always)]
fn last_two<S: Simd>(s: S, mut board: Board, a: Square, b: Square) -> i32 {
    passing_if_stuck!(board; {
        let (on_a, on_b) = (board.flips_unchecked_with(s, a), board.flips_unchecked_with(s, b));
        if (on_a | on_b).is_empty() {
            STUCK
        } else {
            let by_a = select(on_a.is_empty(), -64, -last_one(s, board.after(a.into(), on_a), b));
            by_a.max(select(on_b.is_empty(), -64, -last_one(s, board.after(b.into(), on_b), a)))
        }
    })
}

/// The exact value of a board with one empty square. Only the number of flips matters, so no move is made.
#[inline(always)]
fn last_one<S: Simd>(s: S, board: Board, square: Square) -> i32 {
    let lead = 2 * board.own.count_ones() as i32 - 63;
    let ours = board.last_flip_count_with(s, square) as i32;
    let theirs = board.passed().last_flip_count_with(s, square) as i32;
    // If nobody can move, the square goes to whoever leads.
    let after_pass = select(theirs == 0 && lead > 0, 1, -2 * theirs - 1);
    lead + select(ours != 0, 2 * ours + 1, after_pass)
}
