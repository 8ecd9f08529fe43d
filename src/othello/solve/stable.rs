//! Ending a search early, because the opponent has too many discs that can never be flipped.

use crate::othello::Board;
use crate::simd::Simd;

/// The most that the opponent's stable discs leave us, if that is below the bar.
#[cfg_attr(optimized, inline(always))]
pub(super) fn stable_cut<S: Simd>(s: S, board: Board, empty: usize, bar: i32) -> Option<i32> {
    // Each empty square puts about two discs in doubt. With too few beyond those, it is not worth finding out.
    let likely = board.opponent.count_ones() as i32 - (9 * empty / 4) as i32;
    if 64 - 2 * likely >= bar {
        return None;
    }
    let most = 64 - 2 * board.passed().own_stable_late(s).count_ones() as i32;
    (most < bar).then_some(most)
}
