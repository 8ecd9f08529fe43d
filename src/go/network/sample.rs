//! What goes into a network: point sets, and the encoders that make them from positions.

use super::PlaneError;
use crate::Symmetry;
use crate::common::names::names;
use crate::go::coords::bit_layout::unrolled;
use crate::go::{PointSet, Position, Size};

/// The built-in ways to show a game to a network, as a value for a batch of games to take.
///
/// ```
/// use rowbits::go::Encoder;
///
/// let encoder: Encoder = "katago".parse()?;
/// assert_eq!((encoder.planes(), encoder.features()), (22, 19));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoder {
    /// The planes of [`Sample::alphago_zero`].
    AlphaGoZero,
    /// The planes of [`Sample::leela_zero`].
    LeelaZero,
    /// The planes and features of the [`KataGo`](crate::go::KataGo) encoder.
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

    /// The order of AlphaGo Zero's and Leela Zero's planes, for samples and batches alike.
    #[inline(always)]
    pub(crate) const fn zero_plane(self, index: usize) -> ZeroPlane {
        if let Some(color) = index.checked_sub(2 * AGES) {
            return ZeroPlane::Turn { color };
        }
        match self {
            Self::AlphaGoZero => ZeroPlane::Stones { age: index / 2, side: index % 2 },
            _ => ZeroPlane::Stones { age: index % AGES, side: index / AGES },
        }
    }
}

/// The number of positions that AlphaGo Zero and Leela Zero show.
pub(crate) const AGES: usize = 8;

/// What one plane of AlphaGo Zero or Leela Zero shows.
pub(crate) enum ZeroPlane {
    /// The stones of `age` moves ago. Side 0 is the player to move now, and 1 the opponent.
    Stones { age: usize, side: usize },
    /// The whole board if the colour with this number is to move, and otherwise nothing.
    Turn { color: usize },
}

/// One input to a network: a point set for each plane, the board they lie on, and the symmetry to
/// view them under. `S` is an array, a slice or a vector of sets.
///
/// ```
/// use rowbits::go::{Position, Sample, Size};
///
/// let mut history = [Position::new(Size::S9); 2];
/// history[1].play(Size::S9.parse_point("E5")?)?;
/// let sample = Sample::alphago_zero(&history)?;
/// // White is to move, so Black's stone is in the opponent's plane.
/// assert_eq!((sample.sets()[0].len(), sample.sets()[1].len()), (0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        Self::with_history(positions, Encoder::AlphaGoZero)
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
        Self::with_history(positions, Encoder::LeelaZero)
    }
}

impl<const PLANES: usize> Sample<[PointSet; PLANES]> {
    #[inline(always)]
    fn with_history(positions: &[Position], encoder: Encoder) -> Result<Self, PlaneError> {
        let current = positions.last().ok_or(PlaneError::NoPosition)?;
        let (size, mover) = (current.size(), current.to_move() as usize);
        let recent = &positions[positions.len().saturating_sub(AGES)..];
        if recent.iter().any(|position| position.size() != size) {
            return Err(PlaneError::MixedSizes);
        }
        let mut boards = [&[PointSet::EMPTY; 2]; AGES];
        for (age, board) in boards.iter_mut().enumerate() {
            *board = recent.iter().rev().nth(age).map_or(*board, |position| &position.board.stones);
        }
        let mut sets = [PointSet::EMPTY; PLANES];
        unrolled!(index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17] {
            if let Some(set) = sets.get_mut(index) {
                *set = match encoder.zero_plane(index) {
                    ZeroPlane::Stones { age, side } => boards[age][mover ^ side],
                    ZeroPlane::Turn { color } if color == mover => size.points(),
                    ZeroPlane::Turn { .. } => PointSet::EMPTY,
                };
            }
        });
        Ok(Self::new(size, sets))
    }
}
