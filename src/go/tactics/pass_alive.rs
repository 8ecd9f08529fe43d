//! Benson's unconditional life: the stones that cannot be captured even if their owner always passes.
//!
//! A *region* is a connected area without the owner's stones. It is *vital* to a chain if the opponent
//! cannot play inside it without touching that chain, as in an eye. Benson's method starts from all
//! chains, and repeats until nothing changes:
//!
//! ```text
//! drop each chain that has fewer than two vital regions
//! drop each region that touches a dropped chain
//! ```
//!
//! The chains that remain are alive.

use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// What each colour keeps even if it passes for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassAlive {
    stones: [PointSet; 2],
    territory: [PointSet; 2],
}

impl PassAlive {
    /// `color`'s stones that no run of enemy moves can capture.
    #[inline]
    #[must_use]
    pub const fn stones(&self, color: Color) -> PointSet {
        self.stones[color as usize]
    }

    /// The regions that only those stones enclose, and in which at most one point touches none of
    /// them. Enemy stones inside are included.
    #[inline]
    #[must_use]
    pub const fn territory(&self, color: Color) -> PointSet {
        self.territory[color as usize]
    }

    /// Stones and territory together.
    #[inline]
    #[must_use]
    pub fn owned(&self, color: Color) -> PointSet {
        self.stones(color) | self.territory(color)
    }
}

impl Position {
    /// Benson's pass-alive stones and territory, under the position's suicide rule.
    ///
    /// ```
    /// use rowbits::{Color, go::Position};
    ///
    /// let position: Position = "
    ///     . X . X O .
    ///     X X X X O ."
    ///     .parse()?;
    /// let alive = position.pass_alive();
    /// assert_eq!(alive.stones(Color::Black).len(), 6);
    /// assert!(alive.stones(Color::White).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pass_alive(&self) -> PassAlive {
        self.pass_alive_with(AnyBackend::detect())
    }

    /// [`pass_alive`](Self::pass_alive) on back end `b`.
    #[must_use]
    pub fn pass_alive_with<B: Backend>(&self, b: B) -> PassAlive {
        both_colors(Sealed::erased(b), self)
    }
}

fn both_colors(b: AnyBackend, position: &Position) -> PassAlive {
    on_grid!(
        b: AnyBackend, position.size().is_full_width(),
        |g, position: &Position| -> PassAlive {
            let mut found = PassAlive::default();
            for color in Color::ALL {
                let [own, enemy, empty] = position.board.load(g, color);
                let regions = enemy | empty;
                let must_touch = if position.suicide { regions } else { empty };
                let alive = living_chains(own, regions, empty, must_touch);
                if !alive.is_empty() {
                    found.stones[color as usize] = alive.store();
                    found.territory[color as usize] = territory(alive, own - alive, regions).store();
                }
            }
            found
        }
    )
}

/// A region is vital to a chain if it has an empty point and all of its `must_touch` points touch
/// the chain. Chains with fewer than two are dropped, along with the regions that they touch.
#[inline(always)]
fn living_chains<G: Grid>(
    own: Bits<G>,
    regions: Bits<G>,
    empty: Bits<G>,
    must_touch: Bits<G>,
) -> Bits<G> {
    // Most regions have a `must_touch` point that touches no own stone at all, and so are vital to
    // no chain. One flood removes them. The regions that are left are called small here.
    let mut small = regions - (must_touch - own.beside()).flood(regions);
    let one_point_eyes = empty - regions.beside();
    let (mut alive, mut unchecked) = (own, own);
    loop {
        // Only chains with a liberty in a small region need to be examined one by one.
        loop {
            let candidates = unchecked & (small & empty).beside();
            if candidates.is_empty() {
                break;
            }
            let chain = candidates.one_point().large_patch(alive);
            unchecked = unchecked - chain.points;
            let liberties = chain.beside & small & empty;
            if (liberties & one_point_eyes).count() >= 2 {
                continue;
            }
            let touched = chain.beside.flood(small);
            if liberties.count() >= 2 {
                let vital = touched - (must_touch - chain.beside).flood(touched);
                let inside = liberties & vital;
                if !inside.is_subset(inside.one_point().flood(vital)) {
                    continue;
                }
            }
            (alive, small) = (alive - chain.points, small - touched);
            let shaken = (touched.beside() & alive) - unchecked;
            if !shaken.is_empty() {
                unchecked = unchecked | shaken.flood(alive);
            }
        }
        // All other chains are dropped at once, with the regions that they touch.
        let kept = (small & empty).beside().flood(alive);
        let lost = (alive - kept).beside().flood(small);
        if lost.is_empty() {
            return kept;
        }
        (alive, small) = (kept, small - lost);
        unchecked = (unchecked | lost.beside()).flood(alive);
    }
}

#[inline(always)]
fn territory<G: Grid>(alive: Bits<G>, dropped: Bits<G>, regions: Bits<G>) -> Bits<G> {
    let inner = regions - alive.beside();
    // Territory may have at most one *inner* point, which touches no living stone. Two adjacent
    // ones rule most regions out at once, and only the rest are counted one by one.
    let mut kept = regions - (dropped.beside() | (inner & inner.beside())).flood(regions);
    let mut unchecked = inner & kept;
    while !unchecked.is_empty() {
        let point = unchecked.one_point();
        let region = point.flood(kept);
        if !(region & inner).is_subset(point) {
            kept = kept - region;
        }
        unchecked = unchecked - region;
    }
    kept
}
