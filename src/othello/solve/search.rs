//! Bounds, by alpha-beta search with a null window.

use core::sync::atomic::Ordering::Relaxed;

use super::family::{Child, Family};
use super::last::last_four;
use super::order::{Broods, MOST_QUEUED, Parity, Queue};
use super::table::Table;
use super::{SolveError, SolveLimits, estimate};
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
    /// A bound for any board, given its legal moves. It is the only step that looks at the limits.
    pub(super) fn bound(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, SolveError> {
        if self.nodes >= self.limits.nodes {
            return Err(SolveError::NodeLimit);
        }
        if self.limits.stop.is_some_and(|stop| stop.load(Relaxed)) {
            return Err(SolveError::Stopped);
        }
        let (b, empty) = (self.backend, board.empty().len());
        if (5..=MOST_QUEUED).contains(&empty) {
            let parity = Parity::of(board);
            return Ok(
                on_backend!(b: AnyBackend, |s| self.quick_bound(s, board, moves, parity, bar)),
            );
        }
        self.nodes += 1;
        if moves == 0 {
            return match board.passed().legal_moves_with(b).0 {
                0 => Ok(board.final_score()),
                replies => Ok(-self.bound(board.passed(), replies, -bar)?),
            };
        }
        let place = self.table.place(board, empty);
        let entry = self.table.get(place, board);
        if let Some(bound) = entry.settles(bar) {
            return Ok(bound);
        }
        if let Some(most) = on_backend!(b: AnyBackend, |s| stable_cut(s, board, empty, bar)) {
            return Ok(most);
        }
        let bound = self.bound_by_children(board, moves, bar)?;
        self.table.set(place, entry.with(bound, bar));
        Ok(bound)
    }

    fn bound_by_children(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, SolveError> {
        let (b, empty) = (self.backend, board.empty().len());
        let mut family = Family::new(b, board, moves);
        // A child that is already in the table may settle it without any search.
        for child in family.children() {
            let known = self.table.get(self.table.place(child.board, empty - 1), child.board);
            if -known.most() > bar {
                return Ok(-known.most());
            }
        }
        let is_clear = on_backend!(b: AnyBackend, |s| estimate::is_clear(s, board, moves, bar));
        let depth = estimate::depth_for(if is_clear { empty.saturating_sub(2) } else { empty });
        family.sort(b, depth, &mut self.nodes);
        Ok(self.first_above(family.children(), bar)?.0)
    }

    /// The bound that these children give, and the first of them that is above the bar, if any is.
    pub(super) fn first_above(
        &mut self,
        children: &[Child],
        bar: i32,
    ) -> Result<(i32, usize), SolveError> {
        let mut bound = -64;
        for (place, child) in children.iter().enumerate() {
            bound = bound.max(-self.bound(child.board, child.replies, -bar)?);
            if bound > bar {
                return Ok((bound, place));
            }
        }
        Ok((bound, 0))
    }

    /// A bound with 5 to [`MOST_QUEUED`] empty squares, where nearly all of the time goes.
    fn quick_bound<S: Simd>(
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
                let place = this.table.place(board, empty);
                let entry = this.table.get(place, board);
                if let Some(bound) = entry.settles(bar) {
                    return bound;
                }
                let (mut broods, mut bound) = (Broods::default(), -64);
                let mut queue = Queue::new(s, board, moves, parity, &mut broods);
                loop {
                    let (child, replies) = queue.pop(s, &broods);
                    let parity = parity.after(Square::lowest(board.empty().0 ^ child.empty().0));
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
                        this.table.set(place, entry.with(bound, bar));
                        return bound;
                    }
                }
            },
        )
    }
}

/// The most that the opponent's stable discs leave us, if that is below the bar.
#[inline(always)]
fn stable_cut<S: Simd>(s: S, board: Board, empty: usize, bar: i32) -> Option<i32> {
    // Each empty square puts about two discs in doubt. With too few beyond those, it is not worth finding out.
    let likely = board.opponent.count_ones() as i32 - (9 * empty / 4) as i32;
    if 64 - 2 * likely >= bar {
        return None;
    }
    let most = 64 - 2 * board.passed().own_stable_with(s).len() as i32;
    (most < bar).then_some(most)
}
