//! One set or plane of a usual board under a symmetry, by tables of where each point's bit comes from.

use crate::go::coords::bit_layout::ROW_STARTS;
use crate::go::{PointSet, Size};
use crate::simd::{Cells, Picks, Simd, on_backend};
use crate::{AnyBackend, Symmetry};

/// By symmetry, the picks for each 32 points of a square board's image, in reading order. The last ones
/// overlap those before, and end with the board. The source is a point set, or else a plane.
const fn table<const BLOCKS: usize>(side: usize, from_set: bool) -> [[Picks; BLOCKS]; 8] {
    assert!(BLOCKS == (side * side).div_ceil(32));
    let mut table = [[Picks::NOTHING; BLOCKS]; 8];
    let mut entry = 0;
    while entry < 8 * BLOCKS * 32 {
        let (symmetry, block, place) = (entry / 32 / BLOCKS, entry / 32 % BLOCKS, entry % 32);
        let point = place + if block + 1 < BLOCKS { 32 * block } else { side * side - 32 };
        let (x, y) =
            Symmetry::ALL[symmetry].inverse().map((point % side, point / side), (side, side));
        table[symmetry][block]
            .set(place, x + if from_set { ROW_STARTS[y] as usize } else { y * side });
        entry += 1;
    }
    table
}

/// Writes an element for each point of the set's image, and then a 1 for the pass. It tells whether it
/// did, which takes a usual size and a back end that picks bits quickly.
#[inline(always)]
pub(crate) fn write_mask(
    b: AnyBackend,
    size: Size,
    symmetry: Symmetry,
    set: &PointSet,
    out: &mut Cells<'_>,
) -> bool {
    static OF_9: [[Picks; 3]; 8] = table(9, true);
    static OF_13: [[Picks; 6]; 8] = table(13, true);
    static OF_19: [[Picks; 12]; 8] = table(19, true);

    let table: &[Picks] = match size {
        Size::S19 => &OF_19[symmetry as usize],
        Size::S13 => &OF_13[symmetry as usize],
        Size::S9 => &OF_9[symmetry as usize],
        _ => return false,
    };
    on_backend!(b: AnyBackend, |s, set, out, table, size| picks_quickly(s) && {
        out.write_picked(s, &{ set.0 }, table, size.area());
        true
    })
}

/// Writes the images of planes of 9x9, two words each. It tells whether it did, which takes a back end that picks
/// bits quickly.
#[cfg(feature = "search")]
#[inline(never)]
pub(crate) fn turn_9x9(
    b: AnyBackend,
    symmetry: Symmetry,
    planes: &[u64],
    images: &mut [u64],
) -> bool {
    static TABLE: [[Picks; 3]; 8] = table(9, false);

    let table = &TABLE[symmetry as usize];
    on_backend!(b: AnyBackend, |s, table, planes, images| picks_quickly(s) && {
        let [first, second, last] = *table;
        for (plane, image) in planes.as_chunks::<2>().0.iter().zip(images.as_chunks_mut().0) {
            let low = u64::from(s.pick_bits(plane, &first)) | u64::from(s.pick_bits(plane, &second)) << 32;
            // The last picks are those of points 49 to 80.
            *image = [low, u64::from(s.pick_bits(plane, &last) >> 15)];
        }
        true
    })
}

#[inline(always)]
const fn picks_quickly<S: Simd>(_: S) -> bool {
    S::PICKS_QUICKLY
}
