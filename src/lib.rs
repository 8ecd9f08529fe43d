//! SIMD board kernels for [Go](go) and [Othello](othello) engines.
//!
//! ```
//! use rowbits::go::{Playouts, Position, Size};
//!
//! let mut position = Position::new(Size::S19);
//! position.play(Size::S19.parse_point("Q16")?)?;
//! assert_eq!(position.legal_moves().len(), 360);
//! println!("{}", Playouts::new(1).one(&position).board());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Back ends
//!
//! Every kernel runs on `scalar`, `portable`, `avx2`, `avx512` and `neon`, with the same results,
//! and needs no compiler flags. It has two forms:
//!
//! - `legal_moves()` [detects](AnyBackend::detect) the back end at each call.
//! - `legal_moves_with(b)` runs on [`Backend`] `b`. Pass an [`AnyBackend`] to force one, or write a
//!   [`Task`] to choose once and have the kernels inline into your search.
//!
//! # Features
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | none | All kernels, for `no_std` and without allocation. The back end follows the build's target features |
//! | `alloc` | Go's game history, weighted playouts and KataGo's input; Othello's game history and pattern features; batches of games |
//! | `std` (default) | `alloc`, and detection of AVX2 and AVX-512 at run time |
//! | `records` | Reading and writing SGF and diagrams; Othello transcripts, OBF, PGN, GGF and WTHOR |
//! | `parallel` | `std`, and Othello's solver on several threads |
//! | `search` | `parallel`; PUCT and Gumbel tree search for a network, and self-play |
//! | `train` | `records` and `search`; shuffled samples from records, and a replay buffer |
//! | `serde` | `Serialize` and `Deserialize` for the value types, in the stable forms of `docs/stored-forms.md` |
//! | `force-backend` | `AnyBackend::force`, which overrides detection in the whole process. Each call that would detect then reads that choice, even in a native build |
//! | `capi` | `force-backend`, `search`, and the C interface of `include/rowbits.h` |
//! | `cli` | The `rowbits` command |

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "capi")]
mod capi;
mod common;
pub mod go;
mod network;
pub mod othello;
#[cfg(feature = "records")]
pub mod records;
#[cfg(feature = "search")]
pub mod search;
mod simd;
#[cfg(feature = "train")]
pub mod train;

pub use common::color::{Color, ParseColorError};
pub use common::length::LengthError;
pub use common::names::ParseNameError;
pub use common::runs;
#[cfg(feature = "alloc")]
pub use common::slot_error::SlotError;
pub use common::symmetry::Symmetry;
pub use network::planes::{Channels, Element};
pub use network::priors::{Logit, PriorError};
#[cfg(feature = "alloc")]
pub use network::{outputs::Outputs, step::StepError};
pub use simd::{AnyBackend, Backend, BackendError, Bf16, F16, I8, Task};
