//! Go, on boards from 1x1 to 21x21.
//!
//! ```
//! use rowbits::go::{MoveError, Position};
//!
//! let mut position: Position = "
//!     . X O . .
//!     X O . O .
//!     . X O . ."
//!     .parse()?;
//! let size = position.size();
//! let (white_stone, its_liberty) = (size.parse_point("B2")?, size.parse_point("C2")?);
//! assert_eq!(position.board().chain(white_stone).liberties(), its_liberty.into());
//!
//! // Black captures, and White may not take back at once.
//! assert_eq!(position.play(its_liberty)?, white_stone.into());
//! assert_eq!(position.check(white_stone), Err(MoveError::Ko));
//! assert!(!position.legal_moves().contains(white_stone));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Type | What it adds |
//! | --- | --- |
//! | [`Size`], [`Point`], [`Move`] | Coordinates, and names such as `Q16` |
//! | [`PointSet`] | Set operators, shifts and floods |
//! | [`Board`] | Stones: chains, liberties, reach, area, eyes and patterns |
//! | [`Position`] | Moves, hashes, scores, pass-alive and ladders |
//! | [`Rules`] | Ko, suicide, scoring and komi in one value, with presets |
//! | [`Game`], [`Branch`] | History: undo and superko (feature `alloc`) |
//! | [`Count`], [`Outcome`] | Who won a game, and by how much (feature `alloc`) |
//! | [`TrackedBoard`] | Chains kept up to date, for an engine's own search and policy |
//! | [`Playouts`] | Light playouts, one or many at a time |
//! | [`Weights`], [`Sampler`] | Playouts and single moves drawn by 3x3 [`Pattern`] (feature `alloc`) |
//! | [`Layout`], [`Sample`] | Network inputs |
//! | [`KataGo`] | KataGo's network input (feature `alloc`) |
//! | [`Batch`] | Many games stepped at once, for self-play (feature `alloc`) |
//! | [`RowBoard`], [`RowPlanes`] | Warren D. Smith's layout, one word a row |

// Some of the linked types need `alloc`.
#![cfg_attr(not(feature = "alloc"), allow(rustdoc::broken_intra_doc_links))]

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
#[cfg(feature = "search")]
pub(crate) mod search;
#[cfg(feature = "serde")]
mod serde_forms;
mod set;
mod tactics;
mod tracked;

// Each layer's `mod.rs` names what it makes public.
#[cfg(feature = "search")]
pub use search::{Search, SelfPlay, leaf::LeafGames};
pub use tracked::*;
#[cfg(feature = "alloc")]
pub use {batch::*, game::*};
pub use {board::*, coords::*, kernel::*, network::*, playout::*};
pub use {position::*, rows::*, rules::*, set::*, tactics::*};
