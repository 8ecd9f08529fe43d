//! Complements, floods and connected parts of point sets.

use core::iter::FusedIterator;

use crate::go::coords::bit_layout::LAST_COLUMN;
use crate::go::kernel::on_grid;
use crate::go::{PointSet, Size};
use crate::{AnyBackend, Backend};

impl PointSet {
    /// The points of the board that are not in the set.
    #[inline]
    #[must_use]
    pub fn complement(&self, size: Size) -> Self {
        size.points() - *self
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
