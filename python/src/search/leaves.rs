//! The arrays in which leaves are handed to the network.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use numpy::Element;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PySlice;
use rowbits::Outputs;
use rowbits::search::SearchError;

use super::search_error;
use crate::arguments::Object;
use crate::arrays::{PlaneArrays, Writable, observation, with_elements};
use crate::batch::Batch;
use crate::recycled::Recycled;

/// How long a call works before it lets Python look for Ctrl-C.
const TURN: Duration = Duration::from_millis(30);

/// Tells a search when to pause.
pub struct Clock {
    start: Instant,
    end: OnceLock<Instant>,
}

impl Clock {
    /// A call first writes again the leaves that an earlier one has left. Its turn starts after that, and is at
    /// least as long, so that the largest batch still gets on.
    pub fn is_up(&self) -> bool {
        let now = Instant::now();
        now > *self.end.get_or_init(|| now + TURN.max(now - self.start))
    }
}

pub struct Leaves {
    planes: PlaneArrays,
    features: Option<Recycled>,
    most_rows: usize,
}

impl Leaves {
    /// Observations like those of `env`, of up to `most_rows` rows.
    pub fn new(py: Python<'_>, env: &Batch, most_rows: usize) -> Self {
        let features = || Recycled::new(f32::get_dtype(py), vec![most_rows, env.features]);
        let planes = env.arrays.with_leading(py, most_rows);
        Self { planes, features: (env.features > 0).then(features), most_rows }
    }

    /// Calls `write` without the GIL, and returns as many rows as it says, or without `planes` only their
    /// number. With no row the result is `None`, and after a pause it is `Ellipsis`.
    pub fn write<'py>(
        &mut self,
        py: Python<'py>,
        planes: bool,
        write: impl FnOnce(Outputs<'_>, &Clock) -> Result<usize, SearchError> + Send,
    ) -> PyResult<Object<'py>> {
        let clock = Clock { start: Instant::now(), end: OnceLock::new() };
        if !planes {
            let rows = py.detach(|| write(Outputs::new(), &clock));
            return handed_over(py, rows, |rows| rows.into_bound_py_any(py));
        }
        let (array, mut planes) = self.planes.unused(py)?;
        let features = self.features.as_mut().map(|memory| Writable::<f32>::unused(py, memory));
        let mut features = features.transpose()?;
        let mut outputs = with_elements!(&mut planes, |out| Outputs::new().planes(out));
        if let Some(features) = &mut features {
            outputs = outputs.features(features.slice()?);
        }
        handed_over(py, py.detach(|| write(outputs, &clock)), |rows| {
            let cut = |array: Object<'py>| match rows == self.most_rows {
                true => Ok(array),
                false => array.get_item(PySlice::new(py, 0, rows as isize, 1)),
            };
            let features = features.map(|features| cut(features.object())).transpose()?;
            observation(cut(array)?, features)
        })
    }
}

fn handed_over<'py>(
    py: Python<'py>,
    rows: Result<usize, SearchError>,
    leaves: impl FnOnce(usize) -> PyResult<Object<'py>>,
) -> PyResult<Object<'py>> {
    match rows {
        Ok(0) => Ok(py.None().into_bound(py)),
        Ok(rows) => leaves(rows),
        Err(SearchError::Stopped) => Ok(py.Ellipsis().into_bound(py)),
        Err(error) => Err(search_error(error)),
    }
}
