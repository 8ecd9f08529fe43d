//! Which move to try first, where a wrong choice is dear. A rough evaluation looks a few moves ahead. It only
//! orders moves, so its errors cost time and never change a value.

use super::order::{Brood, CORNERS, holes, risky};
use crate::othello::Board;
use crate::simd::Simd;

/// An estimate counts quarters of a disc.
const DISC: i32 = 4;
const WIDEST: i32 = 10_000;

/// With this many empty squares, the look ahead from each child gets one move deeper.
const DEEPER_FROM: [usize; 5] = [14, 15, 18, 21, 24];

/// How far to look from the children of a board with this many empty squares.
#[inline(always)]
pub(super) fn depth_for(empty: usize) -> u32 {
    DEEPER_FROM.iter().map(|&from| u32::from(empty >= from)).sum()
}

/// Whether the order is likely to matter little: far below the bar all moves must be tried, and far above it
/// nearly any will do.
#[inline(always)]
pub(super) fn is_clear<S: Simd>(s: S, board: Board, moves: u64, bar: i32) -> bool {
    !(-4 * DISC..=16 * DISC).contains(&(estimate(s, board, moves) - DISC * bar))
}

/// The child with the least cost goes first.
#[inline(always)]
pub(super) fn cost<S: Simd>(
    s: S,
    (child, replies): (Board, u64),
    depth: u32,
    nodes: &mut u64,
) -> i32 {
    let each_reply = if depth == 0 { 8 } else { 20 };
    let work = each_reply * replies.count_ones() + 12 * (replies & CORNERS).count_ones();
    ahead(s, child, replies, depth, [-WIDEST, WIDEST], nodes) + work as i32
}

/// The weights are a least-squares fit to exact values, with 9 to 13 empty squares.
#[inline(always)]
fn estimate<S: Simd>(s: S, board: Board, moves: u64) -> i32 {
    let (empty, threats) = (board.empty().0, board.passed().legal_moves_with(s).0);
    let (holes, risky, stable) = (holes(empty), risky(empty), board.stable_edges());
    let term = |squares: u64, weight: i32| weight * squares.count_ones() as i32;
    let ours = term(moves, 13) + term(moves & CORNERS, 18) + term(moves & holes, 29);
    let theirs = term(threats, 6) + term(threats & CORNERS, 18) + term(threats & holes, 22);
    let edges = term(board.own & stable, 8) - term(board.opponent & stable, 8);
    ours - theirs + edges - term(board.own & risky, 1) + term(board.opponent & risky, 5) - 20
}

/// Plain alpha-beta over [`estimate`].
#[inline(always)]
fn ahead<S: Simd>(
    s: S,
    board: Board,
    moves: u64,
    depth: u32,
    window: [i32; 2],
    nodes: &mut u64,
) -> i32 {
    match depth.checked_sub(1) {
        None => estimate(s, board, moves),
        Some(depth) => best_child(s, board, moves, depth, window, nodes),
    }
}

fn best_child<S: Simd>(
    s: S,
    board: Board,
    moves: u64,
    depth: u32,
    window: [i32; 2],
    nodes: &mut u64,
) -> i32 {
    s.enter(
        (board, moves, depth, window, nodes),
        #[inline(always)]
        move |(board, mut moves, depth, [mut alpha, beta], nodes)| loop {
            // Without a move, the first lane has no disc and flips nothing: it is the pass.
            let len = moves.count_ones().clamp(1, 4) as usize;
            let (brood, _) = Brood::take(s, board, &mut moves);
            for lane in 0..len {
                let (child, replies) = brood.child(lane);
                *nodes += 1;
                alpha = alpha.max(-ahead(s, child, replies, depth, [-beta, -alpha], nodes));
                if alpha >= beta {
                    return alpha;
                }
            }
            if moves == 0 {
                return alpha;
            }
        },
    )
}
