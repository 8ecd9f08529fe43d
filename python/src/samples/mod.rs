//! Training samples, in what both games share.
//!
//! A game's [`Format`] makes one sample from a position and the game's [`Facts`], and a [`Writer`]
//! makes Python's batch from any samples. Only the [`Sampler`] knows of records and shuffling.

mod facts;
mod reservoir;
mod sampler;
mod writer;

pub use facts::{Facts, Target};
pub use reservoir::Reservoir;
pub use sampler::{Picker, Sampler, Source};
pub use writer::{Arrays, Extras, Format, Writer};
