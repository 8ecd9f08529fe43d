//! Go for C.

mod game;
mod planes;
mod playouts;
mod position;
mod queries;
mod sets;
mod types;
