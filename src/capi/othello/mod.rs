//! Othello for C.

mod batch;
mod board;
mod boards;
mod planes;
mod types;
