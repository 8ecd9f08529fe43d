//! Othello's classes, records and samples.

mod format;
mod game;
mod patterns;
mod samples;
mod solve;
mod text;

pub use format::{Facts, Format, Sample};
pub use game::Game;
pub use patterns::Patterns;
pub use samples::{Samples, information};
pub use solve::othello_solve;
