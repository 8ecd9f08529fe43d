//! Colours, symmetries, names, errors, random numbers and word tricks, for both games.

pub(crate) mod bit_tricks;
pub(crate) mod color;
pub(crate) mod error;
pub(crate) mod length;
#[cfg(feature = "alloc")]
pub(crate) mod memory;
pub(crate) mod names;
pub(crate) mod padded;
pub(crate) mod random;
pub mod runs;
#[cfg(feature = "serde")]
pub(crate) mod serde_forms;
#[cfg(feature = "alloc")]
pub(crate) mod slot_error;
pub(crate) mod symmetry;
