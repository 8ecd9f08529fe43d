//! Training data: shuffled samples from records, and a replay buffer for self-play's episodes.
//!
//! A [`Sampler`] and a [`ReplayBuffer`] both give [`Samples`], which write a network's inputs into the
//! caller's buffers and list what it should learn. `docs/training.md` is the guide.
//!
//! ```
//! use rowbits::Outputs;
//! use rowbits::go::{Encoder, Game, Size};
//! use rowbits::records::go::Reader;
//! use rowbits::train::{Options, Sampler};
//!
//! let file = "(;SZ[9]RE[B+R];B[ee];W[cc];B[gg])";
//! let options = Options::<Game>::new(256).with_encoder(Encoder::KataGo).with_symmetries(true);
//! let mut sampler = Sampler::new(options, 1)?.with_size(Size::S9);
//! for (number, record) in (0..).zip(Reader::new(file.as_bytes())) {
//!     sampler.add(&record?, number)?;
//!     while let Some(samples) = sampler.next_batch()? {
//!         // Full batches come here.
//!     }
//! }
//! while let Some(samples) = sampler.drain()? {
//!     let (mut planes, mut legal) = (vec![0.0; samples.len() * 22 * 81], vec![false; samples.len() * 82]);
//!     samples.write(Outputs::new().planes(&mut planes).legal(&mut legal))?;
//!     let wins = samples.targets().iter().filter(|target| target.outcome == Some(1));
//!     assert_eq!(wins.count(), 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buffer;
mod entry;
mod error;
mod facts;
mod game;
mod go;
mod options;
mod othello;
mod packed;
mod policies;
mod reservoir;
mod sampler;
mod samples;

pub use buffer::ReplayBuffer;
pub use error::TrainError;
pub use facts::Target;
pub use game::Game;
pub use options::Options;
pub use sampler::Sampler;
pub use samples::Samples;
