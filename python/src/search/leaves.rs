//! The arrays in which leaves are handed to the network.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PySlice;
use rowbits::Outputs;
use rowbits::search::SearchError;

use super::search_error;
use crate::arguments::Object;
use crate::arrays::{PlaneArrays, Writable, observation, with_elements};
use crate::batch::Batch;
use crate::recycled::Recycled;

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

    /// Calls `write` without the GIL, and returns as many rows as it says, unless that is none.
    pub fn write<'py>(
        &mut self,
        py: Python<'py>,
        write: impl FnOnce(Outputs<'_>) -> Result<usize, SearchError> + Send,
    ) -> PyResult<Option<Object<'py>>> {
        let (array, mut planes) = self.planes.unused(py)?;
        let features = self.features.as_mut().map(|memory| Writable::<f32>::unused(py, memory));
        let mut features = features.transpose()?;
        let mut outputs = with_elements!(&mut planes, |out| Outputs::new().planes(out));
        if let Some(features) = &mut features {
            outputs = outputs.features(features.slice()?);
        }
        let rows = py.detach(|| write(outputs)).map_err(search_error)?;
        if rows == 0 {
            return Ok(None);
        }
        let cut = |array: Object<'py>| match rows == self.most_rows {
            true => Ok(array),
            false => array.get_item(PySlice::new(py, 0, rows as isize, 1)),
        };
        let features = features.map(|features| cut(features.object())).transpose()?;
        observation(cut(array)?, features).map(Some)
    }
}
