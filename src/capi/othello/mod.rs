//! Othello for C.

mod board;
mod boards;
mod planes;
mod types;
