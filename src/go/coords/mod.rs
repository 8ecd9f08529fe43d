//! Points, moves and board sizes.

pub(crate) mod bit_layout;
pub(crate) mod cell;
mod point;
mod setup_error;
mod size;

pub use point::{Direction, Move, Point};
pub use setup_error::SetupError;
pub use size::{ParsePointError, Size, SizeError};
