//! Calls some kernels on one board and nothing else, so that CI can read the instructions they became.

use std::hint::black_box;

use rowbits::go::{Position, Size};

fn main() {
    let mut position = black_box(Position::new(Size::S19));
    let point = black_box(position.legal_moves().first().unwrap());
    black_box(&position.play(point));
    let board = position.board();
    black_box((&board.chain(point), &board.reach(), &board.liberty_classes()));
    black_box(&position.moves_by_liberties(position.to_move()));
}
