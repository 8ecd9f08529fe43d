//! Othello for C.

mod batch;
mod board;
mod boards;
mod direct;
mod patterns;
mod planes;
mod types;
