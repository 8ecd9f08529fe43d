//! Kernels for one board on NEON: the board in one lane, and its bits in reverse in the other.
//!
//! Reversing the bits turns the board by half a turn. So the four directions towards higher bits, in
//! both lanes, are all eight. Shifts are then constants, and carries can follow every ray.

use super::rays::{INNER_COLUMNS, RAYS};
use crate::othello::Square;
use crate::simd::{Lanes, TwoWords};

#[repr(align(64))]
struct BothRays([[[u64; 2]; 4]; 64]);

/// By square and line: the ray towards higher bits, and the opposite one in reverse.
static BOTH_RAYS: BothRays = {
    let mut rays = [[[0; 2]; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let ([up, down], line) = (RAYS.0[index / 4], index % 4);
        rays[index / 4][line] = [up[line], down[line].reverse_bits()];
        index += 1;
    }
    BothRays(rays)
};

#[inline(always)]
fn both_ways(own: u64, opponent: u64) -> [TwoWords; 2] {
    let discs = TwoWords::new([own, opponent]);
    discs.interleave(discs.reversed_bits())
}

#[inline(always)]
fn joined(both: TwoWords) -> u64 {
    let [upright, reversed] = both.to_array();
    upright | reversed.reverse_bits()
}

#[inline(always)]
pub(super) fn legal_moves(own: u64, opponent: u64) -> u64 {
    let [starts, prey] = both_ways(own, opponent);
    let inner = prey & TwoWords::new([INNER_COLUMNS; 2]);
    // Along a row, a carry runs through the opponent's discs and lands on the move.
    let row = inner + (inner & (starts + starts));
    let others =
        past_runs(starts, prey, 8) | past_runs(starts, inner, 9) | past_runs(starts, inner, 7);
    joined((row | others).without(starts | prey))
}

/// The squares one step along the runs of `prey` that lead from `starts`, towards higher bits.
#[inline(always)]
fn past_runs(starts: TwoWords, prey: TwoWords, step: u32) -> TwoWords {
    // Where the last 1, 2 and then 4 squares are all prey, a square takes over the answer from as far back.
    let (mut reached, mut all_prey) = ((starts << step).replaced_outside(starts, prey), prey);
    for distance in [step, 2 * step] {
        all_prey = all_prey & all_prey << distance;
        reached = reached.replaced(reached << (2 * distance), all_prey);
    }
    (reached & prey) << step
}

#[inline(always)]
pub(super) fn flips(own: u64, opponent: u64, square: Square) -> u64 {
    let ([own, opponent], one) = (both_ways(own, opponent), TwoWords::new([1; 2]));
    let mut flips = TwoWords::new([0; 2]);
    for ray in BOTH_RAYS.0[square.index()] {
        // As in `rays.rs`: subtracting 1 clears the first stop, and keeps the later ones.
        let ray = TwoWords::new(ray);
        let bracket = (ray & own).without(ray.without(opponent) - one);
        flips = flips.with_masked(bracket.saturating_sub(one), ray);
    }
    joined(flips)
}
