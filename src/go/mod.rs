//! Go, on boards from 1x1 to 21x21.
//!
//! | Type | What it adds |
//! | --- | --- |
//! | [`PointSet`] | Set operators, shifts and floods |
//! | [`Board`] | Stones: chains, liberties, reach, area, eyes and patterns |
//! | [`Position`] | Moves, hashes, scores, pass-alive and ladders |
//! | [`Rules`] | Ko, suicide, scoring and komi in one value, with presets |
//! | `Game`, `Branch` | History: undo and superko (feature `alloc`) |
//! | [`TrackedBoard`] | Chains kept up to date, for an engine's own search and policy |
//! | [`Playouts`] | Light playouts, one or many at a time |
//! | `Weights`, `Sampler` | Playouts and single moves drawn by 3x3 [`Pattern`] (feature `alloc`) |
//! | [`Layout`], [`Sample`] | Network inputs |
//! | `KataGo` | KataGo's network input (feature `alloc`) |
//! | `Batch` | Many games stepped at once, for self-play (feature `alloc`) |
//! | [`RowBoard`], [`RowPlanes`] | Warren D. Smith's layout, one word a row |

#[cfg(feature = "alloc")]
pub(crate) mod batch;
mod board;
mod coords;
#[cfg(feature = "alloc")]
mod game;
mod kernel;
mod network;
mod playout;
pub(crate) mod position;
mod rows;
mod rules;
mod set;
mod tactics;
mod tracked;

// Each layer's `mod.rs` names what it makes public.
pub use tracked::*;
#[cfg(feature = "alloc")]
pub use {batch::*, game::*};
pub use {board::*, coords::*, kernel::*, network::*, playout::*};
pub use {position::*, rows::*, rules::*, set::*, tactics::*};
