//! Othello's classes and records.

mod game;
mod labels;
mod moves;
mod patterns;
mod record;
mod solve;
mod version_1;

pub use game::Game;
pub use labels::othello_solve;
pub use patterns::Patterns;
pub use record::information;
