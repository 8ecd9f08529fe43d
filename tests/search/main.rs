//! The tree search and self-play.

#[path = "../support/allocator.rs"]
mod allocator;
#[path = "../support/mod.rs"]
mod support;

mod driver;
mod games;
mod outcomes;
mod plain;

mod calls;
mod chance;
mod engines;
mod limits;
mod lockstep;
mod proofs;
mod self_play;
mod strength;
mod threads;
#[cfg(feature = "train")]
mod train;
