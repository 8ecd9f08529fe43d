//! Allocations whose size a caller chooses, and which may therefore fail.

use alloc::{collections::TryReserveError, vec::Vec};

/// `Vec::with_capacity`, or an error.
pub(crate) fn with_room<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `vec![item; len]`, or an error.
pub(crate) fn filled<T: Copy>(item: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = with_room(len)?;
    items.resize(len, item);
    Ok(items)
}
