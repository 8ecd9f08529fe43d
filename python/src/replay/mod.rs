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

/// A game's stored bytes, Black's outcome, the game's number, and its count.
type Source = (Vec<u8>, Option<i8>, i64, Counted);

/// What a pickle says of a game's score and ownership.
#[derive(FromPyObject, IntoPyObject)]
enum Counted {
    /// Whether they are those of the last board: in Go, as version 1 counted it.
    Flag(bool),
    /// Those of a Go game. An estimate of dead stones may change, and stored targets must not.
    Packed(Vec<u8>),
}

/// A finished game, kept so that the sample of any move is quick to make.
trait Replay: Sized + Send + Sync {
    type Format: Format<Sample: Default + Send> + Send + Sync;

    /// From Python's game and Black's outcome. Without `counted`, the game's own result counts.
    fn read(game: &Object<'_>, outcome: Option<i8>, counted: Option<Counted>) -> PyResult<Self>;

    /// Sets the extra `game`.
    fn set_id(&mut self, id: i64);

    /// What it was read from.
    fn source(&self) -> PyResult<Source>;

    fn size(&self) -> Size;

    fn moves(&self) -> usize;

    /// The memory that it owns outside itself.
    fn heap_bytes(&self) -> usize;

    fn format(size: Size, channels: Channels, encoder: Encoder) -> Self::Format;

    /// Makes `sample` that of move `number`, from 0.
    fn set(
        &self,
        format: &Self::Format,
        sample: &mut SampleOf<Self>,
        number: usize,
        symmetry: Symmetry,
    );
}

/// Whether Black's `lead` gives this outcome. If not, something else than the board decided the game.
fn explains(lead: f32, outcome: Option<i8>) -> bool {
    outcome == Some(i8::from(lead > 0.0) - i8::from(lead < 0.0))
}
