//! Which move to try first, where that must be quick to tell. The best one leaves the opponent few replies:
//! it tends to be good, and if it is, there is little to search. `lookahead.rs` takes more care.

use core::hint::select_unpredictable as select;

use crate::othello::board::with_neighbors;
use crate::othello::kernel::lanes::Boards;
use crate::othello::{Board, Square};
use crate::simd::{FourWords, Lanes, Of256, Shorts, Simd, Words};

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;

/// The most children that a [`Queue`] holds.
pub(super) const MOST_QUEUED: usize = 9;

/// Empty squares without an empty neighbour. Whoever plays one leaves no reply nearby.
#[inline(always)]
pub(super) const fn holes(empty: u64) -> u64 {
    let beside = (empty << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (empty >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    empty & !(beside | (beside | empty) << 8 | (beside | empty) >> 8)
}

/// The squares around an empty corner. A disc there may give the corner away.
#[inline(always)]
const fn risky(empty: u64) -> u64 {
    with_neighbors(empty & CORNERS) & !CORNERS
}

/// All 16 squares of each quadrant that has an [odd number](Board::odd_quadrants) of empty ones. Whoever plays first in
/// such a quadrant tends to get its last move too. A move updates this by toggling its own quadrant.
#[derive(Clone, Copy)]
pub(super) struct Parity(u64);

impl Parity {
    #[inline(always)]
    pub(super) fn of(board: Board) -> Self {
        board.empty().iter().fold(Self(0), Self::after)
    }

    #[inline(always)]
    pub(super) fn after(self, square: Square) -> Self {
        // The quadrants start at squares 0, 4, 32 and 36, so `& 36` gives the start of this one.
        Self(self.0 ^ 0x0F0F_0F0F << (square.index() & 36))
    }

    /// One of `squares`, from an odd quadrant if possible.
    #[inline(always)]
    pub(super) fn first(self, squares: u64) -> Square {
        Square::lowest(select(squares & self.0 != 0, squares & self.0, squares))
    }
}

/// Four children, one in each lane, with their legal moves.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Brood {
    own: [u64; 4],
    opponent: [u64; 4],
    replies: [u64; 4],
}

impl Brood {
    /// Takes the lowest four of `moves`, and also returns their discs. Spare lanes have none.
    #[inline(always)]
    pub(super) fn take<S: Simd>(s: S, board: Board, moves: &mut u64) -> (Self, S::Words) {
        let mut discs = [0; 4];
        for disc in &mut discs {
            *disc = *moves & moves.wrapping_neg();
            *moves ^= *disc;
        }
        let (parents, discs) =
            (Boards::new(Of256(s), s.splat(board.own), s.splat(board.opponent)), s.words(discs));
        let children = parents.after(discs, parents.flips(discs));
        let (own, opponent) = (children.own.to_array(), children.opponent.to_array());
        (Self { own, opponent, replies: children.legal_moves().to_array() }, discs)
    }

    /// For each child, the moves that its parent's player would have there.
    #[inline(always)]
    pub(super) fn threats<S: Simd>(&self, s: S) -> [u64; 4] {
        Boards::new(Of256(s), s.words(self.opponent), s.words(self.own)).legal_moves().to_array()
    }

    #[inline(always)]
    pub(super) fn child(&self, lane: usize) -> (Board, u64) {
        (Board::new_unchecked(self.own[lane], self.opponent[lane]), self.replies[lane])
    }
}

/// Hands out children from the cheapest up, without sorting them: the first child often settles the board, and a
/// sort would be wasted. Each child has a 16-bit key, `16 * cost + number`. All keys fit one vector, and its least
/// lane names the next child.
pub(super) struct Queue<S: Simd> {
    keys: S::Shorts,
    /// All ones once there is no child left.
    next: u16,
}

/// The children of a [`Queue`]. They are kept outside it, so that the queue itself fits in registers.
pub(super) type Broods = [Brood; MOST_QUEUED.div_ceil(4)];

impl<S: Simd> Queue<S> {
    /// There are 1 to [`MOST_QUEUED`] moves.
    #[inline(always)]
    pub(super) fn new(
        s: S,
        board: Board,
        mut moves: u64,
        parity: Parity,
        broods: &mut Broods,
    ) -> Self {
        let mut keys = s.splat(u64::MAX);
        keys = Self::add(s, keys, (board, parity), &mut moves, 0, broods);
        if moves != 0 {
            // Most boards have four moves at most. If this loop were inlined, they would pay for setting it up too.
            keys = s.enter_apart(
                #[inline(always)]
                move || {
                    for group in 1..MOST_QUEUED.div_ceil(4) {
                        if moves != 0 {
                            keys = Self::add(s, keys, (board, parity), &mut moves, group, broods);
                        }
                    }
                    keys
                },
            );
        }
        let keys = s.shorts(wide::bytemuck::cast(keys.to_array()));
        Self { keys, next: keys.least() }
    }

    /// Makes the next four children, and puts their keys in quarter `group` of each word.
    #[inline(always)]
    fn add(
        s: S,
        keys: S::Words,
        (board, parity): (Board, Parity),
        moves: &mut u64,
        group: usize,
        broods: &mut Broods,
    ) -> S::Words {
        let (empty, zero, discs);
        (empty, zero, (broods[group], discs)) =
            (board.empty().0, s.splat(0), Brood::take(s, board, moves));
        // A reply costs 8, and twice that on a corner or in a hole.
        let replies = s.words(broods[group].replies);
        let strong = replies & s.splat(CORNERS | holes(empty));
        let mut key = replies.count_ones_with(strong) << 7;
        for (good, cost) in [(parity.0, 2), (!risky(empty), 3), (CORNERS, 4)] {
            key = key + ((discs & s.splat(good)).equals(zero) & s.splat(cost << 4));
        }
        key = key + s.words([0, 1, 2, 3]) + s.splat(4 * group as u64);
        keys ^ s.splat(0xFFFF).without(key | discs.equals(zero)) << (16 * group as u32)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.next == u16::MAX
    }

    /// The next child and its legal moves. There must be one.
    #[inline(always)]
    pub(super) fn pop(&mut self, s: S, broods: &Broods) -> (Board, u64) {
        let (number, floor) = (usize::from(self.next % 16), self.next + 1);
        // No key is removed. Subtracting `floor` makes the keys that were handed out wrap around to the largest
        // numbers, even above the spare lanes', so the least lane is the next key.
        self.next = (self.keys - s.splat_short(floor)).least().wrapping_add(floor);
        broods[number / 4].child(number % 4)
    }
}
