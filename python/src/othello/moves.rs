//! Moves as Python gives them.

use pyo3::prelude::*;
use rowbits::othello::Move;

use crate::arguments::{self, Object, parse};

pub fn read_move(value: &Object<'_>) -> PyResult<Move> {
    arguments::read_move(value, Move::from_index, |name| parse("move", name))
}
