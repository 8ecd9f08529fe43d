//! What goes into a network: point sets, and the encoders that make them from positions.

use super::PlaneError;
use crate::go::{PointSet, Position, Size};
use crate::names::names;
use crate::{Color, Symmetry};

/// The built-in ways to show a game to a network, as a value for a batch of games to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoder {
    /// The planes of [`Sample::alphago_zero`].
    AlphaGoZero,
    /// The planes of [`Sample::leela_zero`].
    LeelaZero,
    /// The planes and features of the `KataGo` encoder.
    KataGo,
}

names! { Encoder: AlphaGoZero "alphago_zero", LeelaZero "leela_zero", KataGo "katago" }

impl Encoder {
    /// The number of planes.
    #[must_use]
    pub const fn planes(self) -> usize {
        match self {
            Self::AlphaGoZero => 17,
            Self::LeelaZero => 18,
            Self::KataGo => 22,
        }
    }

    /// The number of global features: numbers that belong to no point.
    #[must_use]
    pub const fn features(self) -> usize {
        match self {
            Self::AlphaGoZero | Self::LeelaZero => 0,
            Self::KataGo => 19,
        }
    }
}

/// One input to a network: a point set for each plane, the board they lie on, and the symmetry to
/// view them under. `S` is an array, a slice or a vector of sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sample<S> {
    pub(super) sets: S,
    pub(super) size: Size,
    pub(super) symmetry: Symmetry,
}

impl<S: AsRef<[PointSet]>> Sample<S> {
    /// Any sets as planes. Points off the board are left out.
    pub const fn new(size: Size, sets: S) -> Self {
        Self { sets, size, symmetry: Symmetry::Identity }
    }

    /// The same sets, to be written under `symmetry` in place of any earlier one.
    pub fn under(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The planes, before the symmetry.
    pub fn sets(&self) -> &[PointSet] {
        self.sets.as_ref()
    }

    pub(super) fn borrowed(&self) -> Sample<&[PointSet]> {
        Sample { sets: self.sets(), size: self.size, symmetry: self.symmetry }
    }
}

impl Sample<[PointSet; 17]> {
    /// AlphaGo Zero's 17 planes: the stones of the player to move and of the opponent,
    /// interleaved over 8 positions from the newest back, then ones if Black is to move.
    ///
    /// `positions` ends with the current one, as a game's or a branch's do. Missing history is zeros.
    ///
    /// # Errors
    ///
    /// If there is no position, or the last eight differ in size.
    #[inline]
    pub fn alphago_zero(positions: &[Position]) -> Result<Self, PlaneError> {
        Self::with_history(positions, 2, 1)
    }
}

impl Sample<[PointSet; 18]> {
    /// Leela Zero's 18 planes: 8 of the player to move and 8 of the opponent, each from the newest
    /// position back, then ones if Black is to move and ones if White is. Rows run from the top;
    /// for data that starts at A1, write it [`under`](Self::under) [`Symmetry::MirrorY`].
    ///
    /// `positions` ends with the current one, as a game's or a branch's do. Missing history is zeros.
    ///
    /// # Errors
    ///
    /// If there is no position, or the last eight differ in size.
    #[inline]
    pub fn leela_zero(positions: &[Position]) -> Result<Self, PlaneError> {
        Self::with_history(positions, 1, 8)
    }
}

impl<const PLANES: usize> Sample<[PointSet; PLANES]> {
    /// Own stones go to plane `age * stride`, and the opponent's `offset` further.
    #[inline(always)]
    fn with_history(
        positions: &[Position],
        stride: usize,
        offset: usize,
    ) -> Result<Self, PlaneError> {
        let current = positions.last().ok_or(PlaneError::NoPosition)?;
        let (size, mover) = (current.size(), current.to_move());
        let recent = &positions[positions.len().saturating_sub(8)..];
        if recent.iter().any(|position| position.size() != size) {
            return Err(PlaneError::MixedSizes);
        }
        let mut sets = [PointSet::EMPTY; PLANES];
        for age in 0..8 {
            let position = recent.iter().rev().nth(age);
            let stones = position.map_or(&[PointSet::EMPTY; 2], |position| &position.board.stones);
            sets[age * stride] = stones[mover as usize];
            sets[age * stride + offset] = stones[mover.opponent() as usize];
        }
        for (set, color) in sets[16..].iter_mut().zip(Color::ALL) {
            *set = if color == mover { size.points() } else { PointSet::EMPTY };
        }
        Ok(Self::new(size, sets))
    }
}
