//! What network engines use: rule sets, encoders, planes and batches of games.

#[cfg(feature = "alloc")]
#[path = "../support/allocator.rs"]
mod allocator;
mod rules;
#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "alloc")]
mod cache_keys;
mod elements;
#[cfg(feature = "alloc")]
mod games;
#[cfg(feature = "alloc")]
mod katago;
#[cfg(feature = "records")]
mod katago_outputs;
mod priors;
#[cfg(feature = "alloc")]
mod reuse;

#[cfg(feature = "alloc")]
mod allocations;
#[cfg(feature = "alloc")]
mod go_batches;
#[cfg(feature = "alloc")]
mod othello_batches;
