//! Go's classes and records.

mod game;
mod points;
mod record;
mod results;
mod rules;
pub mod version_1;

pub use game::Game;
pub use points::{action, read_size, shape};
pub use record::{assumed_rules_note, information, options, replay};
pub use rules::{Rules, read_rules};
