//! Othello's classes, records and samples.

mod format;
mod game;
mod patterns;
mod samples;

pub use format::Format;
pub use game::Game;
pub use patterns::Patterns;
pub use samples::{Samples, information};
