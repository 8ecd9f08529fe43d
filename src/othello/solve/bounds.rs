//! A question about a board's value, and its answer.

use super::{Solution, SolveError};
use crate::othello::Move;

/// The values that [`Solver::bounds`](super::Solver::bounds) tells apart. A narrower window is faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// Both are even, and `-64 <= alpha <= beta <= 64`. If they are equal, every value answers the question.
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    /// Asks for the exact value.
    pub const ALL: Self = Self { alpha: -64, beta: 64 };

    /// Asks for a win, a draw or a loss.
    pub const OUTCOME: Self = Self::rounded(-1, 1);

    /// Asks for the exact value if that lies strictly between `alpha` and `beta`. Otherwise it is enough to know
    /// that it is `alpha` at most, or `beta` at least.
    ///
    /// # Errors
    ///
    /// Unless `alpha` is below `beta`.
    pub const fn new(alpha: i32, beta: i32) -> Result<Self, SolveError> {
        if alpha < beta { Ok(Self::rounded(alpha, beta)) } else { Err(SolveError::EmptyWindow) }
    }

    /// Asks only whether the value is above `value`. If it is, so is [`Bounds::least`].
    #[must_use]
    pub const fn above(value: i32) -> Self {
        Self::rounded(value, value.saturating_add(1))
    }

    /// Every value is even, and from -64 to 64.
    const fn rounded(alpha: i32, beta: i32) -> Self {
        const fn clamped(value: i32) -> i32 {
            if value.unsigned_abs() > 64 { 64 * value.signum() } else { value }
        }

        Self { alpha: clamped(alpha) & !1, beta: (clamped(beta) + 1) & !1 }
    }

    /// The same question, for the other player.
    pub(super) const fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a search has proved: the board's value, for the player to move, is from `least` to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Bounds {
    pub(super) least: i32,
    pub(super) most: i32,
    pub(super) best: Option<Move>,
    pub(super) limit: Option<SolveError>,
}

impl Bounds {
    /// The value is this or more. It is -64 if nothing better is proved.
    #[must_use]
    pub const fn least(&self) -> i32 {
        self.least
    }

    /// The value is this or less.
    #[must_use]
    pub const fn most(&self) -> i32 {
        self.most
    }

    /// The value, if the bounds have met.
    #[must_use]
    pub const fn value(&self) -> Option<i32> {
        if self.least == self.most { Some(self.least) } else { None }
    }

    /// A move that reaches [`least`](Self::least). While that is -64, it is the move that a short look ahead likes
    /// best. It is the pass if that is forced, and none only if the game is over.
    #[must_use]
    pub const fn best(&self) -> Option<Move> {
        self.best
    }

    /// The limit that ended the search before it had answered the window's question, if one did.
    #[must_use]
    pub const fn limit(&self) -> Option<SolveError> {
        self.limit
    }

    /// `least` and its move, unless a limit came first.
    pub(super) fn solution(self) -> Result<Solution, SolveError> {
        self.limit.map_or(Ok(Solution { value: self.least, best: self.best }), Err)
    }
}
