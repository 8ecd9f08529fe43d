//! Bounds with few empty squares, where most of the time goes.

use super::last::last_four;
use super::order::{Broods, Parity, Queue};
use super::search::Search;
use super::stable::stable_cut;
use crate::othello::{Board, Square};
use crate::simd::Simd;

impl Search<'_> {
    /// A bound with 5 to [`MOST_QUEUED`](super::order::MOST_QUEUED) empty squares.
    pub(super) fn quick_bound<S: Simd>(
        &mut self,
        s: S,
        board: Board,
        moves: u64,
        parity: Parity,
        bar: i32,
    ) -> i32 {
        s.enter(
            (self, board, moves, parity, bar),
            #[inline(always)]
            move |(this, board, moves, parity, bar)| {
                this.nodes += 1;
                let empty = board.empty().len();
                if let Some(most) = stable_cut(s, board, empty, bar) {
                    return most;
                }
                if moves == 0 {
                    return match board.passed().legal_moves_with(s).0 {
                        0 => board.final_score(),
                        replies => -this.quick_bound(s, board.passed(), replies, parity, -bar),
                    };
                }
                let place = this.near.place(board);
                let entry = this.near.get(place, board);
                if let Some(bound) = entry.settles(bar) {
                    return bound;
                }
                let (mut broods, mut bound) = (Broods::default(), -64);
                let mut queue = Queue::new(s, board, moves, parity, &mut broods);
                if empty > 5 {
                    // While the first child is still being chosen, its entry can be on its way.
                    for lane in 0..4 {
                        this.near.prefetch(s, broods[0].child(lane).0);
                    }
                }
                loop {
                    let (child, replies) = queue.pop(s, &broods);
                    let square = Square::lowest(board.empty().0 ^ child.empty().0);
                    let parity = parity.after(square);
                    let theirs = if empty > 5 {
                        this.quick_bound(s, child, replies, parity, -bar)
                    } else {
                        this.nodes += 1;
                        match stable_cut(s, child, 4, -bar) {
                            Some(most) => most,
                            None => last_four(s, child, replies, parity, -bar, &mut this.nodes),
                        }
                    };
                    bound = bound.max(-theirs);
                    if bound > bar || queue.is_empty() {
                        this.near.set(place, board, entry.with(bound, bar, square));
                        return bound;
                    }
                }
            },
        )
    }
}
