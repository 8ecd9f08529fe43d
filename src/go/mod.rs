//! Go, on boards from 1x1 to 21x21.
//!
//! | Type | What it adds |
//! | --- | --- |
//! | [`PointSet`] | Set operators, shifts and floods |
//! | [`Board`] | Stones: chains, liberties, reach, area, eyes and patterns |
//! | [`Position`] | Rules, hashes, scores, pass-alive and ladders |
//! | `Game`, `Branch` | History: undo and superko (feature `alloc`) |
//! | [`Playouts`] | Light playouts, singly and in batches |
//! | [`Layout`], [`Sample`] | Network inputs |
//! | [`RowBoard`], [`RowPlanes`] | Warren D. Smith's layout, one word a row |

mod bits;
mod board;
mod capture;
mod convert;
pub(crate) mod diagram;
mod flood;
#[cfg(feature = "alloc")]
mod game;
mod geometry;
mod ladder;
mod layout;
mod legal;
mod liberties;
mod neighborhood;
mod packed;
mod pass_alive;
mod planes;
mod play;
mod playout;
mod point;
mod point_set;
mod position;
mod queries;
mod rows;
mod score;
mod size;
mod zobrist;

pub use board::{Board, SetupError};
pub use diagram::DiagramError;
#[cfg(feature = "alloc")]
pub use game::{Branch, Game, KoRule};
pub use geometry::Components;
pub use ladder::Ladders;
pub use liberties::LibertyClasses;
pub use packed::{Packed, UnpackError};
pub use pass_alive::PassAlive;
pub use planes::{Layout, PlaneError, Sample};
pub use play::MoveError;
pub use playout::{Playout, Playouts};
pub use point::{Direction, Move, Point};
pub use point_set::{PointSet, Points};
pub use position::Position;
pub use queries::{Chain, Reach};
pub use rows::{Packing, Plane, RowBoard, RowPlanes};
pub use score::{Compensation, ScoreError};
pub use size::{ParsePointError, Size, SizeError};
