//! Eyes on point sets. `playout/lanes.rs` and `playout/chains.rs` have the rule for their layouts.

use super::{Bits, Grid};

/// The empty points with only own stones beside them, and too few `enemy` diagonals to be false.
#[inline(always)]
pub(crate) fn eyes<G: Grid>(board: Bits<G>, enemy: Bits<G>, empty: Bits<G>) -> Bits<G> {
    let inner = board.east() & board.west() & board.across_pairs() & board.across_lanes();
    let (up, down) = (enemy.across_pairs(), enemy.across_lanes());
    let (either, both) = (up | down, up & down);
    let (left, right) = (either.east(), either.west());
    let spoiled = (left & right) | both.east() | both.west() | ((left | right) - inner);
    empty - (empty | enemy).beside() - spoiled
}
