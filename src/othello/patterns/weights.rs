//! From indices to values.

use alloc::boxed::Box;
use core::fmt;

use super::{Indices, Patterns, Side};
use crate::othello::{Square, SquareSet};
use crate::simd::{Lookups, on_backend};
use crate::{AnyBackend, Backend, LengthError};

/// An evaluation's weights, checked once against its [`Patterns`]. An engine may have one for each stage of
/// the game. With the indices of other patterns a value means nothing, but no table is overrun.
///
/// ```
/// use rowbits::othello::{Board, Patterns, Side, Weights};
///
/// let patterns = Patterns::standard();
/// let numbers: Vec<i16> = (0..patterns.weight_count()).map(|place| place as i16 % 100).collect();
/// let weights = Weights::new(&patterns, numbers)?;
/// let board = Board::START;
/// let both = [board, board.passed()].map(|view| patterns.indices(view));
/// for square in board.legal_moves() {
///     // For the player who moves next, whose indices come second.
///     let flips = board.flips(square);
///     let value = patterns.child_value(&both[1], Side::Opponent, square, flips, &weights);
///     assert_eq!(value, weights.value(&patterns.after_both(&both, square, flips)[0]));
/// }
/// # Ok::<(), rowbits::LengthError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    lookups: Box<Lookups>,
    values: Box<[i16]>,
}

impl Weights {
    /// Takes the tables' weights, laid out as [`Patterns::offsets`] says.
    ///
    /// # Errors
    ///
    /// If there are not [`weight_count`](Patterns::weight_count) of them.
    pub fn new(patterns: &Patterns, weights: impl Into<Box<[i16]>>) -> Result<Self, LengthError> {
        let values = weights.into();
        LengthError::check(patterns.weight_count(), values.len())?;
        Ok(Self { lookups: patterns.lookups.clone(), values })
    }

    /// The sum of each list's weight.
    #[inline]
    #[must_use]
    pub fn value(&self, indices: &Indices) -> i32 {
        self.value_with(AnyBackend::detect(), indices)
    }

    /// [`value`](Self::value) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn value_with<B: Backend>(&self, b: B, indices: &Indices) -> i32 {
        on_backend!(b: B, |s| self.lookups.sum(s, &indices.0, &self.values))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("len", &self.values.len()).finish_non_exhaustive()
    }
}

impl Patterns {
    /// The sum of each list's weight. An index from other patterns reads its table's last weight at
    /// most. [`Weights`] need no check in each call.
    ///
    /// # Errors
    ///
    /// If there are not [`weight_count`](Self::weight_count) weights.
    #[inline]
    pub fn evaluate(&self, indices: &Indices, weights: &[i16]) -> Result<i32, LengthError> {
        self.evaluate_with(AnyBackend::detect(), indices, weights)
    }

    /// [`evaluate`](Self::evaluate) on back end `b`.
    #[inline(always)]
    pub fn evaluate_with<B: Backend>(
        &self,
        b: B,
        indices: &Indices,
        weights: &[i16],
    ) -> Result<i32, LengthError> {
        LengthError::check(self.weight_count(), weights.len())?;
        Ok(on_backend!(b: B, |s, indices, weights| self.lookups.sum(s, &indices.0, weights)))
    }

    /// The [value](Weights::value) of the indices that [`after`](Self::after) would give, from the same side as
    /// `parent`.
    #[inline]
    #[must_use]
    pub fn child_value(
        &self,
        parent: &Indices,
        mover: Side,
        square: Square,
        flips: SquareSet,
        weights: &Weights,
    ) -> i32 {
        self.child_value_with(AnyBackend::detect(), parent, mover, square, flips, weights)
    }

    /// [`child_value`](Self::child_value) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn child_value_with<B: Backend>(
        &self,
        b: B,
        parent: &Indices,
        mover: Side,
        square: Square,
        flips: SquareSet,
        weights: &Weights,
    ) -> i32 {
        on_backend!(b: B, |s, parent, mover, square, flips| {
            let [child] = self.updated(s, [(parent, mover)], square, flips);
            weights.lookups.sum(s, &child.0, &weights.values)
        })
    }
}
