//! What an Othello record tells of its game.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rowbits::records::othello::{Outcome, Record, Variant};

pub fn information<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let (info, winner) = (PyDict::new(py), record.outcome().and_then(Outcome::winner));
    info.set_item("move_count", record.moves().len())?;
    info.set_item("winner", winner.map(|color| color as u8))?;
    info.set_item("score", record.lead())?;
    info.set_item("is_over", record.end().is_over())?;
    let name = |variant| if variant == Variant::Anti { "anti" } else { "komi" };
    info.set_item("variant", record.variant().map(name))?;
    Ok(info)
}
