//! Local queries for a playout policy: eyes and a chain's surroundings.

use crate::go::kernel::{Grid, eyes, on_grid};
use crate::go::{Board, Point, PointSet};
use crate::{AnyBackend, Backend, Color};

impl Board {
    /// The empty points that a light playout treats as `color`'s eyes: every neighbour is its
    /// stone, and the enemy diagonals, plus one on the edge, number fewer than two.
    #[inline]
    #[must_use]
    pub fn eyes(&self, color: Color) -> PointSet {
        self.eyes_with(AnyBackend::detect(), color)
    }

    /// [`eyes`](Self::eyes) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn eyes_with<B: Backend>(&self, b: B, color: Color) -> PointSet {
        on_grid!(inline b: B, self.size.is_full_width(), |g| {
            let [_, enemy, empty] = self.load(g, color);
            eyes(g.board(self.size), enemy, empty).store()
        })
    }

    /// The liberties of the chain on a point, but at most `cap`: the flood stops there. An empty
    /// point has 0.
    #[inline]
    #[must_use]
    pub fn liberty_count(&self, point: Point, cap: usize) -> usize {
        self.liberty_count_with(AnyBackend::detect(), point, cap)
    }

    /// [`liberty_count`](Self::liberty_count) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn liberty_count_with<B: Backend>(&self, b: B, point: Point, cap: usize) -> usize {
        let board = self;
        on_grid!(
            brief b: B, board.size.is_full_width(),
            |g, board: &Board, point: Point, cap: usize| -> usize {
                let [own, _, empty] = board.load(g, board.color_or_black(point));
                let mut stones = g.point(point) & own;
                loop {
                    stones = stones.spread(own);
                    let beside = stones.beside();
                    let count = (beside & empty).count();
                    if count >= cap || (beside & own).is_subset(stones) {
                        return count.min(cap);
                    }
                    stones = stones | (beside & own);
                }
            }
        )
    }

    /// All stones of the enemy chains that touch the chain on a point.
    /// [`components`](PointSet::components) takes them apart.
    #[inline]
    #[must_use]
    pub fn adjacent_enemies(&self, point: Point) -> PointSet {
        self.adjacent_enemies_with(AnyBackend::detect(), point)
    }

    /// [`adjacent_enemies`](Self::adjacent_enemies) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn adjacent_enemies_with<B: Backend>(&self, b: B, point: Point) -> PointSet {
        let board = self;
        on_grid!(
            brief b: B, board.size.is_full_width(),
            |g, board: &Board, point: Point| -> PointSet {
                let [own, enemy, _] = board.load(g, board.color_or_black(point));
                g.point(point).patch(own).beside.flood(enemy).store()
            }
        )
    }
}
