//! Boards in vector registers: one board across the lanes, or one board in each lane.

pub(super) mod lanes;
pub(super) mod rays;
pub(super) mod round;
