//! Flood fills on point sets. `rows.rs` and `playout/lanes.rs` flood their own layouts.
//!
//! A flood grows some seeds within a region until they stop growing:
//!
//! ```text
//! filled = seeds & region
//! repeat: filled |= (filled moved north, east, south and west) & region
//! ```
//!
//! One step a round would be slow, so a round goes all the way east at once. Adding a seed to a run
//! of ones carries to the run's end, and the bits that this changes are the ones to fill:
//!
//! ```text
//! region      0 1 1 1 1 0     east is to the left, as higher bits are
//! seed        0 0 0 1 0 0
//! sum         1 0 0 0 1 0
//! filled      0 1 1 1 0 0     region & !sum
//! ```
//!
//! The end test is a branch that is often mispredicted, and costs as much as a round. So each flood
//! does as many rounds as most inputs need before it first tests.

use super::grid::{fill_east, mirrored};
use crate::go::Point;
use crate::go::coords::bit_layout::{FIRST_COLUMN, LAST_COLUMN, ROWS_AROUND, SIDE};
use crate::go::kernel::{Bits, Grid};
use crate::simd::{FourWords, Lanes, Pair, Simd};

/// A *patch* is a finished flood and the points beside it, which include stray bits and most of its
/// own points.
#[derive(Clone, Copy)]
pub(crate) struct Patch<G: Grid> {
    pub(crate) points: Bits<G>,
    pub(crate) beside: Bits<G>,
}

impl<G: Grid> Bits<G> {
    /// Whether a round goes about four rows up and down, as on NEON. Such sets are below the full width.
    const FILLS_COLUMNS: bool = G::Half::FILLS_COLUMNS;

    #[cfg_attr(optimized, inline(always))]
    fn fill_rows(self, extra: Self, region: Self) -> Self {
        self.with_rows(self.grid.fill_rows(self.rows, extra.rows, region.rows))
    }

    #[cfg_attr(optimized, inline(always))]
    fn fill_columns(self, region: Self) -> Self {
        self.with_rows(self.rows.fill_columns(self.across_lanes().rows, region.rows))
    }

    /// A *spread* is one round: a subset of `region` grows at least one step in every direction. How much
    /// further depends on the back end, so no result may.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn spread(self, region: Self) -> Self {
        if !Self::FILLS_COLUMNS {
            return self.fixed_spread(region);
        }
        let near = self.rows.with_masked(region.rows, self.west().rows);
        self.with_rows(fill_east(near, region.rows)).fill_columns(region)
    }

    /// A [`spread`](Self::spread) that goes equally far on every back end. The vertical step between
    /// lanes is slow, so the rows are filled twice while it is under way.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn fixed_spread(self, region: Self) -> Self {
        self.grid.simd().long_operation(
            #[inline(always)]
            move || {
                let crossed = self.across_lanes();
                let near = self.fill_rows(self.across_pairs(), region);
                near.fill_rows(crossed, region)
            },
        )
    }

    /// A *sweep* is a round for wide regions, where it gets further than a spread for its cost. West
    /// has no carry to help it, so after the rows are filled, points also jump two steps west onto
    /// `pairs`: the points of the region whose east neighbour is in it too.
    #[cfg_attr(optimized, inline(always))]
    fn sweep(self, region: Self, pairs: Self) -> Self {
        self.grid.simd().long_operation(
            #[inline(always)]
            move || {
                let paired = self.with_rows(self.rows.halves_joined()) & region;
                let near = paired.fill_rows(paired, region);
                let jumped = near | (self.with_rows(near.rows >> 2) & pairs);
                jumped | (paired.across_lanes() & region)
            },
        )
    }

    /// The points of `region` that are joined within it to a point of `self`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn flood(self, region: Self) -> Self {
        let mut filled = (self & region).spread(region);
        if Self::FILLS_COLUMNS {
            return Self::spread_until_stable([filled], [region])[0];
        }
        loop {
            let next = filled.spread(region);
            if next.is_subset(filled) {
                return filled;
            }
            filled = next;
        }
    }

    /// Ends one flood or two where rounds change their registers in place, so that the last round is not
    /// there to compare with. Words only grow, so the sum of four tells as much. They are below 2^62.
    #[cfg_attr(optimized, inline(always))]
    fn spread_until_stable<const N: usize>(mut filled: [Self; N], regions: [Self; N]) -> [Self; N] {
        #[cfg_attr(optimized, inline(always))]
        fn sum<G: Grid, const N: usize>(sets: &[Bits<G>; N]) -> G::Half {
            let (first, last) = (sets[0].rows.halves_added(), sets[N - 1].rows.halves_added());
            if N == 1 { first } else { first + last }
        }

        let mut before = sum(&filled);
        loop {
            for index in 0..N {
                filled[index] = filled[index].spread(regions[index]);
            }
            let after = sum(&filled);
            if (after ^ before).is_zero() {
                return filled;
            }
            before = after;
        }
    }

    /// [`flood`](Self::flood), with the points beside the result. They cost nothing, because the
    /// test for the end needs them anyway.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn patch(self, region: Self) -> Patch<G> {
        (self & region).grow_patch(region)
    }

    /// [`patch`](Self::patch) for a chain of any size. An extra spread settles most before the
    /// first test, which is then seldom mispredicted.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn large_patch(self, region: Self) -> Patch<G> {
        (self & region).spread(region).grow_patch(region)
    }

    /// The patch of `region` on a point, where the caller knows whether it `is_inside`. It starts
    /// from the point and those above and below it, which a table gives sooner than a step would.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn patch_at(region: Self, point: Point, is_inside: bool) -> Patch<G> {
        if Self::FILLS_COLUMNS {
            return (region.grid.point(point) & region).fill_columns(region).grow_patch(region);
        }
        let column = (FIRST_COLUMN * u64::from(is_inside)) << point.x();
        let upright =
            (region.grid.load_words(&ROWS_AROUND[point.y() % 32]) & region).in_each_word(column);
        upright.fill_rows(upright, region).grow_patch(region)
    }

    #[cfg_attr(optimized, inline(always))]
    fn grow_patch(self, region: Self) -> Patch<G> {
        let mut points = self;
        loop {
            points = points.spread(region);
            let beside = points.beside();
            let reached = beside & (region - points);
            if reached.is_empty() {
                return Patch { points, beside };
            }
            points = points | reached;
        }
    }

    /// Two independent floods in one loop, where each hides the other's latency.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn flood_both(seeds: [Self; 2], regions: [Self; 2]) -> [Self; 2] {
        let [first, second] = regions;
        let mut filled = [(seeds[0] & first).spread(first), (seeds[1] & second).spread(second)];
        if Self::FILLS_COLUMNS {
            return Self::spread_until_stable(filled, regions);
        }
        loop {
            let next = [filled[0].spread(first), filled[1].spread(second)];
            if ((next[0] - filled[0]) | (next[1] - filled[1])).is_empty() {
                return filled;
            }
            filled = next;
        }
    }

    /// Two independent [`patch`](Self::patch)es in one loop. The seeds lie in their regions.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn patch_both(mut seeds: [Self; 2], regions: [Self; 2]) -> [Patch<G>; 2] {
        loop {
            let points = [seeds[0].spread(regions[0]), seeds[1].spread(regions[1])];
            let beside = [points[0].beside(), points[1].beside()];
            let reached = [beside[0] & regions[0], beside[1] & regions[1]];
            if ((reached[0] - points[0]) | (reached[1] - points[1])).is_empty() {
                return [
                    Patch { points: points[0], beside: beside[0] },
                    Patch { points: points[1], beside: beside[1] },
                ];
            }
            seeds = [points[0] | reached[0], points[1] | reached[1]];
        }
    }

    /// [`flood_both`](Self::flood_both) within one wide region.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn sweep_both(seeds: [Self; 2], region: Self) -> [Self; 2] {
        let mut filled = [seeds[0] & region, seeds[1] & region];
        if Self::FILLS_COLUMNS {
            let [first, second] = fill_by_mirroring([filled[0].rows, filled[1].rows], region.rows);
            return [region.with_rows(first), region.with_rows(second)];
        }
        // A jump onto column 19 would come from the next row.
        let pairs = (region & region.west()) - region.grid.load_words(&[LAST_COLUMN >> 1; 8]);
        // Four rounds come before the first test, because few boards need fewer, and a test after
        // each would sometimes be mispredicted.
        for _ in 0..4 {
            filled = [filled[0].sweep(region, pairs), filled[1].sweep(region, pairs)];
        }
        loop {
            let next = [filled[0].sweep(region, pairs), filled[1].sweep(region, pairs)];
            if ((next[0] ^ filled[0]) | (next[1] ^ filled[1])).is_empty() {
                return filled;
            }
            filled = next;
        }
    }

    /// The part of `region` that is not joined to `self`, or nothing as soon as all of `wanted`
    /// is joined.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn cut_off(self, region: Self, wanted: Self) -> Option<Self> {
        let mut filled = self;
        while !wanted.is_subset(filled) {
            let next = filled.spread(region);
            if next.is_subset(filled) {
                return Some(region - filled);
            }
            filled = next;
        }
        None
    }
}

/// Two floods of a wide region, which mirror the board after each round. Carries then fill the rows
/// east and west in turn. A round that adds nothing ends it, since the one before has filled the other way.
#[cfg_attr(optimized, inline(always))]
fn fill_by_mirroring<W: FourWords>(seeds: [Pair<W>; 2], region: Pair<W>) -> [Pair<W>; 2] {
    #[cfg_attr(optimized, inline(always))]
    fn round<W: FourWords, const MIRRORED: bool>(filled: Pair<W>, region: Pair<W>) -> Pair<W> {
        let crossed = match MIRRORED {
            true => filled.reversed_halves_rotated(SIDE as u64),
            false => filled.halves_rotated::<true, true>(SIDE as u32),
        };
        fill_east(filled.fill_columns(crossed, region), region)
    }

    #[cfg_attr(optimized, inline(always))]
    fn finish<W: FourWords>(mut filled: Pair<W>, region: Pair<W>, image: Pair<W>) -> Pair<W> {
        loop {
            let before = mirrored(filled);
            let west = round::<W, true>(before, image);
            if (west ^ before).is_zero() {
                return filled;
            }
            let before = mirrored(west);
            filled = round::<W, false>(before, region);
            // Words only grow, so their sums tell as much. Mirrored ones could overflow.
            if (filled.halves_added() ^ before.halves_added()).is_zero() {
                return filled;
            }
        }
    }

    // Few boards need less than this, so it goes without a test.
    let (mut filled, image) = (seeds, mirrored(region));
    for filled in &mut filled {
        let west = round::<W, true>(mirrored(fill_east(*filled, region)), image);
        *filled = round::<W, false>(mirrored(west), region);
    }
    [finish(filled[0], region, image), finish(filled[1], region, image)]
}
