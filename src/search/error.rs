//! Why a search refuses a call.

use alloc::collections::TryReserveError;

use crate::error::error_messages;
use crate::{LengthError, PriorError, SlotError};

/// Why a search refused a call. It can go on as if the call had not been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchError {
    /// An option is out of its range.
    Option {
        /// The option.
        name: &'static str,
        /// Its range.
        expected: &'static str,
    },
    /// The system refused memory, or a thread.
    Memory,
    /// The batch has another number of games, board size or encoder than the search was made for.
    OtherBatch,
    /// There is no game with this index.
    Game(SlotError),
    /// A slice has the wrong length.
    Length {
        /// Its name.
        buffer: &'static str,
        /// The two lengths.
        error: LengthError,
    },
    /// A row of logits gives no priors.
    Logits {
        /// The first row with a bad answer.
        row: usize,
        /// The reason.
        error: PriorError,
    },
    /// A value is NaN, or beyond the range of `f32`.
    Value {
        /// The first row with a bad answer.
        row: usize,
    },
    /// There are answers, but no leaves have been handed out since the last ones or the last step.
    NoLeaves,
    /// The network has not answered for this game's position yet.
    NotSearched {
        /// Its place in the batch.
        game: usize,
    },
}

impl SearchError {
    pub(crate) fn check_length(
        buffer: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        LengthError::check(expected, found).map_err(|error| Self::Length { buffer, error })
    }
}

impl From<TryReserveError> for SearchError {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

error_messages! { SearchError:
    Self::Option { name, expected } => "{name} must be {expected}";
    Self::Memory => "there is not enough memory for the search";
    Self::OtherBatch => "the search was made for a batch of another shape";
    Self::Game(error) => "{error}";
    Self::Length { buffer, error } => "{buffer}: {error}";
    Self::Logits { row, error } => "row {row}: {error}";
    Self::Value { row } => "row {row}: the value is not finite";
    Self::NoLeaves => "no leaves are waiting for answers";
    Self::NotSearched { game } => "game {game} has no answer for its position yet";
}
