//! Game information and training samples from Othello records.

use std::iter::Enumerate;
use std::vec;

use fastrand::Rng;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::othello::Position;
use rowbits::records::othello::{Margin, Outcome, Record, Variant};
use rowbits::{Color, Symmetry};

use super::format::{Facts, Format, Sample};
use crate::arguments::value_error;
use crate::reader::Either;
use crate::samples::{Extras, Picker, Reservoir, Source, Writer};

pub fn blacks_outcome(record: &Record) -> Option<i8> {
    Some(record.outcome()?.winner().map_or(0, |winner| [1, -1][winner as usize]))
}

/// Black's lead, if discs decided the game.
fn score(record: &Record) -> Option<i32> {
    match record.outcome()? {
        Outcome::Win(winner, Margin::Discs(lead)) => Some([1, -1][winner as usize] * lead as i32),
        Outcome::Draw if record.end().is_over() || record.result().is_some() => Some(0),
        _ => None,
    }
}

pub fn information<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let (info, winner) = (PyDict::new(py), record.outcome().and_then(Outcome::winner));
    info.set_item("move_count", record.moves().len())?;
    info.set_item("winner", winner.map(|color| color as u8))?;
    info.set_item("score", score(record))?;
    info.set_item("is_over", record.end().is_over())?;
    let name = |variant| if variant == Variant::Anti { "anti" } else { "komi" };
    info.set_item("variant", record.variant().map(name))?;
    Ok(info)
}

pub struct Samples {
    format: Format,
    game: Option<(Enumerate<vec::IntoIter<Position>>, Facts)>,
    waiting: Reservoir<Sample>,
}

impl Samples {
    pub const fn new(format: Format) -> Self {
        Self { format, game: None, waiting: Reservoir::new() }
    }
}

impl Source for Samples {
    fn begin(&mut self, record: &Either, id: i64, _: Extras, _: &mut Vec<String>) -> PyResult<()> {
        let Either::Othello(record) = record else {
            return Err(PyTypeError::new_err("not an Othello record"));
        };
        if record.variant() == Some(Variant::Anti) {
            return Err(value_error("it is anti-Othello, where fewer discs win"));
        }
        let (positions, moves): (Vec<_>, _) =
            record.pairs().map(|(position, mv)| (position, (position.to_move(), mv))).unzip();
        let (end, score) = (record.end(), score(record).map(|lead| lead as f32));
        let owned =
            (end.is_over() && score.is_some()).then(|| Color::ALL.map(|color| end.discs(color)));
        let facts = Facts { id, moves, outcome: blacks_outcome(record), score, komi: 0.0, owned };
        self.game = Some((positions.into_iter().enumerate(), facts));
        Ok(())
    }

    fn advance(&mut self, pick: &mut Picker<'_>, _notes: &mut Vec<String>) -> bool {
        let Some((positions, facts)) = &mut self.game else { return false };
        let Some((number, position)) = positions.next() else { return false };
        *self.waiting.push() = Sample::new(&position, number, facts, pick(&Symmetry::ALL));
        true
    }

    fn waiting(&self) -> usize {
        self.waiting.len()
    }

    fn reserve(&mut self, count: usize) -> PyResult<()> {
        self.waiting.reserve(count)
    }

    fn write<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
        random: Option<&mut Rng>,
        writer: &mut Writer,
    ) -> PyResult<Bound<'py, PyDict>> {
        writer.write(py, &self.format, &self.waiting.draw(count, random)?)
    }
}
