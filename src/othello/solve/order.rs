//! A board's children, and the order to try them in.

use crate::othello::Board;
use crate::othello::kernel::lanes::Boards;
use crate::simd::{Lanes, Of256, Simd, Words};

const CORNERS: u64 = 0x8100_0000_0000_0081;

/// Up to `4 * GROUPS` children, four to a vector.
pub(super) struct Family<const GROUPS: usize> {
    own: [[u64; 4]; GROUPS],
    opponent: [[u64; 4]; GROUPS],
    replies: [[u64; 4]; GROUPS],
    /// A cost, above the child's number.
    keys: [[u64; 4]; GROUPS],
    pub(super) len: usize,
}

impl<const GROUPS: usize> Family<GROUPS> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(s: S, board: Board, mut moves: u64) -> Self {
        let none = [[0; 4]; GROUPS];
        let len = moves.count_ones() as usize;
        let mut family = Self { own: none, opponent: none, replies: none, keys: none, len };
        let parents = Boards::new(Of256(s), s.splat(board.own), s.splat(board.opponent));
        for group in 0..len.div_ceil(4).min(GROUPS) {
            let discs = s.words(core::array::from_fn(|_| {
                let lowest = moves & moves.wrapping_neg();
                moves ^= lowest;
                lowest
            }));
            let children = parents.after(discs, parents.flips(discs));
            let replies = children.legal_moves();
            let cost = replies.count_ones() + (replies & s.splat(CORNERS)).count_ones();
            family.own[group] = children.own.to_array();
            family.opponent[group] = children.opponent.to_array();
            family.replies[group] = replies.to_array();
            let numbers = s.words([0, 1, 2, 3]) + s.splat(4 * group as u64);
            family.keys[group] = (cost << 6 | numbers).to_array();
        }
        family
    }

    /// A child and its legal moves.
    #[inline(always)]
    pub(super) fn child(&self, number: usize) -> (Board, u64) {
        let (own, opponent) = (self.own.as_flattened(), self.opponent.as_flattened());
        (Board::new_unchecked(own[number], opponent[number]), self.replies.as_flattened()[number])
    }

    /// The number of the cheapest child that has not been taken.
    #[inline(always)]
    pub(super) fn take(&mut self) -> usize {
        let keys = self.keys.as_flattened_mut();
        let number =
            keys[..self.len].iter().fold(u64::MAX, |least, &key| least.min(key)) as usize % 64;
        keys[number] = u64::MAX;
        number
    }
}
