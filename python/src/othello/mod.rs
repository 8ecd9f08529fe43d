//! Othello's classes, records and samples.

mod game;
mod patterns;
mod samples;

pub use game::Game;
pub use patterns::Patterns;
pub use samples::{Samples, information};
