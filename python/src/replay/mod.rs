//! The replay buffer, which keeps games and training targets, and makes planes only for a sample.

mod buffer;
mod go;
mod othello;
mod store;
mod targets;

pub use buffer::ReplayBuffer;

use pyo3::prelude::*;
use rowbits::go::{Encoder, Size};
use rowbits::{Channels, Symmetry};

use crate::arguments::Object;
use crate::samples::Format;

type SampleOf<G> = <<G as Replay>::Format as Format>::Sample;

/// A finished game, kept so that the sample of any move is quick to make.
trait Replay: Sized + Send + Sync {
    type Format: Format<Sample: Default + Send> + Send;

    /// From Python's game, Black's outcome and the extra `game`.
    fn read(game: &Object<'_>, outcome: Option<i8>, id: i64) -> PyResult<Self>;

    /// What it was read from.
    fn source<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Option<i8>, i64)>;

    fn size(&self) -> Size;

    fn moves(&self) -> usize;

    /// The memory that it owns outside itself.
    fn heap_bytes(&self) -> usize;

    fn format(size: Size, channels: Channels, encoder: Encoder) -> Self::Format;

    /// Makes `sample` that of move `number`, from 0.
    fn set(
        &self,
        format: &mut Self::Format,
        sample: &mut SampleOf<Self>,
        number: usize,
        symmetry: Symmetry,
    );
}

/// Whether Black's `lead` gives this outcome. If not, something else than the board decided the game.
fn explains(lead: f32, outcome: Option<i8>) -> bool {
    outcome == Some(i8::from(lead > 0.0) - i8::from(lead < 0.0))
}
