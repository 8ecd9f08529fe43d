//! Go's classes, records and samples.

mod format;
mod game;
mod points;
mod record;
mod results;
mod rules;
mod samples;
pub mod version_1;

pub use format::{Facts, Format, Sample};
pub use game::Game;
pub use points::{action, read_size, shape};
pub use record::{information, of_game, options, replay};
pub use rules::{Rules, read_rules};
pub use samples::Samples;
