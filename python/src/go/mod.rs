//! Go's classes, records and samples.

mod format;
mod game;
mod points;
mod record;
mod rules;
mod samples;

pub use format::{Facts, Format, Sample};
pub use game::Game;
pub use points::{action, read_size, shape};
pub use record::{RecordRules, information, of_game, replay};
pub use rules::{Rules, read_rules};
pub use samples::Samples;
