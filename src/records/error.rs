//! What is wrong with a record, and where.

use alloc::{format, string::String, string::ToString};
use core::fmt;

use crate::common::error::error_messages;

/// Why a game, or a part of it, could not be read or replayed. It prints the place and the cause,
/// and quotes the file's text with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: String,
    is_fatal: bool,
}

error_messages! { Error:
    Self { line: Some(line), ref cause, .. } => "line {line}: {cause}";
    Self { line: None, ref cause, .. } => "{cause}";
}

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string(), is_fatal: false }
    }

    /// Line 0 stands for none.
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line).filter(|&line| line > 0), ..self }
    }

    pub(super) fn fatal(self) -> Self {
        Self { is_fatal: true, ..self }
    }

    /// Whether the rest of the input was not read, because reading failed or met a size limit, or
    /// because it is compressed.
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

/// A piece of a user's file, fit for a message.
pub(super) fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 24;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
    format!("{start:?}{}", if text.len() > SHOWN { "..." } else { "" })
}
