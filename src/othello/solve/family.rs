//! All the children of a board, with what orders them.

use super::estimate::Estimator;
use super::order::Brood;
use crate::othello::{Board, Square};
use crate::simd::{Simd, Words};

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) board: Board,
    pub(super) replies: u64,
    /// At first an estimate of its value, for the player to move there. The child with the least goes first.
    pub(super) cost: i32,
    /// The number of moves that the parent's player would have there.
    pub(super) threats: u8,
    pub(super) square: Square,
}

pub(super) struct Family {
    /// A game has 33 moves at most, but discs can be set up in any way.
    children: [Child; 64],
    len: usize,
}

impl Family {
    pub(super) const EMPTY: Self = {
        let board = Board::new_unchecked(0, 0);
        Self {
            children: [Child { board, replies: 0, cost: 0, threats: 0, square: Square::lowest(1) };
                64],
            len: 0,
        }
    };

    /// Makes and estimates the children. It is too large to return by value. `announce` gets each board early, to
    /// fetch its entry meanwhile.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn fill<S: Simd>(
        &mut self,
        s: S,
        parent: Board,
        mut moves: u64,
        announce: impl Fn(Board),
    ) {
        self.len = moves.count_ones() as usize;
        let estimator = Estimator::new(s, parent);
        for four in self.children_mut().chunks_mut(4) {
            let (brood, discs) = Brood::take(s, parent, &mut moves);
            let (discs, threats) = (discs.to_array(), brood.threats(s));
            for (lane, child) in four.iter_mut().enumerate() {
                let (board, replies) = brood.child(lane);
                announce(board);
                *child = Child {
                    board,
                    replies,
                    cost: estimator.of_child(s, board, replies, threats[lane]),
                    threats: threats[lane].count_ones() as u8,
                    square: Square::lowest(discs[lane]),
                };
            }
        }
    }

    #[inline(always)]
    pub(super) fn children(&self) -> &[Child] {
        &self.children[..self.len]
    }

    #[inline(always)]
    pub(super) fn children_mut(&mut self) -> &mut [Child] {
        &mut self.children[..self.len]
    }

    /// The last child takes its place.
    #[inline(always)]
    pub(super) fn remove(&mut self, place: usize) {
        self.len -= 1;
        self.children[place] = self.children[self.len];
    }

    /// Puts the least cost first.
    #[inline(always)]
    pub(super) fn sort(&mut self) {
        let children = self.children_mut();
        for end in 1..children.len() {
            let (child, mut place) = (children[end], end);
            while place > 0 && children[place - 1].cost > child.cost {
                (children[place], place) = (children[place - 1], place - 1);
            }
            children[place] = child;
        }
    }
}
