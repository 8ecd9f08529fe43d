//! Smith's board: one word a row, three 21-bit planes a word, four rows a vector.

mod board;
mod packing;
mod planes;
mod vectors;

pub use board::RowBoard;
pub use packing::Packing;
pub use planes::{Plane, RowPlanes};

/// Rows are dealt to this many vectors in turn, so a vertical step is the next register.
const VECTORS: usize = 6;

/// The word that holds row `y`.
#[inline(always)]
const fn slot(y: usize) -> usize {
    y % VECTORS * 4 + y / VECTORS
}
