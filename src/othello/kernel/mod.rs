//! Boards in vector registers: one board across the lanes, one board in each lane, or one in each byte.

pub(super) mod lanes;
#[cfg(has_neon)]
mod mirrored;
pub(super) mod rays;
pub(super) mod round;
pub(super) mod sliced;
