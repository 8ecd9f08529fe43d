//! Go for C.

mod batch;
mod game;
mod katago;
mod planes;
mod playouts;
mod position;
mod queries;
mod rules;
mod sets;
mod types;
