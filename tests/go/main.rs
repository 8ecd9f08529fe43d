mod dead;
mod hashing;
mod planes;
mod playouts;
mod point_sets;
mod queries;
mod row_words;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod tactics;
mod territory;
mod text;
mod tracked;
mod weighted;
