//! Sets in vector registers, floods and captures. No other layer knows how a set splits into vectors.

mod bits;
mod capture;
mod channels;
mod eyes;
mod flood;
mod geometry;
mod grid;
mod liberties;
#[cfg(has_neon)]
mod plane_pairs;
mod planes;
mod rows;
mod steps;
mod turns;

pub(crate) use bits::{Bits, Grid, GridOf};
pub(crate) use capture::{Effect, effect, is_ko};
pub(crate) use channels::push_planes;
pub(crate) use eyes::eyes;
pub(crate) use flood::Patch;
pub use geometry::Components;
pub(crate) use grid::{FloodGrid, on_grid};
pub(crate) use liberties::{beside_at_least, in_atari, with_two};
pub(crate) use planes::{View, plane};
pub(crate) use rows::{ROW_WORDS, Rows, slot};
#[cfg(feature = "search")]
pub(crate) use turns::turn_9x9;
pub(crate) use turns::write_mask;
#[cfg(feature = "alloc")]
pub(crate) use {channels::push_planes_last, planes::PLANE_WORDS};
