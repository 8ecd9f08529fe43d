mod batches;
mod boards;
mod mailbox;
mod patterns;
mod solver;
#[path = "../support/mod.rs"]
mod support;

use proptest::prelude::*;
use rowbits::othello::{Board, Move};

/// Any arrangement, of any density and balance, reachable or not.
fn arbitrary_board(random: &mut fastrand::Rng) -> Board {
    let mut word = || match random.u8(..5) {
        0 => random.u64(..) & random.u64(..),
        1 => random.u64(..),
        extra => (0..=extra).fold(0, |word, _| word | random.u64(..)),
    };
    let (occupied, opponent) = (word(), word());
    Board::new(occupied & !opponent, occupied & opponent).unwrap()
}

fn reachable_board(turns: usize, random: &mut fastrand::Rng) -> Board {
    (0..turns).fold(Board::START, |board, _| board.after_unchecked(any_move(board, random)))
}

fn any_move(board: Board, random: &mut fastrand::Rng) -> Move {
    board.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play)
}

fn any_board() -> impl Strategy<Value = Board> {
    any::<u64>().prop_map(|seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        if random.bool() {
            arbitrary_board(random)
        } else {
            reachable_board(random.usize(..66), random)
        }
    })
}
