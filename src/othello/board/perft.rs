//! Counting lines of play. The moves of one depth are gathered in a list, whatever their boards, and
//! then played one in each lane. So no lane idles, however many moves each board has.

use crate::othello::Board;
use crate::othello::kernel::lanes::Boards;
use crate::simd::{Lanes, Native, Sealed, Simd, Words, on_backend};
use crate::{AnyBackend, Backend};

const CAPACITY: usize = 192;
/// How many of a board's moves are listed without a branch. Few boards have more.
const USUAL_MOVES: usize = 12;

impl Board {
    /// The number of lines of `depth` moves from here. A pass is a move, and a game that ends
    /// sooner is one line. It uses no table and no symmetry.
    ///
    /// ```
    /// assert_eq!(rowbits::othello::Board::START.perft(6), 8200);
    /// ```
    #[must_use]
    pub fn perft(self, depth: u8) -> u64 {
        self.perft_with(AnyBackend::detect(), depth)
    }

    /// [`perft`](Self::perft) on back end `b`.
    #[must_use]
    pub fn perft_with<B: Backend>(self, b: B, depth: u8) -> u64 {
        lines(Sealed::erased(b), self, depth)
    }
}

fn lines(b: AnyBackend, board: Board, depth: u8) -> u64 {
    let mut pass = Moves::new();
    pass.push(board.passed(), 0);
    if depth == 0 { 1 } else { pass.count(b, depth) }
}

/// Moves that are still to be played, each with its board. A pass has no disc.
#[repr(align(64))]
struct Moves {
    own: [u64; CAPACITY],
    opponent: [u64; CAPACITY],
    discs: [u64; CAPACITY],
    len: usize,
}

impl Moves {
    #[inline(always)]
    fn new() -> Self {
        Self { own: [0; _], opponent: [0; _], discs: [0; _], len: 0 }
    }

    /// Lists a move for each bit of `legal`, or a pass.
    #[inline(always)]
    fn push(&mut self, board: Board, mut legal: u64) {
        let mut at = self.len;
        self.len += legal.count_ones().max(1) as usize;
        loop {
            self.own[at..][..USUAL_MOVES].fill(board.own);
            self.opponent[at..][..USUAL_MOVES].fill(board.opponent);
            for disc in &mut self.discs[at..][..USUAL_MOVES] {
                *disc = legal & legal.wrapping_neg();
                legal &= legal.wrapping_sub(1);
            }
            if legal == 0 {
                return;
            }
            at += USUAL_MOVES;
        }
    }

    /// Empties the list, and returns the number of lines of `depth` further moves, 1 at least.
    #[inline(never)]
    fn count(&mut self, b: AnyBackend, depth: u8) -> u64 {
        let moves = &mut *self;
        let total = match depth {
            1 => on_backend!(b: AnyBackend, |s| moves.count_replies(s.native())),
            _ => on_backend!(b: AnyBackend, |s| moves.count_deeper(s, depth)),
        };
        self.len = 0;
        total
    }

    /// The boards after a vector of moves.
    #[inline(always)]
    fn played<S: Native>(&self, s: S, first: usize) -> Boards<S> {
        let own = &self.own[first..][..S::WORD_LANES];
        let opponent = &self.opponent[first..][..S::WORD_LANES];
        let discs = &self.discs[first..][..S::WORD_LANES];
        let boards = Boards::new(s, s.words(|lane| own[lane]), s.words(|lane| opponent[lane]));
        let discs = s.words(|lane| discs[lane]);
        boards.after(discs, boards.flips(discs))
    }

    #[inline(always)]
    fn count_replies<S: Native>(&mut self, s: S) -> u64 {
        // Empty boards fill the last vector, and count one line each.
        let (len, zero) = (self.len, s.splat(0));
        self.push(Board::new_unchecked(0, 0), 0);
        let mut total = zero;
        for first in (0..len).step_by(S::WORD_LANES) {
            let legal = self.played(s, first).legal_moves();
            // A board without a move counts as one line, whether it passes or has ended. `equals`
            // gives -1 there, so subtracting it adds that line.
            total = total + legal.count_ones() - legal.equals(zero);
        }
        total.sum_lanes() - (len.wrapping_neg() % S::WORD_LANES) as u64
    }

    #[inline(always)]
    fn count_deeper<S: Simd>(&self, s: S, depth: u8) -> u64 {
        let (mut replies, mut total) = (Self::new(), 0);
        for first in (0..self.len).step_by(S::Native::WORD_LANES) {
            let boards = self.played(s.native(), first);
            let (own, opponent) = (boards.own.to_array(), boards.opponent.to_array());
            let legal = boards.legal_moves().to_array();
            for lane in 0..S::Native::WORD_LANES.min(self.len - first) {
                let board = Board::new_unchecked(own[lane], opponent[lane]);
                if legal[lane] == 0 && board.passed().legal_moves_with(s).is_empty() {
                    total += 1;
                    continue;
                }
                if replies.len + legal[lane].count_ones() as usize + USUAL_MOVES >= CAPACITY {
                    total += replies.count(s.erased(), depth - 1);
                }
                replies.push(board, legal[lane]);
            }
        }
        if replies.len > 0 {
            total += replies.count(s.erased(), depth - 1);
        }
        total
    }
}
