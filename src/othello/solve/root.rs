//! From bounds to values.

use alloc::vec::Vec;

use super::family::Family;
use super::search::Search;
use super::{Solution, SolveError, estimate};
use crate::othello::{Board, Move, Square};

impl Search<'_> {
    /// The value and the first move that reaches it. Values from `widest` on, either way, are not told apart.
    /// The order of the moves ignores the table, so that move is always the same.
    pub(super) fn solve(&mut self, board: Board, widest: i32) -> Result<Solution, SolveError> {
        let (b, empty) = (self.backend, board.empty());
        let moves = board.legal_moves_with(b).0;
        if moves == 0 {
            if board.is_over_with(b) {
                return Ok(Solution { value: board.final_score(), best: None });
            }
            let value = -self.solve(board.passed(), widest)?.value;
            return Ok(Solution { value, best: Some(Move::Pass) });
        }
        let mut family = Family::new(b, board, moves);
        // This order is made once and serves every bar, so it is worth more care.
        family.sort(b, estimate::depth_for(empty.len() + 2), &mut self.nodes);
        // Each bar is just past the last bound, as in Plaat's MTD(f). Bars far from the value are cheap, and
        // fill the table. Longer steps, and a guess to start from, were no faster.
        let (mut least, mut most, mut best, mut bar) = (-widest, widest, 0, -1);
        while least < most {
            // Moves before the best have failed at a lower bar.
            let (bound, skipped) = self.first_above(&family.children()[best..], bar)?;
            if bound > bar {
                (least, best, bar) = (bound, best + skipped, bound + 1);
            } else {
                (most, bar) = (bound, bound - 1);
            }
        }
        let square = Square::lowest(empty.0 ^ family.children()[best].board.empty().0);
        Ok(Solution { value: least, best: Some(square.into()) })
    }

    pub(super) fn move_values(&mut self, board: Board) -> Result<Vec<(Move, i32)>, SolveError> {
        let mut values: Vec<(Move, i32)> = Vec::new();
        for mv in (0..=64).filter_map(Move::from_index) {
            let mut child = board;
            if child.play_with(self.backend, mv).is_ok() {
                let value = -self.solve(child, 64)?.value;
                values.insert(values.partition_point(|&(_, other)| other >= value), (mv, value));
            }
        }
        Ok(values)
    }
}
