//! Go for C.

mod batch;
mod direct;
mod game;
mod katago;
mod planes;
mod playouts;
mod position;
mod priors;
mod queries;
mod rules;
mod sets;
mod tracked;
mod types;
mod weighted;
