//! Go for C.

mod batch;
mod branch;
mod direct;
mod game;
mod katago;
mod lists;
mod logits;
mod planes;
mod playouts;
mod position;
mod priors;
mod queries;
mod rules;
mod scores;
mod search;
mod sets;
mod tracked;
mod types;
mod weighted;
