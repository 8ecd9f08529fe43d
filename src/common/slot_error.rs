//! The error of both games' batches. It is the one shared type that names the games, because its
//! public variants hold a Go size and an Othello error.

use super::error::error_messages;
use crate::{go, othello};

/// Why a game of a batch was not read or set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotError {
    /// The batch has no game with this index.
    Index {
        /// The index.
        index: usize,
        /// The number of games.
        games: usize,
    },
    /// The Go board has another size than the batch's.
    Size {
        /// The board's size.
        board: go::Size,
        /// The batch's size.
        batch: go::Size,
    },
    /// The game is over, so it cannot be played on.
    GameOver,
    /// A move of the Othello game is illegal.
    Move(othello::MoveError),
}

impl SlotError {
    pub(crate) const fn check_index(index: usize, games: usize) -> Result<usize, Self> {
        if index < games { Ok(index) } else { Err(Self::Index { index, games }) }
    }
}

error_messages! { SlotError:
    Self::Index { index, games } => "there is no game {index} in a batch of {games}";
    Self::Size { board, batch } => "a {board} board does not belong in a batch of {batch}";
    Self::GameOver => "the game is over";
    Self::Move(error) => "the game has an illegal move: {error}";
}
