//! Why a search refuses a call.

use alloc::collections::TryReserveError;

use crate::common::error::error_messages;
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
    /// One of self-play's starts is over, or has another size.
    Start {
        /// Its place among them.
        index: usize,
        /// The reason.
        error: SlotError,
    },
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
    /// A value is NaN, or more than 1.5 in size.
    Value {
        /// The first row with a bad answer.
        row: usize,
    },
    /// A score is NaN, or more than a million in size.
    Score {
        /// The first row with a bad answer.
        row: usize,
    },
    /// The answers have no scores, though there is a score weight or the trees hold scores.
    MissingScores,
    /// The answers have scores, but the trees were grown without.
    UnexpectedScores,
    /// No leaf waits in this row.
    NoSuchRow {
        /// The row.
        row: usize,
    },
    /// The action is not legal in that game.
    Action {
        /// Its place in the batch.
        game: usize,
        /// The action.
        action: usize,
    },
    /// The caller has stopped the search. What it has done is kept, and the next call goes on from there.
    Stopped,
    /// There are answers, but no leaves have been handed out since the last ones or the last step.
    NoLeaves,
    /// The network has not answered for this game's position yet.
    NotSearched {
        /// Its place in the batch.
        game: usize,
    },
}

impl SearchError {
    /// The error for the first option, if any, that is not in its range.
    pub(crate) fn check_options<const N: usize>(
        checks: [(&'static str, bool, &'static str); N],
    ) -> Result<(), Self> {
        let first = checks.into_iter().find(|&(_, holds, _)| !holds);
        first.map_or(Ok(()), |(name, _, expected)| Err(Self::Option { name, expected }))
    }

    pub(crate) fn check_length(
        buffer: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        LengthError::check(expected, found).map_err(|error| Self::Length { buffer, error })
    }
}

/// The range of an option that is a weight, as a test and in words. Products of several stay finite.
pub(super) fn is_weight(number: f64) -> bool {
    (0.0..=1e6).contains(&number)
}
pub(super) const WEIGHT: &str = "a number from 0 to a million";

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
    Self::Start { index, error } => "starts[{index}]: {error}";
    Self::Length { buffer, error } => "{buffer}: {error}";
    Self::Logits { row, error } => "row {row}: {error}";
    Self::Value { row } => "row {row}: the value is not a number from -1 to 1";
    Self::Score { row } => "row {row}: the score is not a lead in points";
    Self::MissingScores => "the answers need scores, since there is a score_weight or earlier answers had them";
    Self::UnexpectedScores => "earlier answers had no scores: clear the search before giving any";
    Self::NoSuchRow { row } => "no leaf waits in row {row}";
    Self::Action { game, action } => "game {game}: action {action} is not legal";
    Self::Stopped => "the search was stopped";
    Self::NoLeaves => "no leaves are waiting for answers";
    Self::NotSearched { game } => "game {game} has no answer for its position yet";
}
