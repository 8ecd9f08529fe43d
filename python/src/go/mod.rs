//! Go's classes, records and samples.

mod game;
mod points;
mod record;
mod rules;
mod samples;

pub use game::Game;
pub use points::{action, read_size, shape};
pub use record::{RecordRules, information, replay};
pub use rules::{Rules, read_rules};
pub use samples::Samples;
