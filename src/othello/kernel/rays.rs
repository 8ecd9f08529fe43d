//! Kernels for one board, with its row, column and two diagonals in the four lanes.
//!
//! A *ray* is the squares from a square to the edge in one direction, and a *stop* is a square on it
//! without an opponent's disc. A move flips the ray up to its first stop, if that is an own disc.
//! Towards higher bits the first stop is the lowest one, which subtracting 1 finds:
//!
//! ```text
//! ray       . X O O *      the move is *, and higher bits are to the left
//! stops     1 1 0 0
//! bracket   0 1 0 0        the lowest stop, which is ours
//! flips     0 0 1 1        bracket - 1
//! ```
//!
//! Legal moves go the other way: from every own disc at once, across runs of the opponent's discs,
//! to the empty square behind. `lanes.rs` has the same ideas for several boards at a time.

use crate::othello::Square;
use crate::simd::{FourWords, Lanes, Scalar, Simd, Words};

/// The bit distance between neighbours along a row, a column and the two diagonals.
pub(crate) const STEPS: [u64; 4] = [1, 8, 9, 7];
const TWO_STEPS: [u64; 4] = [2, 16, 18, 14];
const THREE_STEPS: [u64; 4] = [3, 24, 27, 21];
const FOUR_STEPS: [u64; 4] = [4, 32, 36, 28];

/// Columns b to g. A disc on column a or h can only be flipped along its column, and leaving
/// those discs out stops runs from wrapping into the next row.
pub(crate) const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;

#[repr(align(64))]
pub(super) struct Rays(pub(super) [[[u64; 4]; 2]; 64]);

/// By square: the rays towards higher bits, then those towards lower bits.
pub(super) static RAYS: Rays = Rays(include!(concat!(env!("OUT_DIR"), "/othello_rays.rs")));

#[inline(always)]
pub(crate) fn legal_moves<S: Simd>(s: S, own: u64, opponent: u64) -> u64 {
    #[cfg(has_neon)]
    if let crate::simd::Token::Neon(_) = s.token() {
        return super::mirrored::legal_moves(own, opponent);
    }
    if S::SHIFTS_EACH_LANE {
        moves_in_lanes(s, own, opponent)
    } else {
        moves_in_lanes(Scalar, own, opponent)
    }
}

/// The discs that a disc on `square` would flip, whatever is there now.
#[inline(always)]
pub(crate) fn flips<S: Simd>(s: S, own: u64, opponent: u64, square: Square) -> u64 {
    #[cfg(has_neon)]
    if let crate::simd::Token::Neon(_) = s.token() {
        return super::mirrored::flips(own, opponent, square);
    }
    if S::SHIFTS_EACH_LANE {
        flips_in_lanes(s, own, opponent, square)
    } else {
        flips_one_by_one(own, opponent, square)
    }
}

#[inline(always)]
fn moves_in_lanes<S: Simd>(s: S, own: u64, opponent: u64) -> u64 {
    moves_by_line(s, s.splat(own), s.splat(opponent)).or_lanes() & !(own | opponent)
}

/// For each line, the squares past a run from an own disc, whatever is there. Every lane of `own`
/// and of `opponent` is the same.
#[inline(always)]
pub(crate) fn moves_by_line<S: Simd>(s: S, own: S::Words, opponent: S::Words) -> S::Words {
    let prey = opponent & s.words([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]);
    // The same steps as `Line` takes for four boards.
    let pairs = prey & prey.shr_each(STEPS);
    let triples = pairs & prey.shr_each(TWO_STEPS);
    let next = own.shl_each(STEPS);
    let mut up = (next & prey).shl_each(STEPS);
    up = up | ((next | up) & pairs).shl_each(TWO_STEPS);
    up = up | (up & triples).shl_each(THREE_STEPS);
    let mut down = prey & own.shr_each(STEPS);
    down = down | (pairs & (own | down).shr_each(TWO_STEPS));
    down = down | (triples & down.shr_each(THREE_STEPS));
    up | down.shr_each(STEPS)
}

#[inline(always)]
fn flips_in_lanes<S: Simd>(s: S, own: u64, opponent: u64, square: Square) -> u64 {
    flips_by_line(s, s.splat(own), s.splat(opponent).pinned(), square).or_lanes()
}

/// What a move flips on each line, from vectors as [`moves_by_line`] takes them.
#[inline(always)]
pub(crate) fn flips_by_line<S: Simd>(
    s: S,
    own: S::Words,
    opponent: S::Words,
    square: Square,
) -> S::Words {
    let (zero, [up, down]) = (s.splat(0), RAYS.0[square.index()]);
    let (up, down) = (s.words(up), s.words(down));

    // Subtracting 1 clears the first stop and keeps the later ones.
    let later_stops = up.without(opponent) + s.splat(u64::MAX);
    let bracket = (up & own).without(later_stops).pinned();
    let flips_up = up.without((bracket.equals(zero) - bracket).pinned());

    // Towards lower bits the first stop is the highest. Its negative has all bits from there up.
    let stops = down.without(opponent);
    if let Some(first) = stops.highest_ones() {
        return flips_up | (down & opponent & (zero - (first & own)));
    }
    // No borrow finds it, so shifts mark everything from the first stop onward.
    let behind = stops.shr_each(STEPS);
    let mut beyond = stops | behind;
    beyond = beyond | beyond.shr_each(TWO_STEPS);
    // As a number, our discs on the ray exceed `behind` just when the first stop is one of them.
    let bracketed = (down & (down & own).exceeds(behind)).without(beyond).pinned();
    let flips_down = bracketed.without(beyond.shr_each(FOUR_STEPS));

    flips_up | flips_down
}

/// Plain integers can count leading zeros, which finds a downward ray's first stop at once.
#[inline(always)]
fn flips_one_by_one(own: u64, opponent: u64, square: Square) -> u64 {
    let [up, down] = &RAYS.0[square.index()];
    let mut flips = 0;
    for line in 0..4 {
        let stops = up[line] & !opponent;
        let bracket = stops & stops.wrapping_neg() & own;
        flips |= up[line] & bracket.saturating_sub(1);
        let stops = down[line] & !opponent;
        let bracket = (1 << (stops | 1).ilog2()) & stops & own;
        flips |= down[line] & (bracket << 1).wrapping_neg();
    }
    flips
}

/// For each line, the squares on which all of that line is occupied.
#[inline(always)]
pub(crate) fn full_lines<S: Simd>(s: S, occupied: u64) -> S::Words {
    const NOT_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
    const NOT_H: u64 = NOT_A >> 1;
    let (mut up, mut down) = (s.splat(!occupied), s.splat(!occupied));
    let mut may_go_up = s.words([NOT_A, u64::MAX, NOT_A, NOT_H]);
    let mut may_go_down = s.words([NOT_H, u64::MAX, NOT_H, NOT_A]);
    for steps in [STEPS, TWO_STEPS, FOUR_STEPS] {
        up = up | (may_go_up & up.shl_each(steps));
        down = down | (may_go_down & down.shr_each(steps));
        may_go_up = may_go_up & may_go_up.shl_each(steps);
        may_go_down = may_go_down & may_go_down.shr_each(steps);
    }
    (up | down) ^ s.splat(u64::MAX)
}
