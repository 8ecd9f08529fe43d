//! Which move to try first, where a wrong choice is dear. The best is one that passes the bar and has a small tree.
//! So a child's *cost* is its value, by a search of a few moves over the estimates, plus a charge for the work.

use super::estimate::{DISC, Estimator};
use super::family::{Child, Family};
use super::order::{Brood, CORNERS, holes};
use crate::othello::Board;
use crate::simd::Simd;

const WIDEST: i32 = 10_000;

/// With this many empty squares, the look ahead from each child gets one move deeper.
const DEEPER_FROM: [usize; 6] = [14, 15, 17, 19, 22, 25];

/// A move that is this far above the bar is sure to pass it, so among such moves only the work counts.
const SURE: i32 = 32 * DISC;

/// How far to look from the children of a board with this many empty squares.
#[inline(always)]
fn depth_for(empty: usize) -> u32 {
    DEEPER_FROM.iter().map(|&from| u32::from(empty >= from)).sum()
}

/// Sorts a family whose costs are still plain estimates. The root has no one bar.
#[cfg_attr(optimized, inline(always))]
pub(super) fn sort<S: Simd>(
    s: S,
    family: &mut Family,
    empty: usize,
    bar: Option<i32>,
    nodes: &mut u64,
) {
    if family.children().len() < 2 {
        return;
    }
    let (depth, floor) = match bar {
        // This order is made once and serves every bar, so it is worth more care.
        None => (depth_for(empty + 2), -WIDEST),
        Some(bar) => {
            let least = family.children().iter().fold(WIDEST, |least, child| least.min(child.cost));
            // Far below the bar all moves must be tried, and far above it nearly any will do.
            let is_clear = !(-6 * DISC..=16 * DISC).contains(&(-least - DISC * bar));
            (depth_for(if is_clear { empty.saturating_sub(3) } else { empty }), -DISC * bar - SURE)
        }
    };
    // A look ahead sees some of what the replies are worth, so they are then charged less.
    let (each_reply, each_threat) = if depth == 0 { (12, 4) } else { (8, 2) };
    for child in family.children_mut() {
        child.cost = child.cost.max(floor) + work(child, each_reply, each_threat);
    }
    family.sort();
    if depth > 0 {
        let mut least = WIDEST;
        for child in family.children_mut() {
            let work = work(child, each_reply, each_threat);
            // A child is searched only until it is clearly behind the best so far.
            let window = [floor, (least + 4 * DISC - work).max(floor + 1)];
            child.cost =
                ahead(s, child.board, child.replies, depth, window, nodes).max(floor) + work;
            least = least.min(child.cost);
        }
        family.sort();
    }
}

/// A child's tree grows with the opponent's replies, and shrinks with our own choice of moves after them.
#[inline(always)]
fn work(child: &Child, each_reply: i32, each_threat: i32) -> i32 {
    let count = |squares: u64| (child.replies & squares).count_ones() as i32;
    each_reply * count(u64::MAX) + DISC * (count(CORNERS) - count(holes(child.board.empty().0)))
        - each_threat * i32::from(child.threats)
}

/// Alpha-beta over the estimates, `depth` moves deep. That is 1 or more.
fn ahead<S: Simd>(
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
        move |(board, moves, depth, [alpha, beta], nodes)| {
            if moves == 0 {
                return match board.passed().legal_moves_with(s).0 {
                    0 => DISC * board.final_score(),
                    replies => -ahead(s, board.passed(), replies, depth, [-beta, -alpha], nodes),
                };
            } else if depth == 1 {
                return best_estimate(s, board, moves, beta, nodes);
            }
            let (mut family, mut best) = (Family::EMPTY, -WIDEST);
            family.fill(s, board, moves, |_| {});
            for child in family.children_mut() {
                child.cost += work(child, 6, 0);
            }
            family.sort();
            *nodes += family.children().len() as u64;
            for child in family.children() {
                let window = [-beta, -alpha.max(best)];
                best = best.max(-ahead(s, child.board, child.replies, depth - 1, window, nodes));
                if best >= beta {
                    break;
                }
            }
            best
        },
    )
}

/// The value by the best child's estimate, or by the first ones that reach `enough`.
#[cfg_attr(optimized, inline(always))]
fn best_estimate<S: Simd>(s: S, board: Board, mut moves: u64, enough: i32, nodes: &mut u64) -> i32 {
    let (estimator, mut best) = (Estimator::new(s, board), -WIDEST);
    while moves != 0 && best < enough {
        let len = moves.count_ones().min(4) as usize;
        let (brood, _) = Brood::take(s, board, &mut moves);
        for (lane, threats) in brood.threats(s).into_iter().enumerate().take(len) {
            let (child, replies) = brood.child(lane);
            best = best.max(-estimator.of_child(s, child, replies, threats));
        }
        *nodes += len as u64;
    }
    best
}
