//! Allocations whose size the caller chooses. Rust's own would abort the interpreter on failure.

use std::collections::TryReserveError;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// JAX uses an array in place only if it starts at a multiple of this many bytes.
pub const ALIGNMENT: usize = 64;

pub fn memory_error(_: TryReserveError) -> PyErr {
    PyMemoryError::new_err("there is not enough memory")
}

pub fn with_room<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(memory_error)?;
    Ok(items)
}

pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut all = with_room(items.len())?;
    all.extend(items);
    Ok(all)
}

pub fn filled<T: Clone>(item: T, count: usize) -> PyResult<Vec<T>> {
    collected(std::iter::repeat_n(item, count))
}

/// The number of elements from `start` to the next aligned address.
pub fn gap_to_alignment<T>(start: *const T) -> usize {
    start.addr().wrapping_neg() % ALIGNMENT / size_of::<T>()
}
