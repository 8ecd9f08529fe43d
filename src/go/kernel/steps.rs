//! Shifting, dilating and eroding point sets: the steps from which callers build kernels of their own.
//!
//! Each is a few instructions between the caller's own `&` and `|`, so it is written to merge with those:
//!
//! - It never branches on the width. Its masks are right at every width, and the optimiser shares
//!   them among a caller's steps.
//! - It takes the widest vectors, as the optimiser does for those operators.

use crate::Backend;
use crate::go::coords::bit_layout::{
    LANDING_COLUMNS, SIDE, TOP_ROWS, landing_columns, landing_rows,
};
use crate::go::kernel::{Grid, GridOf};
use crate::go::{Direction, PointSet, Size};
use crate::simd::{Lanes, Native, Ring, Simd, Words, of_target, without_dispatch};

const FIELD_BITS: u32 = SIDE as u32;
/// Moving this far takes every point off any board.
const FAR: i32 = SIDE as i32;

type Whole<S> = <<S as Simd>::Native as Native>::Ring;

impl PointSet {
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
        let (dx, dy) = direction.offset();
        self.shifted_by_with(b, size, dx, dy)
    }

    /// Every point moved `dx` columns to the right and `dy` rows down. Negative distances go left and
    /// up. Points that start or end off the board are dropped. It is fastest where both are constants.
    ///
    /// ```
    /// use rowbits::go::{PointSet, Size};
    ///
    /// let size = Size::S9;
    /// let stone = PointSet::from(size.parse_point("C3")?);
    /// assert_eq!(stone.shifted_by(size, 1, -2), size.parse_point("D5")?.into());
    /// assert!(stone.shifted_by(size, -3, 0).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn shifted_by(&self, size: Size, dx: i32, dy: i32) -> Self {
        self.shifted_by_with(of_target(), size, dx, dy)
    }

    /// [`shifted_by`](Self::shifted_by) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn shifted_by_with<B: Backend>(&self, b: B, size: Size, dx: i32, dy: i32) -> Self {
        without_dispatch!(b, |s, dx, dy| {
            let (across, down) =
                (dx.unsigned_abs().min(FIELD_BITS), dy.unsigned_abs().min(FIELD_BITS));
            let set = s.native().ring(self.0);
            // Unpinned, NEON would work out a set that the caller has just made in integer registers.
            let set = if cfg!(has_neon) && dy != 0 { set.pinned() } else { set };
            // Each row lies in the word after that of the row above, and one field on once the ring wraps.
            let rows = match dy < 0 {
                true => set.turned::<false>(down, FIELD_BITS),
                false => set.turned::<true>(down, FIELD_BITS),
            };
            let moved = if dx < 0 { rows >> across } else { rows << across };
            Self((moved & landing(s, size, dx, dy)).to_array())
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
        without_dispatch!(b, |s| {
            let board = landing(s, size, 0, 0);
            let points = s.native().ring(self.0) & board;
            Self(((points | beside(s, points)) & board).to_array())
        })
    }

    /// The set's points on the board whose neighbours are all in the set too. The edge of the board
    /// wears nothing away, so this is the complement of the [`dilated`](Self::dilated) complement.
    ///
    /// ```
    /// use rowbits::go::{PointSet, Size};
    ///
    /// let size = Size::new(4, 3)?;
    /// let set = |cells| PointSet::from_cells(size, cells, |&cell| cell == b'X');
    /// let before = set(b"XXX.\
    ///                    XXX.\
    ///                    XX..")?;
    /// let after = set(b"XX..\
    ///                   XX..\
    ///                   X...")?;
    /// assert_eq!(before.eroded(size), after);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn eroded(&self, size: Size) -> Self {
        self.eroded_with(of_target(), size)
    }

    /// [`eroded`](Self::eroded) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn eroded_with<B: Backend>(&self, b: B, size: Size) -> Self {
        without_dispatch!(b, |s| {
            let (points, board) = (s.native().ring(self.0), landing(s, size, 0, 0));
            Self((points & board).without(beside(s, board.without(points))).to_array())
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
}

/// A board's [landing](landing_rows) as a set.
#[inline(always)]
fn landing<S: Simd>(s: S, size: Size, dx: i32, dy: i32) -> Whole<S> {
    let rows = s.native().ring(TOP_ROWS.0[landing_rows(size.height(), dy) % 32]);
    if !S::SPLATS_BY_LOADING {
        return rows & rows.filled_with(landing_columns(size.width(), dx));
    }
    let line = (dx.clamp(-FAR, FAR) + FAR) as usize;
    // Unpinned, the rows and the columns would be applied one after the other, which delays a flood's next round.
    (rows & rows.filled_with(LANDING_COLUMNS[line][size.width() % 32])).pinned()
}

/// The points with a neighbour among `points`, and stray bits off the board.
#[inline(always)]
fn beside<S: Simd>(s: S, points: Whole<S>) -> Whole<S> {
    let g = GridOf::<_, true>(s);
    (g.east(points) | g.west(points))
        | (points.turned::<true>(1, FIELD_BITS) | points.turned::<false>(1, FIELD_BITS))
}
