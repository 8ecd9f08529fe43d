//! A small evaluation. It only orders moves, so its errors cost time and never change a value.
//!
//! It adds up one weight for each of 16 lists of squares, read as [`Patterns`](crate::othello::Patterns) reads them,
//! and one for each of six counts of moves. `examples/othello_train.rs` makes the weights.

use super::order::{CORNERS, holes};
use crate::othello::Board;
use crate::simd::{SHORT_LANES, Shorts, Simd};

/// An estimate counts quarters of a disc.
pub(super) const DISC: i32 = 4;

/// The lists of the top left of the board. Each stands for four, by quarter turns.
const LISTS: [&[usize]; 4] = [
    &[0, 1, 2, 3, 4, 5, 6, 7],
    &[0, 1, 2, 8, 9, 10, 16, 17, 18],
    &[0, 9, 10, 11, 12, 13, 14, 7],
    &[9, 1, 2, 3, 4, 5, 6, 14],
];

/// Each number of empty squares in this range has its own weights for the counts.
const FEWEST: usize = 8;
const MOST: usize = 27;

const FILE: &[u8; LIST_WEIGHTS + (MOST - FEWEST + 1) * 6 * 16] = include_bytes!("weights.bin");
const LIST_WEIGHTS: usize = 3 * 3usize.pow(8) + 3usize.pow(9);

/// The file and then zeros, so that a 16-bit place needs no check.
static WEIGHTS: [u8; 1 << 16] = {
    let mut weights = [0; 1 << 16];
    weights.split_at_mut(FILE.len()).0.copy_from_slice(FILE);
    weights
};

#[repr(align(32))]
struct Digits {
    /// By row and its eight bits: for each list, the sum of those squares' digit values.
    rows: [[[u16; SHORT_LANES]; 256]; 8],
    /// Where each list's weights start.
    offsets: [u16; SHORT_LANES],
}

static DIGITS: Digits = {
    let mut digits = Digits { rows: [[[0; SHORT_LANES]; 256]; 8], offsets: [0; SHORT_LANES] };
    let (mut lane, mut offset) = (0, 0);
    while lane < SHORT_LANES {
        let (list, mut digit) = (LISTS[lane / 4], 0);
        while digit < list.len() {
            let (x, y) = (list[digit] % 8, list[digit] / 8);
            let (x, y) = [(x, y), (7 - y, x), (7 - x, 7 - y), (y, 7 - x)][lane % 4];
            let mut bits = 1 << x;
            while bits < 256 {
                digits.rows[y][bits][lane] += 3u16.pow(digit as u32);
                bits = (bits + 1) | 1 << x;
            }
            digit += 1;
        }
        digits.offsets[lane] = offset;
        lane += 1;
        offset += if lane % 4 == 0 { 3u16.pow(list.len() as u32) } else { 0 };
    }
    digits
};

#[inline(always)]
fn digit_values<S: Simd>(s: S, squares: u64) -> S::Shorts {
    let mut sum = s.splat_short(0);
    for (row, bits) in DIGITS.rows.iter().zip(squares.to_le_bytes()) {
        sum = sum + s.shorts(row[usize::from(bits)]);
    }
    sum
}

/// What the estimates of one board's children have in common.
pub(super) struct Estimator<S: Simd> {
    parent: Board,
    /// The places of the lists' weights, for the parent's opponent.
    places: S::Shorts,
    by_counts: &'static [[u8; 16]],
}

impl<S: Simd> Estimator<S> {
    #[inline(always)]
    pub(super) fn new(s: S, parent: Board) -> Self {
        let (own, opponent) = (digit_values(s, parent.own), digit_values(s, parent.opponent));
        let stage = parent.empty().len().clamp(FEWEST + 1, MOST + 1) - (FEWEST + 1);
        let by_counts = &WEIGHTS[LIST_WEIGHTS..].as_chunks().0[6 * stage..][..6];
        Self { parent, places: s.shorts(DIGITS.offsets) + opponent + own + own, by_counts }
    }

    /// The value of a child for the player to move there, given that player's `moves` and the other's `threats`.
    #[inline(always)]
    pub(super) fn of_child(&self, s: S, child: Board, moves: u64, threats: u64) -> i32 {
        // A flipped disc's digit goes from 1 to 2, and the new disc's from 0 to 2.
        let square = (self.parent.empty().0 ^ child.empty().0).trailing_zeros() as usize % 64;
        let disc = s.shorts(DIGITS.rows[square / 8][1 << (square % 8)]);
        let places = self.places + digit_values(s, self.parent.opponent ^ child.own) + disc + disc;
        let mut sum = 0;
        for place in places.to_array() {
            sum += i32::from(WEIGHTS[usize::from(place)] as i8);
        }
        let holes = holes(child.empty().0);
        let sets =
            [moves, moves & CORNERS, moves & holes, threats, threats & CORNERS, threats & holes];
        for (weights, squares) in self.by_counts.iter().zip(sets) {
            sum += i32::from(weights[squares.count_ones().min(15) as usize] as i8);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::{Images, Patterns, Square};
    use crate::simd::on_backend;
    use crate::{AnyBackend, Symmetry};

    fn estimate(b: AnyBackend, parent: Board, child: Board) -> i32 {
        let (moves, threats) = (child.legal_moves().0, child.passed().legal_moves().0);
        on_backend!(b: AnyBackend, |s| Estimator::new(s, parent).of_child(s, child, moves, threats))
    }

    /// No value would show a wrong layout: the solver would only be slower.
    #[test]
    fn it_reads_the_weights_as_the_trainer_does() {
        let squares = |list: &[usize]| {
            list.iter().flat_map(|&at| Square::from_index(at)).collect::<alloc::vec::Vec<_>>()
        };
        let patterns = Patterns::new(LISTS.map(|list| (squares(list), Images::All))).unwrap();
        let (random, mut parent) = (&mut fastrand::Rng::with_seed(1), Board::START);
        for _ in 0..500 {
            let Some(square) = parent.legal_moves().pick(random.u64(..)) else {
                parent = Board::START;
                continue;
            };
            let child = parent.after_unchecked(square);
            let (indices, stage) =
                (patterns.indices(child), child.empty().len().clamp(FEWEST, MOST) - FEWEST);
            let lists = patterns
                .offsets()
                .iter()
                .zip(indices.0)
                .map(|(&at, index)| at as usize + usize::from(index));
            let counts = [child, child.passed()].into_iter().flat_map(|view| {
                [u64::MAX, CORNERS, holes(child.empty().0)]
                    .map(|kind| (view.legal_moves().0 & kind).count_ones())
            });
            let counts = (6 * stage..)
                .zip(counts)
                .map(|(table, count)| LIST_WEIGHTS + 16 * table + count.min(15) as usize);
            let expected: i32 = lists.chain(counts).map(|place| i32::from(FILE[place] as i8)).sum();
            for (b, by) in AnyBackend::available().flat_map(|b| Symmetry::ALL.map(|by| (b, by))) {
                assert_eq!(estimate(b, parent.transformed(by), child.transformed(by)), expected);
            }
            parent = child;
        }
    }
}
