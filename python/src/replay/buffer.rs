//! What `go.ReplayBuffer` and `othello.ReplayBuffer` call.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Counted;
use super::go::GoReplay;
use super::othello::OthelloReplay;
use super::store::{AnyStore, Form, Request, Store, Stored};
use super::targets::Targets;
use crate::arguments::{Object, parse, value_error, within};
use crate::arrays::copied;
use crate::samples::Extras;

#[pyclass(module = "rowbits._native", frozen)]
pub struct ReplayBuffer(Box<dyn AnyStore>);

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(capacity: i64, is_go: bool) -> PyResult<Self> {
        let capacity = within("capacity", capacity, 1..=isize::MAX as usize)?;
        Ok(Self(match is_go {
            true => Box::new(Store::<GoReplay>::new(capacity)),
            false => Box::new(Store::<OthelloReplay>::new(capacity)),
        }))
    }

    fn samples(&self, py: Python<'_>) -> usize {
        self.0.samples(py)
    }

    fn games(&self, py: Python<'_>) -> usize {
        self.0.games(py)
    }

    fn nbytes(&self, py: Python<'_>) -> usize {
        self.0.bytes(py)
    }

    /// The arrays are `float32`.
    fn add(
        &self,
        game: &Object<'_>,
        outcome: Option<i8>,
        policy: &Object<'_>,
        values: &Object<'_>,
        counted: Option<Counted>,
    ) -> PyResult<()> {
        let (policy, values) = (copied(policy)?, copied(values)?);
        let targets = |actions| Targets::new(&policy, &values, actions);
        self.0.add(game, checked(outcome)?, None, counted, &targets)
    }

    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Vec<Stored<'py>>> {
        self.0.stored(py)
    }

    /// Adds one item of what `stored` gave.
    fn restore(
        &self,
        game: &Object<'_>,
        outcome: Option<i8>,
        id: i64,
        rows: &[u8],
        counted: Counted,
    ) -> PyResult<()> {
        let targets = |actions| Targets::unpack(rows, actions);
        self.0.add(game, checked(outcome)?, Some(id), Some(counted), &targets)
    }

    #[expect(clippy::too_many_arguments, reason = "they are those of the Python class")]
    fn sample<'py>(
        &self,
        batch_size: i64,
        encoder: &str,
        dtype: &Object<'py>,
        channels: &str,
        symmetries: bool,
        seed: u64,
        extras: &Object<'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let count = within("batch_size", batch_size, 1..=i32::MAX as usize)?;
        let (encoder, channels) = (parse("encoder", encoder)?, parse("channels", channels)?);
        let form = Form { encoder, channels, extras: Extras::read(extras)? };
        self.0.sample(&Request { count, form, dtype, symmetries, seed })
    }
}

fn checked(outcome: Option<i8>) -> PyResult<Option<i8>> {
    match outcome {
        None | Some(-1..=1) => Ok(outcome),
        Some(other) => Err(value_error(format!("outcome must be 1, -1, 0 or None, not {other}"))),
    }
}
