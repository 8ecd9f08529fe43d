//! Othello for C.

mod batch;
mod board;
mod boards;
mod direct;
mod logits;
mod patterns;
mod planes;
mod search;
mod solve;
mod types;
