//! Liberty tests that several layers share.

use super::{Bits, Grid};

/// The stones whose chain is easily seen to have two liberties: the stone has two itself, or it and
/// a neighbour have one each, which cannot be the same point. `once` and `twice` are the points
/// beside at least one and at least two empty points.
#[inline(always)]
pub(crate) fn with_two<G: Grid>(stones: Bits<G>, once: Bits<G>, twice: Bits<G>) -> Bits<G> {
    let breathing = stones & once;
    breathing & (twice | breathing.beside())
}

/// The chains of `stones` that hold a suspect and have exactly one liberty, one by one.
#[inline(always)]
pub(crate) fn in_atari<G: Grid>(mut suspects: Bits<G>, stones: Bits<G>, empty: Bits<G>) -> Bits<G> {
    let mut found = stones.grid.nothing();
    while !suspects.is_empty() {
        let chain = suspects.one_point().patch(stones);
        if (chain.beside & empty).count() == 1 {
            found = found | chain.points;
        }
        suspects = suspects - chain.points;
    }
    found
}

/// The points with at least 1, 2, 3 and 4 neighbours in the set. It counts each point's row and
/// column neighbours as "any" and "both", and then combines the two.
#[inline(always)]
pub(crate) fn beside_at_least<G: Grid>(set: Bits<G>) -> [Bits<G>; 4] {
    let (a, b, c, d) = (set.east(), set.west(), set.across_pairs(), set.across_lanes());
    let (row_any, row_both, column_any, column_both) = (a | b, a & b, c | d, c & d);
    let (crossing, straight) = (row_any & column_any, row_both | column_both);
    [row_any | column_any, crossing | straight, crossing & straight, row_both & column_both]
}
