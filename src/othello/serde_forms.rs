//! Othello's value types through `serde`.

use core::convert::Infallible;

use crate::common::serde_forms::{stored_as, stored_as_text};
use crate::{Color, othello};

stored_as_text!(othello::Square, othello::Move);

stored_as! {
    othello::SquareSet => u64, |set| set.bits(), |bits| Ok::<_, Infallible>(bits.into());
    othello::Board => (u64, u64),
        |board| (board.own().bits(), board.opponent().bits()),
        |(own, opponent)| othello::Board::new(own, opponent);
    othello::Game => alloc::vec::Vec<u8>, othello::Game::pack, |bytes| othello::Game::unpack(&bytes);
    othello::Position => (othello::Board, Color),
        |position| (position.board(), position.to_move()),
        |(board, to_move)| Ok::<_, Infallible>(othello::Position::from_board(board, to_move));
}
