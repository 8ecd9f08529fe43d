//! Othello: a 16-byte [`Board`] for search, a [`Position`] that knows the colours, [`Playouts`],
//! a [`Layout`] for network inputs, and Peter Norvig's 10x10 [`Mailbox`]. The feature `alloc` adds
//! a [`Game`] with history, [`Patterns`] for evaluation, an exact [`Solver`], and a [`Batch`] of games for self-play.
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

// Some of the linked types need `alloc`.
#![cfg_attr(not(feature = "alloc"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "alloc")]
pub(crate) mod batch;
mod board;
mod coords;
mod diagram;
#[cfg(feature = "alloc")]
pub(crate) mod game;
mod kernel;
mod mailbox;
pub(crate) mod network;
#[cfg(feature = "alloc")]
mod patterns;
mod playout;
mod position;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "serde")]
mod serde_forms;
mod set;
#[cfg(feature = "alloc")]
mod solve;

#[cfg(feature = "alloc")]
pub use batch::{Batch, BatchPart};
pub use board::{BatchError, Board, Child, Children, MoveError, SetupError};
pub use coords::{Compass, Move, ParseSquareError, Square};
pub use diagram::ParseBoardError;
#[cfg(feature = "alloc")]
pub use game::{Game, Margin, Outcome, UnpackGameError};
pub use mailbox::Mailbox;
pub use network::Layout;
#[cfg(feature = "alloc")]
pub use patterns::{Images, Indices, PatternError, Patterns, Side, Weights};
pub use playout::{Playout, Playouts};
pub use position::Position;
#[cfg(feature = "search")]
pub use search::{Search, SelfPlay};
pub use set::{SquareSet, Squares};
#[cfg(feature = "alloc")]
pub use solve::{Bounds, Solution, SolveError, SolveLimits, Solver, Window};
