//! Upright planes of 19x19 on NEON, two sets at a time, one in each lane of a register.

use crate::go::PointSet;
use crate::go::coords::bit_layout::{row_place, unrolled};
use crate::network::planes::Stream;
use crate::simd::TwoWords;

const SIDE: usize = 19;
const AREA: usize = SIDE * SIDE;

/// Pushes a plane for each set.
#[inline(never)]
pub(super) fn push_upright_19(stream: &mut Stream<'_>, sets: &[PointSet]) {
    // The stream has room for this many, and each draining has a price.
    for some in sets.chunks(20) {
        stream.drain();
        let (pairs, odd) = some.as_chunks();
        for [first, second] in pairs {
            stream.push_two(&planes(first, second), AREA, 2 * AREA);
        }
        if let [last] = odd {
            stream.push_two(&planes(last, &PointSet::EMPTY), AREA, AREA);
        }
    }
}

#[inline(always)]
fn planes(first: &PointSet, second: &PointSet) -> [TwoWords; AREA.div_ceil(64)] {
    let zero = TwoWords::new([0; 2]);
    let (mut words, mut planes) = ([[zero; 2]; 4], [zero; _]);
    unrolled!(index in [0 1 2 3] {
        let [a, b] = [first.0.as_chunks().0[index], second.0.as_chunks().0[index]];
        words[index] = TwoWords::new(a).interleave(TwoWords::new(b));
    });
    // A row brings along the bits that follow it, and the next row replaces them.
    macro_rules! join { ($($y:literal)*) => {$(
        let ((word, start), at, shift) = (row_place($y), SIDE * $y / 64, SIDE * $y % 64);
        let field = words[word / 2][word % 2];
        planes[at] = planes[at].with_shifted::<{ (SIDE * $y % 64) as i32 }>(field >> start as u32);
        if shift + SIDE > 64 {
            planes[at + 1] = field >> (start + 64 - shift) as u32;
        }
    )*}; }
    join!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18);
    planes[AREA / 64] = planes[AREA / 64] & TwoWords::new([(1 << (AREA % 64)) - 1; 2]);
    planes
}
