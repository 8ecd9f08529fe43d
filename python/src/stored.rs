//! Pickling. Stored pickles name `_restore` on the public class, so both names stay for good.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::arguments::{Object, value_error};

/// The first byte of the forms that this package defines.
pub const VERSION: u8 = 1;

pub type Reduced<'py> = (Object<'py>, (Bound<'py, PyBytes>,));

pub fn reduce<'py, T: PyTypeInfo>(py: Python<'py>, bytes: &[u8]) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<T>().getattr("_restore")?, (PyBytes::new(py, bytes),)))
}

/// A record's result goes beside the bytes, if the game has one.
pub fn reduce_game<'py, T: PyTypeInfo>(
    py: Python<'py>,
    bytes: &[u8],
    result: Option<&str>,
) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
    let (restore, (data,)) = reduce::<T>(py, bytes)?;
    let result = result.map(|text| PyString::new(py, text).into_any());
    let arguments: Vec<_> = [data.into_any()].into_iter().chain(result).collect();
    Ok((restore, PyTuple::new(py, arguments)?))
}

/// What follows the version.
pub fn body(bytes: &[u8]) -> PyResult<&[u8]> {
    match bytes {
        [VERSION, body @ ..] => Ok(body),
        [version, ..] => Err(value_error(format!("stored data has unknown version {version}"))),
        [] => Err(value_error("stored data is empty")),
    }
}
