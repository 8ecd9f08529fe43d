//! Tree search guided by a network, for a batch of Go or Othello games.
//!
//! The network is the caller's. [`Search`] writes the inputs of leaves into the caller's buffers, and takes
//! back a row of logits and a value for each. [`SelfPlay`] also plays the moves, and collects the games.
//! [`Puct`] and [`Gumbel`] define the two policies.
//!
//! ```
//! use rowbits::go::{Batch, Encoder, Position, Rules, Search, Size};
//! use rowbits::{Channels, Outputs, search::Options};
//!
//! let start = Position::new(Size::S9);
//! let mut batch = Batch::try_new(8, start, Rules::CHINESE, Encoder::AlphaGoZero, Channels::First)?;
//! let mut search = Search::new(&batch, Options::new(100))?;
//! let mut planes = vec![0u8; search.most_rows() * 17 * 81];
//! while let rows @ 1.. = search.leaves(&mut batch, Outputs::new().planes(&mut planes))? {
//!     let (logits, values) = (vec![0.0; rows * 82], vec![0.0; rows]); // Your network goes here.
//!     search.update(&logits, &values)?;
//! }
//! let root = search.root(&batch, 0)?;
//! assert_eq!(root.simulations(), 100);
//! println!("{}", root.table(5));
//! search.step(&mut batch, &[root.action(); 8], Outputs::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch_search;
mod chance;
mod episode;
mod error;
pub(crate) mod form;
pub(crate) mod game;
mod game_search;
mod gumbel;
pub(crate) mod inputs;
mod numbers;
mod options;
mod plan;
mod puct;
mod requests;
mod root;
mod rounds;
mod row;
mod self_play;
mod threads;
pub(crate) mod tree;
mod values;

pub use batch_search::Search;
pub use episode::{Episode, EpisodeError};
pub use error::SearchError;
pub use form::GameResult;
pub use game::{Games, WholeGame};
pub use gumbel::Gumbel;
pub use options::{Options, Policy};
pub use puct::Puct;
pub use root::{Candidate, Root};
pub use self_play::{Resignations, SelfPlay};
pub use threads::Threads;
