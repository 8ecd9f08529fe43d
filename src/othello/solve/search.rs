//! Bounds, by alpha-beta search with a null window.

use super::family::Family;
use super::limits::SolveLimits;
use super::order::{MOST_QUEUED, Parity};
use super::stable::stable_cut;
use super::table::{NearTable, Table};
use super::{SolveError, lookahead};
use crate::AnyBackend;
use crate::othello::{Board, Square};
use crate::simd::{Simd, on_backend};

/// The nodes between two looks at the limits, each of which takes about as long as one node.
const BETWEEN_LOOKS: u64 = 1000;

/// One thread's search.
pub(super) struct Search<'a> {
    pub(super) table: &'a Table,
    pub(super) near: &'a mut NearTable,
    pub(super) backend: AnyBackend,
    pub(super) limits: SolveLimits<'a>,
    pub(super) nodes: u64,
    /// At this many nodes it looks at the limits again.
    pub(super) next_look: u64,
    #[cfg(feature = "parallel")]
    pub(super) member: Option<super::team::Member<'a>>,
}

/// A bound, and the move that gave it if it is above the bar.
pub(super) type Found = (i32, Square);

impl Search<'_> {
    /// A bound for any board, given its legal moves.
    pub(super) fn bound(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, SolveError> {
        let b = self.backend;
        on_backend!(b: AnyBackend, |s| self.bound_on(s, board, moves, bar))
    }

    /// It is the only step that looks at the limits.
    #[inline(always)]
    fn bound_on<S: Simd>(
        &mut self,
        s: S,
        board: Board,
        moves: u64,
        bar: i32,
    ) -> Result<i32, SolveError> {
        if self.nodes >= self.next_look {
            self.look_at_limits()?;
        }
        if (5..=MOST_QUEUED).contains(&board.empty().len()) {
            Ok(self.quick_bound(s, board, moves, Parity::of(board), bar))
        } else {
            self.careful_bound(s, board, moves, bar)
        }
    }

    #[cold]
    pub(super) fn look_at_limits(&mut self) -> Result<(), SolveError> {
        let nodes = self.nodes;
        #[cfg(feature = "parallel")]
        let nodes = self.member.as_mut().map_or(Ok(nodes), |member| member.report(nodes))?;
        self.next_look = self.nodes + self.limits.nodes_left(nodes)?.min(BETWEEN_LOOKS);
        Ok(())
    }

    /// A bound where the order of the moves is worth an evaluation. The few boards that are asked about with under
    /// five empty squares come here too.
    fn careful_bound<S: Simd>(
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
                this.nodes += 1;
                let empty = board.empty().len();
                if let Some(most) = stable_cut(s, board, empty, bar) {
                    return Ok(most);
                }
                if moves == 0 {
                    return match board.passed().legal_moves_with(s).0 {
                        0 => Ok(board.final_score()),
                        replies => Ok(-this.careful_bound(s, board.passed(), replies, -bar)?),
                    };
                }
                let slot = this.table.slot(board, empty);
                let entry = slot.get(board);
                if let Some(bound) = entry.settles(bar) {
                    return Ok(bound);
                }
                let (bound, square) = this.bound_by_children(s, board, moves, entry.cut(), bar)?;
                slot.set(board, entry.with(bound, bar, square));
                Ok(bound)
            },
        )
    }

    #[inline(always)]
    fn bound_by_children<S: Simd>(
        &mut self,
        s: S,
        board: Board,
        mut moves: u64,
        last_cut: Option<Square>,
        bar: i32,
    ) -> Result<Found, SolveError> {
        let (empty, mut bound) = (board.empty().len(), -64);
        // The move that passed another bar is likely to pass this one too, and then no order is needed.
        if let Some(square) = last_cut {
            let child = board.after_unchecked_with(s, square);
            bound = -self.bound_on(s, child, child.legal_moves_with(s).0, -bar)?;
            moves ^= square.bit();
            if bound > bar || moves == 0 {
                return Ok((bound, square));
            }
        }
        let mut family = Family::EMPTY;
        family.fill(
            s,
            board,
            moves,
            #[inline(always)]
            |child| match empty - 1 {
                ..=MOST_QUEUED => self.near.prefetch(s, child),
                empty => self.table.slot(child, empty).prefetch(s),
            },
        );
        // A child that is in the table may settle the board, or at least needs no place in the order.
        if empty - 1 > MOST_QUEUED {
            for place in (0..family.children().len()).rev() {
                let child = family.children()[place];
                if let Some(theirs) =
                    self.table.slot(child.board, empty - 1).get(child.board).settles(-bar)
                {
                    bound = bound.max(-theirs);
                    if bound > bar {
                        return Ok((bound, child.square));
                    }
                    family.remove(place);
                }
            }
        }
        lookahead::sort(s, &mut family, empty, Some(bar), &mut self.nodes);
        let mut untried = family.children();
        while let [child, later @ ..] = untried {
            #[cfg(feature = "parallel")]
            if let Some(member) = self.member
                && super::team::is_worth_splitting(empty, family.children().len(), untried.len())
            {
                return self.split(member, untried, bound, bar);
            }
            bound = bound.max(-self.bound_on(s, child.board, child.replies, -bar)?);
            if bound > bar {
                return Ok((bound, child.square));
            }
            untried = later;
        }
        Ok((bound, Square::lowest(moves)))
    }
}
