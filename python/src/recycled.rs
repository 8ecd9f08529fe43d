//! Memory for large results. A new array's page faults and zeros cost more than filling it.

use numpy::{PyArray1, PyArrayDescr, PyArrayDescrMethods, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::arguments::Object;
use crate::memory::{ALIGNMENT, gap_to_alignment};

const KEPT: usize = 4;

/// Makes aligned arrays of one type and shape. The last few are kept, and one is used again once Python
/// holds neither it nor any view of it.
pub struct Recycled {
    dtype: Py<PyArrayDescr>,
    shape: Vec<usize>,
    kept: Vec<Kept>,
}

struct Kept {
    /// Callers get views of it, and cannot reach it. So what they do to a shape or a flag, even of
    /// their array's `base`, does not come back.
    array: Py<PyAny>,
    /// The owner of the bytes, which NumPy makes the `base` of every view.
    base: Py<PyAny>,
    /// The reference count of `base` while nobody else holds it.
    alone: isize,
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
        for Kept { array, base, alone } in &self.kept {
            if references(base.bind(py))? == *alone {
                return array.bind(py).call_method0(intern!(py, "view"));
            }
        }
        let array = self.allocate(py)?;
        let base = array.getattr(intern!(py, "base"))?;
        if self.kept.len() == KEPT {
            self.kept.remove(0);
        }
        let alone = references(&base)?;
        self.kept.push(Kept { array: array.clone().unbind(), base: base.unbind(), alone });
        array.call_method0(intern!(py, "view"))
    }

    /// Zeros, through NumPy's own calls, which raise `MemoryError` where the numpy crate would panic.
    pub fn allocate<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        static ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let length = self.shape.iter().product::<usize>() * self.dtype(py).itemsize() + ALIGNMENT;
        let bytes = ZEROS.import(py, "numpy", "zeros")?.call1((length, numpy::dtype::<u8>(py)))?;
        let gap = gap_to_alignment(bytes.cast::<PyArray1<u8>>()?.data());
        let arguments = (PyTuple::new(py, &self.shape)?, &self.dtype, bytes, gap);
        ARRAY.import(py, "numpy", "ndarray")?.call1(arguments)
    }
}

fn references(object: &Object<'_>) -> PyResult<isize> {
    static COUNT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    COUNT.import(object.py(), "sys", "getrefcount")?.call1((object,))?.extract()
}
