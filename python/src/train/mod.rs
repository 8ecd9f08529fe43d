//! The crate's sampler, episodes and replay buffer, for either game.

mod buffer;
mod episode;
mod sampler;
mod writer;

pub use buffer::ReplayBuffer;
pub use episode::{Parts, WholeGame, pack_episode, unpack_episode};
pub use sampler::Sampler;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rowbits::train::TrainError;

use crate::arguments::value_error;

fn train_error(error: TrainError) -> PyErr {
    match error {
        TrainError::Memory => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}
