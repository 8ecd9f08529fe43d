//! An allocator that counts what each thread asks for, and can refuse it.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES_HELD: Cell<usize> = const { Cell::new(0) };
    /// The number of the allocation that fails.
    static REFUSED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it hands every call on to the system's allocator, or reports a failure.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if ALLOCATIONS.get() == REFUSED.get() {
            return std::ptr::null_mut();
        }
        BYTES_HELD.set(BYTES_HELD.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get().wrapping_sub(layout.size()));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    work();
    ALLOCATIONS.get() - before
}

/// Refuses one allocation, counting the next as 1. With 0 it refuses none.
pub fn refuse(number: usize) {
    REFUSED.set(ALLOCATIONS.get() + number);
}

/// The bytes on the heap that the result of `make` holds.
pub fn bytes_held<T>(make: impl FnOnce() -> T) -> usize {
    let before = BYTES_HELD.get();
    let _kept = make();
    BYTES_HELD.get().wrapping_sub(before)
}
