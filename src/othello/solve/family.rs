//! All the children of a board with many empty squares.

use super::estimate;
use super::order::Brood;
use crate::AnyBackend;
use crate::othello::Board;
use crate::simd::on_backend;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) board: Board,
    pub(super) replies: u64,
}

pub(super) struct Family {
    /// A game has 33 moves at most, but discs can be set up in any way.
    children: [Child; 64],
    len: usize,
}

impl Family {
    #[inline(always)]
    pub(super) fn new(b: AnyBackend, board: Board, mut moves: u64) -> Self {
        let len = moves.count_ones() as usize;
        let mut family =
            Self { children: [Child { board: Board::new_unchecked(0, 0), replies: 0 }; 64], len };
        for four in family.children.as_chunks_mut::<4>().0.iter_mut().take(len.div_ceil(4)) {
            let moves = &mut moves;
            let brood = on_backend!(b: AnyBackend, |s| Brood::take(s, board, moves).0);
            *four = core::array::from_fn(|lane| brood.child(lane))
                .map(|(board, replies)| Child { board, replies });
        }
        family
    }

    pub(super) fn children(&self) -> &[Child] {
        &self.children[..self.len]
    }

    /// Puts the most promising first, by looking `depth` moves past each.
    pub(super) fn sort(&mut self, b: AnyBackend, depth: u32, nodes: &mut u64) {
        let mut costs = [0; 64];
        for end in (0..self.len).filter(|_| self.len > 1) {
            let (child, nodes) = (self.children[end], &mut *nodes);
            let cost = on_backend!(b: AnyBackend, |s| estimate::cost(s, (child.board, child.replies), depth, nodes));
            let mut place = end;
            while place > 0 && costs[place - 1] > cost {
                (costs[place], self.children[place]) = (costs[place - 1], self.children[place - 1]);
                place -= 1;
            }
            (costs[place], self.children[place]) = (cost, child);
        }
    }
}
