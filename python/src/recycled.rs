//! Memory for large results. A new array's page faults and zeros cost more than filling it.

use numpy::PyArrayDescr;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::arguments::Object;

const KEPT: usize = 4;

/// Makes arrays of one type and shape. The last few are kept, and one is used again once Python
/// holds neither it nor any view of it.
pub struct Recycled {
    dtype: Py<PyArrayDescr>,
    shape: Vec<usize>,
    /// Each with the reference count that it has while nobody else holds it.
    kept: Vec<(Py<PyAny>, isize)>,
}

impl Recycled {
    pub fn new(dtype: Bound<'_, PyArrayDescr>, shape: Vec<usize>) -> Self {
        Self { dtype: dtype.unbind(), shape, kept: Vec::new() }
    }

    pub fn dtype<'py>(&self, py: Python<'py>) -> &Bound<'py, PyArrayDescr> {
        self.dtype.bind(py)
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Changes the first dimension.
    pub fn set_leading(&mut self, count: usize) {
        if self.shape[0] != count {
            self.shape[0] = count;
            self.kept.clear();
        }
    }

    /// An array that nobody else can see, with any contents.
    pub fn unused<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        // Callers get views, so what they do to a shape or a flag does not come back.
        self.unused_memory(py)?.call_method0(intern!(py, "view"))
    }

    fn unused_memory<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        for (array, alone) in &self.kept {
            if references(array.bind(py))? == *alone {
                return Ok(array.bind(py).clone());
            }
        }
        let array = self.allocate(py)?;
        if self.kept.len() == KEPT {
            self.kept.remove(0);
        }
        let alone = references(&array)?;
        self.kept.push((array.clone().unbind(), alone));
        Ok(array)
    }

    /// Through NumPy's own call, which raises `MemoryError` where the numpy crate would panic.
    pub fn allocate<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        ZEROS.import(py, "numpy", "zeros")?.call1((PyTuple::new(py, &self.shape)?, &self.dtype))
    }
}

fn references(object: &Object<'_>) -> PyResult<isize> {
    static COUNT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    COUNT.import(object.py(), "sys", "getrefcount")?.call1((object,))?.extract()
}
