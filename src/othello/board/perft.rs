use crate::othello::kernel::lanes::Boards;
use crate::othello::{Board, SquareSet};
use crate::simd::{Lanes, Native, Sealed, Simd, Words, on_backend};
use crate::{AnyBackend, Backend};

/// Boards of one depth that are expanded together.
const CAPACITY: usize = 192;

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
        count(Sealed::erased(b), &[self], depth)
    }
}

fn count(b: AnyBackend, boards: &[Board], depth: u8) -> u64 {
    match depth {
        _ if boards.is_empty() => 0,
        0 => boards.len() as u64,
        1 => on_backend!(b: AnyBackend, |s| count_last_moves(s, boards)),
        _ => on_backend!(b: AnyBackend, |s| expand(s, boards, depth)),
    }
}

#[inline(always)]
fn count_last_moves<S: Simd>(s: S, boards: &[Board]) -> u64 {
    let groups = boards.chunks_exact(S::Native::WORD_LANES);
    let (rest, zero) = (groups.remainder(), s.native().splat(0));
    let mut total = zero;
    for group in groups {
        let moves = Boards::load(s.native(), group).legal_moves();
        // No move is one line either way: a pass or the end. Equality gives -1.
        total = total + moves.count_ones() - moves.equals(zero);
    }
    let mut total = total.sum_lanes();
    for board in rest {
        total += board.mobility_with(s).max(1) as u64;
    }
    total
}

#[inline(always)]
fn expand<S: Simd>(s: S, boards: &[Board], depth: u8) -> u64 {
    let mut children = [Board::new_unchecked(0, 0); CAPACITY];
    let (mut len, mut total) = (0, 0);
    for group in boards.chunks(S::Native::WORD_LANES) {
        let legal = Boards::load_some(s.native(), group).legal_moves().to_array();
        for (&board, &legal) in group.iter().zip(legal.as_ref()) {
            let legal = SquareSet(legal);
            if len + legal.len() >= CAPACITY {
                total += count(s.erased(), &children[..len], depth - 1);
                len = 0;
            }
            for square in legal {
                children[len] = board.after_unchecked_with(s, square);
                len += 1;
            }
            if legal.is_empty() {
                let is_over = board.passed().legal_moves_with(s).is_empty();
                children[len] = board.passed();
                len += usize::from(!is_over);
                total += u64::from(is_over);
            }
        }
    }
    total + count(s.erased(), &children[..len], depth - 1)
}
