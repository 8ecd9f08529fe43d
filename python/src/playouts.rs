//! Many playouts from one position, in stretches that Ctrl-C can come between.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::within;
use crate::arrays::{Writable, array_of};

const STRETCH: usize = 512;
const MOST: usize = 100_000_000;

/// `run(first, scores, owners)` plays the games from number `first` on, one for each score. For each
/// game it adds 1 to the points that Black owns, and -1 to White's.
pub fn summary<'py>(
    py: Python<'py>,
    count: i64,
    shape: [usize; 2],
    run: impl Fn(u64, &mut [i32], &mut [i32]) + Sync,
) -> PyResult<Bound<'py, PyDict>> {
    let count = within("count", count, 1..=MOST)?;
    let (mut scores, mut owners) = (Writable::zeros(py, &[count])?, vec![0; shape[0] * shape[1]]);
    for (first, scores) in (0..).step_by(STRETCH).zip(scores.slice()?.chunks_mut(STRETCH)) {
        py.check_signals()?;
        py.detach(|| run(first, scores, &mut owners));
    }
    let ownership = owners.iter().map(|&sum| (f64::from(sum) / count as f64) as f32);
    let summary = PyDict::new(py);
    summary.set_item("scores", scores.object())?;
    summary.set_item("ownership", array_of(py, &shape, ownership)?)?;
    Ok(summary)
}
