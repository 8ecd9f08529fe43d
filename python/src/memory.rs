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

/// Call it before a game of Go is copied or replayed, which the crate does with allocations that
/// abort. It asks for more than those will take, and gives it back.
pub fn check_room_for_game(moves: usize) -> PyResult<()> {
    // A position and what is kept beside it, in lists that grow by doubling.
    const MOVE_BYTES: usize = 4 * size_of::<rowbits::go::Position>();
    // The allocator takes more from the system than it is asked for.
    const SPARE_BYTES: usize = 256 << 10;
    let room = with_room::<u8>(moves.saturating_mul(MOVE_BYTES).saturating_add(SPARE_BYTES))?;
    // The compiler may remove an allocation that nothing uses.
    drop(std::hint::black_box(room));
    Ok(())
}

/// The number of elements from `start` to the next aligned address.
pub fn gap_to_alignment<T>(start: *const T) -> usize {
    start.addr().wrapping_neg() % ALIGNMENT / size_of::<T>()
}
