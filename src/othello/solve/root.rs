//! From bounds to values.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::search::Search;
use super::{Solution, SolveError};
use crate::othello::{Board, Move};

impl Search<'_> {
    /// The value, held within `-widest..=widest`, and the first move that reaches it. The order of the moves
    /// ignores the table, so that move is always the same.
    pub(super) fn solve(&mut self, board: Board, widest: i32) -> Result<Solution, SolveError> {
        let b = self.backend;
        if board.legal_moves_with(b).is_empty() {
            if board.is_over_with(b) {
                return Ok(Solution { value: board.final_score(), best: None });
            }
            let value = -self.solve(board.passed(), widest)?.value;
            return Ok(Solution { value, best: Some(Move::Pass) });
        }
        let mut children = [crate::othello::Child::default(); 64];
        let mut len = 0;
        for child in board.children_with(b) {
            children[len] = child;
            len += 1;
        }
        let children = &mut children[..len];
        children.sort_unstable_by_key(|child| (child.mobility(), child.square()));
        let (mut least, mut most, mut best, mut bar) = (-widest, widest, 0, -1);
        while least < most {
            let mut bound = -64;
            for (index, child) in children.iter().enumerate().skip(best) {
                bound = bound.max(-self.bound(child.board(), -bar)?);
                if bound > bar {
                    best = index;
                    break;
                }
            }
            if bound > bar {
                (least, bar) = (bound, bound + 1);
            } else {
                (most, bar) = (bound, bound - 1);
            }
        }
        Ok(Solution { value: least, best: Some(children[best].square().into()) })
    }

    pub(super) fn move_values(&mut self, board: Board) -> Result<Vec<(Move, i32)>, SolveError> {
        let b = self.backend;
        let mut values = Vec::new();
        for mv in (0..=64).filter_map(Move::from_index) {
            let mut child = board;
            if child.play_with(b, mv).is_ok() {
                let value = -self.solve(child, 64)?.value;
                let place = values.partition_point(|&(_, other)| Reverse(other) <= Reverse(value));
                values.insert(place, (mv, value));
            }
        }
        Ok(values)
    }
}
