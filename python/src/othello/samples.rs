//! Game information and training samples from Othello records.

use std::vec;

use fastrand::Rng;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::othello::{Board, Layout, Move, Position};
use rowbits::records::othello::{Record, Variant};
use rowbits::{Channels, Color, Symmetry};

use crate::arguments::value_error;
use crate::arrays::with_elements;
use crate::memory::collected;
use crate::reader::Either;
use crate::reservoir::Reservoir;
use crate::sampler::{Arrays, Picker, Source, Target};

/// Black's lead: on the board if the game was played out, or else as the file states it.
fn score(record: &Record) -> Option<i32> {
    let stated = record.result().map(|[black, white]| black as i32 - white as i32);
    let lead = record.end().is_over().then(|| record.end().final_score()).or(stated);
    lead.filter(|_| record.variant().is_none())
}

pub fn information<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let (info, score) = (PyDict::new(py), score(record));
    info.set_item("move_count", record.moves().len())?;
    info.set_item("winner", score.filter(|&lead| lead != 0).map(|lead| u8::from(lead < 0)))?;
    info.set_item("score", score)?;
    info.set_item("is_over", record.end().is_over())?;
    let name = |variant| if variant == Variant::Anti { "anti" } else { "komi" };
    info.set_item("variant", record.variant().map(name))?;
    Ok(info)
}

struct Waiting(Board, Target);

impl Default for Waiting {
    fn default() -> Self {
        Self(Board::START, Target::default())
    }
}

pub struct Samples {
    layout: Layout,
    pairs: vec::IntoIter<(Position, Move)>,
    blacks_outcome: Option<i8>,
    waiting: Reservoir<Waiting>,
}

impl Samples {
    pub fn new(channels: Channels) -> Self {
        let (layout, waiting) = (Layout::new(channels), Reservoir::new());
        Self { layout, pairs: vec::IntoIter::default(), blacks_outcome: None, waiting }
    }
}

impl Source for Samples {
    fn begin(&mut self, record: &Either, _notes: &mut Vec<String>) -> PyResult<()> {
        let Either::Othello(record) = record else {
            return Err(PyTypeError::new_err("not an Othello record"));
        };
        if record.variant() == Some(Variant::Anti) {
            return Err(value_error("it is anti-Othello, where fewer discs win"));
        }
        self.pairs = record.pairs().collect::<Vec<_>>().into_iter();
        self.blacks_outcome = score(record).map(|lead| lead.signum() as i8);
        Ok(())
    }

    fn advance(&mut self, pick: &mut Picker<'_>, _notes: &mut Vec<String>) -> bool {
        let Some((position, mv)) = self.pairs.next() else { return false };
        let symmetry = pick(&Symmetry::ALL);
        let seen = mv.square().map_or(Move::Pass, |square| square.transformed(symmetry).into());
        let side = if position.to_move() == Color::Black { 1 } else { -1 };
        let outcome = self.blacks_outcome.map(|outcome| side * outcome);
        let target = Target { action: seen.index(), outcome };
        *self.waiting.push() = Waiting(position.board().transformed(symmetry), target);
        true
    }

    fn waiting(&self) -> usize {
        self.waiting.len()
    }

    fn reserve(&mut self, count: usize) -> PyResult<()> {
        self.waiting.reserve(count)
    }

    fn write(&mut self, random: Option<&mut Rng>, arrays: Arrays<'_, '_>) -> PyResult<Vec<Target>> {
        let (drawn, layout) = (self.waiting.draw(arrays.count, random)?, self.layout);
        let boards = collected(drawn.iter().map(|one| one.0))?;
        with_elements!(arrays.planes, |out| arrays.py.detach(|| layout.write(&boards, out)))
            .map_err(value_error)?;
        for (&board, out) in boards.iter().zip(arrays.legal.chunks_mut(65)) {
            layout.write_legal(Symmetry::Identity, board, out).map_err(value_error)?;
        }
        collected(drawn.iter().map(|one| one.1))
    }
}
