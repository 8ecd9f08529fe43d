//! Bounds, by alpha-beta search with a null window.

use core::sync::atomic::Ordering::Relaxed;

use super::last::last_one;
use super::order::Family;
use super::table::Table;
use super::{SolveError, SolveLimits};
use crate::AnyBackend;
use crate::othello::{Board, Square};
use crate::simd::{Simd, on_backend};

pub(super) struct Search<'a> {
    pub(super) table: &'a mut Table,
    pub(super) backend: AnyBackend,
    pub(super) limits: SolveLimits<'a>,
    pub(super) nodes: u64,
}

impl Search<'_> {
    pub(super) fn bound(&mut self, board: Board, bar: i32) -> Result<i32, SolveError> {
        let b = self.backend;
        on_backend!(b: AnyBackend, |s| self.deep(s, board, board.legal_moves_with(s).0, bar))
    }

    fn deep<S: Simd>(
        &mut self,
        s: S,
        board: Board,
        moves: u64,
        bar: i32,
    ) -> Result<i32, SolveError> {
        s.enter(
            (self, board, moves, bar, ()),
            #[inline(always)]
            move |(this, board, moves, bar, ())| {
                if this.nodes >= this.limits.nodes {
                    return Err(SolveError::NodeLimit);
                }
                if this.limits.stop.is_some_and(|stop| stop.load(Relaxed)) {
                    return Err(SolveError::Stopped);
                }
                this.nodes += 1;
                let empty = board.empty().len();
                if empty == 1 {
                    return Ok(last_one(s, board, Square::lowest(board.empty().0)));
                }
                if moves == 0 {
                    return match board.passed().legal_moves_with(s).0 {
                        0 => Ok(board.final_score()),
                        replies => Ok(-this.deep(s, board.passed(), replies, -bar)?),
                    };
                }
                let place = this.table.place(board, empty);
                s.prefetch(this.table.at(place));
                let mut entry = this.table.get(place, board);
                if i32::from(entry.least) > bar {
                    return Ok(entry.least.into());
                }
                if i32::from(entry.most) < bar {
                    return Ok(entry.most.into());
                }
                let (mut family, mut bound) = (Family::<16>::new(s, board, moves), -64);
                for _ in 0..family.len {
                    let number = family.take();
                    let (child, replies) = family.child(number);
                    bound = bound.max(-this.deep(s, child, replies, -bar)?);
                    if bound > bar {
                        entry.best = (board.empty().0 ^ child.empty().0).trailing_zeros() as u8;
                        break;
                    }
                }
                *if bound > bar { &mut entry.least } else { &mut entry.most } = bound as i8;
                this.table.set(place, entry);
                Ok(bound)
            },
        )
    }
}
