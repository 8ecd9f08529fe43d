//! Go records: SGF and diagrams.
//!
//! ```
//! use rowbits::records::go::{Reader, Record, ReplayOptions};
//!
//! let file = "(;SZ[9]KM[6.5]RE[B+R];B[ee];W[];B[cc])";
//! for record in Reader::new(file.as_bytes()) {
//!     let replay = record?.replay(ReplayOptions::new())?;
//!     assert_eq!(replay.game().position().board().area(), 81);
//!     let sgf = Record::from_game(replay.game()).to_string();
//!     assert!(sgf.contains(";B[ee];W[];B[cc]"));
//! }
//! # Ok::<(), rowbits::records::Error>(())
//! ```

mod diagrams;
mod extension;
mod pairs;
mod reader;
mod record;
mod replay;
mod result;
mod rule_names;
mod sgf;

pub use crate::go::{Margin, Outcome};
pub use pairs::{Pair, Pairs};
pub use reader::{Reader, files};
pub use record::Record;
pub use replay::{Replay, ReplayOptions, Warning};
