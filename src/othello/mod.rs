//! Othello: a 16-byte [`Board`] for search, a [`Position`] that knows the colours, [`Playouts`],
//! and Peter Norvig's 10x10 [`Mailbox`].
//!
//! ```
//! use rowbits::othello::{Position, Square};
//!
//! let mut position = Position::START;
//! let flipped = position.play("f5".parse::<Square>()?)?;
//! assert_eq!(flipped.len(), 1);
//! assert_eq!(position.board().mobility(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod board;
mod evaluation;
mod lanes;
mod mailbox;
mod perft;
mod planes;
mod playout;
mod position;
mod rays;
mod square;
mod square_set;

pub use batch::{BatchError, Child, Children};
pub use board::{Board, MoveError, SetupError};
pub use mailbox::Mailbox;
pub use planes::Layout;
pub use playout::{Playout, Playouts};
pub use position::Position;
pub use square::{Move, ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
