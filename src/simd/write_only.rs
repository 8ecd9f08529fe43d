//! A caller's buffer.

use core::mem::{MaybeUninit, take};

/// A buffer that may be uninitialised, as a C caller's is. It is never read, and only values are
/// written to it, so one that was initialised stays so.
#[derive(Debug, Default)]
pub(crate) struct WriteOnly<'a, T>(pub(super) &'a mut [MaybeUninit<T>]);

impl<'a, T: Copy> From<&'a mut [T]> for WriteOnly<'a, T> {
    #[inline(always)]
    fn from(buffer: &'a mut [T]) -> Self {
        // SAFETY: the layouts are the same, and nothing here writes an uninitialised value.
        Self(unsafe { core::slice::from_raw_parts_mut(buffer.as_mut_ptr().cast(), buffer.len()) })
    }
}

impl<'a, T: Copy> WriteOnly<'a, T> {
    #[cfg(feature = "capi")]
    pub(crate) const fn uninitialized(buffer: &'a mut [MaybeUninit<T>]) -> Self {
        Self(buffer)
    }

    #[inline(always)]
    pub(crate) const fn len(&self) -> usize {
        self.0.len()
    }

    /// Splits off the first `len` elements.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        let (front, rest) = take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        Self(front)
    }

    /// The same buffer, for a while.
    #[cfg(feature = "search")]
    pub(crate) const fn reborrow(&mut self) -> WriteOnly<'_, T> {
        WriteOnly(self.0)
    }

    /// Writes the first elements, and leaves them behind.
    #[inline(always)]
    pub(crate) fn push(&mut self, values: &[T]) {
        let out = self.take(values.len()).0;
        // SAFETY: the lengths are equal, and `out` is borrowed mutably, so they do not overlap.
        unsafe { values.as_ptr().copy_to_nonoverlapping(out.as_mut_ptr().cast(), values.len()) }
    }
}
