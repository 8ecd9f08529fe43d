//! The baseline for the solver: a short one on the public kernels, with ordering by mobility and parity, null
//! windows and a stability cut-off, but no hash table.

use rowbits::Backend;
use rowbits::othello::{Board, Child, Move, Square};

/// With fewer empty squares than this, ordering the moves costs more than it saves.
const ORDERED_FROM: usize = 6;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The exact score if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
fn search<B: Backend>(b: B, board: Board, mut alpha: i32, beta: i32) -> i32 {
    b.run(
        #[inline(always)]
        move || {
            if board.empty().len() < ORDERED_FROM {
                return search_last_squares(b, board, alpha, beta, false);
            }
            let best_possible = || 64 - 2 * board.passed().own_stable_with(b).len() as i32;
            if 64 - 2 * (board.opponent().len() as i32) < alpha && best_possible() <= alpha {
                return alpha;
            }
            let mut buffer = [Child::default(); 40];
            let children = ordered_children(b, board, &mut buffer);
            if children.is_empty() {
                let is_over = board.is_over_with(b);
                return if is_over {
                    board.final_score()
                } else {
                    -search(b, board.passed(), -beta, -alpha)
                };
            }
            for (index, child) in children.iter().enumerate() {
                // A later move must first prove, cheaply, that it is any better.
                let is_wide = index > 0 && alpha + 1 < beta;
                if !is_wide || -search(b, child.board(), -alpha - 1, -alpha) > alpha {
                    alpha = alpha.max(-search(b, child.board(), -beta, -alpha));
                }
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}

/// A helper needs no `b.run` of its own if it is always inlined into a function that has one.
#[inline(always)]
fn ordered_children<B: Backend>(b: B, board: Board, buffer: &mut [Child]) -> &[Child] {
    let cost = |child: &Child| child.mobility() + (child.legal_moves() & CORNERS.into()).len();
    let mut len = 0;
    for child in board.children_with(b) {
        let mut place = len;
        while place > 0 && cost(&buffer[place - 1]) > cost(&child) {
            buffer[place] = buffer[place - 1];
            place -= 1;
        }
        buffer[place] = child;
        len += 1;
    }
    &buffer[..len]
}

fn search_last_squares<B: Backend>(
    b: B,
    board: Board,
    mut alpha: i32,
    beta: i32,
    passed: bool,
) -> i32 {
    b.run(
        #[inline(always)]
        move || {
            if let (Some(square), 1) = (board.empty().first(), board.empty().len()) {
                return last_square(b, board, square);
            }
            let (legal, odd) = (board.legal_moves_with(b), board.odd_quadrants());
            if legal.is_empty() {
                return if passed {
                    board.final_score()
                } else {
                    -search_last_squares(b, board.passed(), -beta, -alpha, true)
                };
            }
            for square in (legal & odd).iter().chain(legal - odd) {
                let next = board.after_unchecked_with(b, square);
                alpha = alpha.max(-search_last_squares(b, next, -beta, -alpha, false));
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}

#[inline(always)]
fn last_square<B: Backend>(b: B, board: Board, square: Square) -> i32 {
    let gain = |board: Board| {
        Some(board.last_flip_count_with(b, square) as i32)
            .filter(|&flips| flips > 0)
            .map(|flips| 2 * flips + 1)
    };
    let change = gain(board).or_else(|| gain(board.passed()).map(|gain| -gain));
    change.map_or(board.final_score(), |change| board.disc_difference() + change)
}

/// The value and a best move: `search`, for a root that remembers which move raised `alpha`.
pub fn solve<B: Backend>(b: B, board: Board) -> (i32, Option<Move>) {
    b.run(
        #[inline(always)]
        move || {
            let mut buffer = [Child::default(); 40];
            let Some((first, rest)) = ordered_children(b, board, &mut buffer).split_first() else {
                return (search(b, board, -64, 64), (!board.is_over_with(b)).then_some(Move::Pass));
            };
            let (mut alpha, mut best) = (-search(b, first.board(), -64, 64), first.square());
            for child in rest {
                if -search(b, child.board(), -alpha - 1, -alpha) > alpha {
                    (alpha, best) = (-search(b, child.board(), -64, -alpha), child.square());
                }
            }
            (alpha, Some(best.into()))
        },
    )
}
