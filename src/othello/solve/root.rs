//! From bounds to values.

use alloc::vec::Vec;

use super::family::{Child, Family};
use super::search::Search;
use super::{Bounds, SolveError, Window, lookahead};
use crate::AnyBackend;
use crate::othello::{Board, Move};
use crate::simd::on_backend;

impl Search<'_> {
    /// Bounds on the board's value, and the first move that reaches the lower one.
    ///
    /// Unless a limit ends the search, the answer depends on neither the table nor the threads. Three things see to
    /// that: the moves are ordered without the table, they are tried one at a time, and bounds are clamped to the window.
    pub(super) fn bounds(&mut self, board: Board, window: Window) -> Bounds {
        let (b, Window { alpha, beta }) = (self.backend, window);
        let moves = board.legal_moves_with(b).0;
        if moves == 0 {
            if board.is_over_with(b) {
                let score = board.final_score();
                return Bounds { least: score, most: score, best: None, limit: None };
            }
            let Bounds { least, most, limit, .. } = self.bounds(board.passed(), window.negated());
            return Bounds { least: -most, most: -least, best: Some(Move::Pass), limit };
        }
        let mut family = Family::EMPTY;
        let (sorted, nodes) = (&mut family, &mut self.nodes);
        on_backend!(b: AnyBackend, |s| {
            sorted.fill(s, board, moves, |_| {});
            lookahead::sort(s, sorted, board.empty().len(), None, nodes);
        });
        // Each bar is just past the last bound, as in Plaat's MTD(f). Bars far from the value are cheap, and
        // fill the table. Longer steps, and a guess to start from, were no faster.
        let (mut least, mut most, mut bar) = (-64, 64, (-1).max(alpha + 1).min(beta - 1));
        let (mut children, mut limit) = (family.children(), None);
        while least.max(alpha) < most.min(beta) && limit.is_none() {
            match self.first_above(children, bar) {
                // The moves before this one were below the bar. No later bar is lower, so drop them.
                Ok((bound, place)) if bound > bar => {
                    (least, children, bar) = (bound.min(beta), &children[place..], bound + 1);
                }
                Ok((bound, _)) => (most, bar) = (bound.max(alpha), bound - 1),
                Err(error) => limit = Some(error),
            }
        }
        Bounds { least, most, best: Some(children[0].square.into()), limit }
    }

    /// The bound that these children give, and the first of them that is above the bar, if any is.
    fn first_above(&mut self, children: &[Child], bar: i32) -> Result<(i32, usize), SolveError> {
        let mut bound = -64;
        for (place, child) in children.iter().enumerate() {
            bound = bound.max(-self.bound(child.board, child.replies, -bar)?);
            if bound > bar {
                return Ok((bound, place));
            }
        }
        Ok((bound, 0))
    }

    pub(super) fn move_values(&mut self, board: Board) -> Result<Vec<(Move, i32)>, SolveError> {
        let mut values: Vec<(Move, i32)> = Vec::new();
        for mv in (0..=64).filter_map(Move::from_index) {
            let mut child = board;
            if child.play_with(self.backend, mv).is_ok() {
                let value = -self.bounds(child, Window::ALL).solution()?.value;
                values.insert(values.partition_point(|&(_, other)| other >= value), (mv, value));
            }
        }
        Ok(values)
    }

    pub(super) fn line(&mut self, mut board: Board) -> Result<Vec<Move>, SolveError> {
        let first = self.bounds(board, Window::ALL).solution()?;
        let (mut line, mut value, mut best) = (Vec::new(), first.value, first.best);
        while let Some(mv) = best {
            line.push(mv);
            (board, value) = (board.after_unchecked_with(self.backend, mv), -value);
            // The value is known, so one bar finds the move.
            best = self.bounds(board, Window::above(value - 1)).solution()?.best;
        }
        Ok(line)
    }
}
