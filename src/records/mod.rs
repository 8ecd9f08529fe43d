//! Reading and writing game files. `docs/formats.md` lists what is accepted, and the limits.
//!
//! Each game has a `Reader`, which is an iterator of records. It reads one game at a time, and
//! goes on after a game that has an error.

pub mod go;
mod input;
pub mod othello;

use alloc::{format, string::String, string::ToString};
use core::fmt;

/// Why a game could not be read or replayed. It prints the place and the cause, and quotes the
/// file's text with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: String,
    is_fatal: bool,
}

impl Error {
    fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string(), is_fatal: false }
    }

    fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line).filter(|&line| line > 0),
            cause: cause.to_string(),
            is_fatal: false,
        }
    }

    /// Whether the rest of the input was not read, because reading failed or met a size limit.
    #[must_use]
    pub const fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    /// The line of the fault, from 1, if it has one.
    #[must_use]
    pub const fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for Error {}

/// A piece of a user's file, fit for a message.
fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 24;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
    format!("{start:?}{}", if text.len() > SHOWN { "..." } else { "" })
}
