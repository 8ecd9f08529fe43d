//! An engine's own recursive search, compiled for the detected back end without `unsafe` or compiler flags.
//! A [`Task`] picks the back end once, and each function that takes `b` wraps its body in `b.run`.
//!
//! `cargo run --release --example othello_task`

use rowbits::othello::{Board, Square};
use rowbits::{AnyBackend, Backend, Task};

const DEPTH: u32 = 7;
/// A disc at the end outweighs any lead in mobility.
const DISC: i32 = 100;
const WIDEST: i32 = 64 * DISC;

/// A helper needs no `b.run` of its own if it is always inlined into a function that has one.
#[inline(always)]
fn estimate<B: Backend>(b: B, board: Board) -> i32 {
    board.mobility_with(b) as i32 - board.passed().mobility_with(b) as i32
}

fn alpha_beta<B: Backend>(b: B, board: Board, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    b.run(
        #[inline(always)]
        move || {
            let legal = board.legal_moves_with(b);
            if legal.is_empty() && board.is_over_with(b) {
                return DISC * board.final_score();
            } else if legal.is_empty() {
                return -alpha_beta(b, board.passed(), depth, -beta, -alpha);
            } else if depth == 0 {
                return estimate(b, board);
            }
            for square in legal {
                let child = board.after_unchecked_with(b, square);
                alpha = alpha.max(-alpha_beta(b, child, depth - 1, -beta, -alpha));
                if alpha >= beta {
                    break;
                }
            }
            alpha
        },
    )
}

struct BestMove(Board);

impl Task for BestMove {
    type Output = Option<Square>;

    fn run<B: Backend>(self, b: B) -> Option<Square> {
        let children = self.0.children_with(b);
        let best =
            children.min_by_key(|child| alpha_beta(b, child.board(), DEPTH - 1, -WIDEST, WIDEST));
        best.map(|child| child.square())
    }
}

fn main() {
    let (backend, mut board) = (AnyBackend::detect(), Board::START);
    while !board.is_over() {
        let Some(square) = backend.dispatch(BestMove(board)) else {
            board.pass();
            continue;
        };
        print!("{square}");
        board.play_unchecked(square);
    }
    println!();
}
