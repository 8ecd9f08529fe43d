//! Reading and writing game files. `docs/formats.md` lists what is accepted, and the limits.
//!
//! Each game has a `Reader`, which is an iterator of records. It reads one game at a time, and
//! goes on after a game that has an error. Each has a `files` too, which finds records in folders.

mod archives;
mod error;
mod files;
pub mod go;
mod input;
pub mod othello;

pub use archives::{PACKING_BYTES, packing};
pub use error::Error;
pub use files::Files;
