//! One training sample of Othello, and its arrays.

use pyo3::prelude::*;
use rowbits::othello::{Board, Layout, Move, Position, SquareSet};
use rowbits::{Channels, Symmetry};

use crate::arguments::value_error;
use crate::arrays::{Planes, with_elements};
use crate::memory::collected;
use crate::samples::{self, Arrays, Target};

pub type Facts = samples::Facts<Move, SquareSet>;

/// All of it is turned already.
pub struct Sample {
    board: Board,
    target: Target,
    owned: Option<[SquareSet; 2]>,
}

impl Default for Sample {
    fn default() -> Self {
        Self { board: Board::START, target: Target::default(), owned: None }
    }
}

impl Sample {
    /// That of move `number`, from 0, which is played in `position`.
    pub fn new(position: &Position, number: usize, facts: &Facts, symmetry: Symmetry) -> Self {
        let action =
            |mv: Move| mv.square().map_or(mv.index(), |at| at.transformed(symmetry).index());
        let (target, owned) = facts.at(number, symmetry, action);
        let owned = owned.map(|owned| owned.map(|discs| discs.transformed(symmetry)));
        Self { board: position.board().transformed(symmetry), target, owned }
    }
}

pub struct Format(pub Channels);

impl samples::Format for Format {
    type Sample = Sample;

    fn shape(&self) -> [usize; 3] {
        [3, 8, 8]
    }

    fn channels(&self) -> Channels {
        self.0
    }

    fn features(&self) -> usize {
        0
    }

    fn target(sample: &Sample) -> &Target {
        &sample.target
    }

    fn write(&self, samples: &[&Sample], arrays: Arrays<'_, '_>) -> PyResult<()> {
        let Arrays { py, planes, is_packed, legal, .. } = arrays;
        let (layout, boards) =
            (Layout::new(self.0), collected(samples.iter().map(|one| one.board))?);
        match planes {
            Planes::U8(bytes) if is_packed => layout.write_bits(&boards, bytes.slice()?),
            _ => with_elements!(planes, |out| py.detach(|| layout.write(&boards, out))),
        }
        .map_err(value_error)?;
        for (&board, out) in boards.iter().zip(legal.chunks_mut(65)) {
            layout.write_legal(Symmetry::Identity, board, out).map_err(value_error)?;
        }
        Ok(())
    }

    fn write_ownership(&self, sample: &Sample, out: &mut [i8]) -> bool {
        for (discs, sign) in sample.owned.into_iter().flatten().zip([1, -1]) {
            discs.iter().for_each(|square| out[square.index()] = sign);
        }
        sample.owned.is_some()
    }
}
