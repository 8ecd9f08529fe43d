//! Why training data is refused.

use alloc::collections::TryReserveError;

use crate::common::error::error_messages;
use crate::go::Size;
use crate::search::EpisodeError;
use crate::{LengthError, records};

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrainError {
    /// The system refused memory.
    Memory,
    /// The named number is 0, or too large.
    Count(&'static str),
    /// A slice has the wrong length.
    Length {
        /// Its name.
        buffer: &'static str,
        /// The two lengths.
        error: LengthError,
    },
    /// An episode's fields disagree.
    Episode(EpisodeError),
    /// An episode's board is not that of the buffer's other games.
    OtherBoard {
        /// The episode's.
        board: Size,
        /// The buffer's.
        held: Size,
    },
    /// One episode is more than the buffer holds.
    Capacity {
        /// The episode's trained rows.
        rows: usize,
        /// The buffer's capacity.
        capacity: usize,
    },
    /// A row of an episode's policy has a negative entry, or NaN.
    NegativePolicy {
        /// The row.
        row: usize,
    },
    /// A row of an episode's policy does not sum to 1, within 1/64.
    PolicySum {
        /// The row.
        row: usize,
        /// Its sum.
        sum: f32,
    },
    /// A value of an episode is infinite or NaN.
    Value {
        /// The row.
        row: usize,
    },
    /// The buffer has no sample to draw.
    Empty,
    /// A record cannot be played.
    Record(records::Error),
    /// A record's board is not the network's, and is not [padded](super::Sampler::with_padding) to it.
    BoardSize {
        /// The record's.
        board: Size,
        /// The network's.
        network: Size,
    },
    /// The record is of anti-Othello, whose moves would teach a network to lose.
    AntiOthello,
    /// Samples from records have only the move that was played, and no policy.
    NoPolicy,
    /// The samples were made without [ownership](super::Samples::write_ownership).
    NoOwnership,
}

impl TrainError {
    pub(super) fn check_length(
        buffer: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        LengthError::check(expected, found).map_err(|error| Self::Length { buffer, error })
    }

    pub(super) fn check_count(name: &'static str, count: usize) -> Result<usize, Self> {
        if (1..=i32::MAX as usize).contains(&count) { Ok(count) } else { Err(Self::Count(name)) }
    }
}

impl From<TryReserveError> for TrainError {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

error_messages! { TrainError:
    Self::Memory => "there is not enough memory";
    Self::Count(name) => "{name} must be from 1 to 2147483647";
    Self::Length { buffer, error } => "{buffer}: {error}";
    Self::Episode(error) => "{error}";
    Self::OtherBoard { board, held } => "the board is {board}, and the buffer holds {held}";
    Self::Capacity { rows, capacity } => "the episode has {rows} rows, and capacity is {capacity}";
    Self::NegativePolicy { row } => "row {row}: the policy has a negative entry, or NaN";
    Self::PolicySum { row, sum } => "row {row}: the policy sums to {sum}, not to 1";
    Self::Value { row } => "row {row}: the value is not finite";
    Self::Empty => "the buffer is empty";
    Self::Record(ref error) => "{error}";
    Self::BoardSize { board, network } => "the board is {board}, and size is {network}";
    Self::AntiOthello => "it is anti-Othello, where fewer discs win";
    Self::NoPolicy => "samples from records have an action, and no policy";
    Self::NoOwnership => "ownership needs with_ownership(true) on a sampler, and with_scores(true) for a buffer";
}
