//! Othello records: transcripts, OBF boards, PGN, GGF and WTHOR bases, through one [`Reader`].
//!
//! ```
//! use rowbits::records::othello::{Reader, Record};
//!
//! let record = Reader::new("1. F5 D6 2. C3".as_bytes()).next().unwrap()?;
//! assert_eq!(record.to_string(), "f5d6c3");
//! let obf = Record::from_position(record.end(), &[])?.to_string();
//! assert_eq!(obf.parse::<Record>()?.end(), record.end());
//! # Ok::<(), rowbits::records::Error>(())
//! ```

mod fen;
mod ggf;
mod ggf_writer;
mod obf;
mod pgn;
mod reader;
mod record;
mod transcript;
mod wthor;

pub use crate::othello::{Margin, Outcome};
pub use reader::{Reader, files};
pub use record::{Record, Variant};
