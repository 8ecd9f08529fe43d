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

mod board;
mod coords;
mod diagram;
mod kernel;
mod mailbox;
mod network;
mod playout;
mod position;
mod set;

pub use board::{BatchError, Board, Child, Children, MoveError, SetupError};
pub use coords::{Direction, Move, ParseSquareError, Square};
pub use diagram::DiagramError;
pub use mailbox::Mailbox;
pub use network::Layout;
pub use playout::{Playout, Playouts};
pub use position::Position;
pub use set::{SquareSet, Squares};
