//! Point-set kernels that know which points are neighbours.

use core::iter::FusedIterator;

use crate::go::coords::bit_layout::LAST_COLUMN;
use crate::go::kernel::{Grid, on_grid};
use crate::go::{Direction, PointSet, Size};
use crate::simd::of_target;
use crate::{AnyBackend, Backend};

impl PointSet {
    /// The points of the board that are not in the set.
    #[inline]
    #[must_use]
    pub fn complement(&self, size: Size) -> Self {
        size.points() - *self
    }

    /// Every point moved one step. Points that start or end off the board are dropped.
    #[inline]
    #[must_use]
    pub fn shifted(&self, size: Size, direction: Direction) -> Self {
        self.shifted_with(of_target(), size, direction)
    }

    /// [`shifted`](Self::shifted) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn shifted_with<B: Backend>(&self, b: B, size: Size, direction: Direction) -> Self {
        // The kernel takes a copy. On boards 21 wide it is a real call, and passing that call a
        // reference would force the set into memory on every board, even when the caller has just
        // computed it in registers.
        let set = *self;
        on_grid!(inline b: B, size.is_full_width(), |g| {
            ((g.load(&set) & g.board(size)).step(direction) & g.board(size)).store()
        })
    }

    /// The set's points on the board, and their neighbours.
    #[inline]
    #[must_use]
    pub fn dilated(&self, size: Size) -> Self {
        self.dilated_with(of_target(), size)
    }

    /// [`dilated`](Self::dilated) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn dilated_with<B: Backend>(&self, b: B, size: Size) -> Self {
        // A copy, for the reason given in `shifted_with`.
        let set = *self;
        on_grid!(inline b: B, size.is_full_width(), |g| {
            let points = g.load(&set) & g.board(size);
            (points | (points.beside() & g.board(size))).store()
        })
    }

    /// The points that [`dilated`](Self::dilated) adds.
    #[inline]
    #[must_use]
    pub fn neighbors(&self, size: Size) -> Self {
        self.neighbors_with(of_target(), size)
    }

    /// [`neighbors`](Self::neighbors) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn neighbors_with<B: Backend>(&self, b: B, size: Size) -> Self {
        self.dilated_with(b, size) - *self
    }

    /// The points of this set that are joined within it to one of `seeds`. Seeds outside the set
    /// do nothing.
    #[inline]
    #[must_use]
    pub fn flood(&self, seeds: &Self) -> Self {
        self.flood_with(AnyBackend::detect(), seeds)
    }

    /// [`flood`](Self::flood) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn flood_with<B: Backend>(&self, b: B, seeds: &Self) -> Self {
        let region = self;
        on_grid!(
            b: B, region.is_full_width(),
            |g, region: &PointSet, seeds: &PointSet| -> PointSet {
                g.load(seeds).flood(g.load(region)).store()
            }
        )
    }

    /// The connected parts of the set, in no stated order.
    #[inline]
    pub fn components(&self) -> Components<AnyBackend> {
        self.components_with(AnyBackend::detect())
    }

    /// [`components`](Self::components) on back end `b`.
    #[inline(always)]
    pub fn components_with<B: Backend>(&self, b: B) -> Components<B> {
        Components { rest: *self, backend: b }
    }

    #[inline(always)]
    fn is_full_width(&self) -> bool {
        !(*self & Self([LAST_COLUMN; 8])).is_empty()
    }
}

/// The connected parts of a [`PointSet`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Components<B> {
    rest: PointSet,
    backend: B,
}

impl<B: Backend> Iterator for Components<B> {
    type Item = PointSet;

    #[inline(always)]
    fn next(&mut self) -> Option<PointSet> {
        let (b, rest) = (self.backend, &mut self.rest);
        on_grid!(
            b: B, rest.is_full_width(),
            |g, rest: &mut PointSet| -> Option<PointSet> {
                let points = g.load(rest);
                let part = g.point(points.first()?).flood(points);
                *rest = (points - part).store();
                Some(part.store())
            }
        )
    }
}

impl<B: Backend> FusedIterator for Components<B> {}
