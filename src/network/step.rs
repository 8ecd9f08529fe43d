//! How one step of a batch turns out, or why it is refused.

use core::fmt;

use crate::{Color, LengthError};

/// How one game's step has turned out. The default is that the game goes on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) score: f32,
    pub(crate) reward: i8,
    pub(crate) terminated: bool,
    pub(crate) truncated: bool,
}

impl Outcome {
    /// The outcome of a game that `mover` has brought to an end with this lead for Black.
    pub(crate) fn of_end(score: f32, mover: Color, truncated: bool) -> Self {
        let blacks = i8::from(score > 0.0) - i8::from(score < 0.0);
        let reward = if mover == Color::Black { blacks } else { -blacks };
        Self { score, reward, terminated: !truncated, truncated }
    }
}

pub(crate) fn check_length<E>(
    buffer: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), StepError<E>> {
    LengthError::check(expected, found).map_err(|error| StepError::Length { buffer, error })
}

/// An action of any integer type as one number. What does not fit is no action anyway.
#[inline(always)]
pub(crate) fn widened(action: impl TryInto<i64>) -> i64 {
    action.try_into().unwrap_or(i64::MAX)
}

/// Why a batch was not stepped. No game has changed, and nothing was written. `E` is Go's or
/// Othello's `MoveError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepError<E> {
    /// A slice has the wrong length.
    Length {
        /// `actions`, or the name of a method of [`Outputs`](crate::Outputs).
        buffer: &'static str,
        /// The two lengths.
        error: LengthError,
    },
    /// An action is illegal. A number that is neither a point nor the pass is off the board.
    Move {
        /// The place in the batch of the first game with such an action.
        game: usize,
        /// The action.
        action: i64,
        /// The reason.
        error: E,
    },
}

impl<E: fmt::Display> fmt::Display for StepError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { buffer, error } => write!(f, "{buffer}: {error}"),
            Self::Move { game, action, error } => {
                write!(f, "game {game}, action {action}: {error}")
            }
        }
    }
}

impl<E: core::error::Error> core::error::Error for StepError<E> {}
