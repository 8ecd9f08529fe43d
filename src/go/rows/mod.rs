//! Smith's board: one word a row, three 21-bit planes a word, four rows a vector.

mod board;
mod packing;
mod planes;

pub use board::RowBoard;
pub use packing::Packing;
pub use planes::{Plane, RowPlanes};
