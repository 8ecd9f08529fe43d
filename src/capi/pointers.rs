//! Checked access through a C caller's pointers.
//!
//! Each function is unsafe for one reason: a pointer that passes its checks must be valid, for the
//! type and length given, for as long as the result is used.

use alloc::boxed::Box;
use core::ffi::{CStr, c_char};
use core::{mem::MaybeUninit, ptr::NonNull, slice};

use super::status::{
    Checked, ROWBITS_ERROR_ALIASED, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH,
    ROWBITS_ERROR_POINTER, Refusal, require,
};
use crate::simd::WriteOnly;

#[inline(always)]
fn checked<T>(pointer: *const T) -> Checked<NonNull<T>> {
    let pointer = NonNull::new(pointer.cast_mut()).filter(|pointer| pointer.is_aligned());
    pointer.ok_or(Refusal(ROWBITS_ERROR_POINTER))
}

/// An empty array may be null.
fn checked_array<T>(pointer: *const T, len: usize) -> Checked<NonNull<T>> {
    require(len <= isize::MAX as usize / size_of::<T>(), ROWBITS_ERROR_LENGTH)?;
    if len == 0 { Ok(NonNull::dangling()) } else { checked(pointer) }
}

/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn shared<'a, T>(pointer: *const T) -> Checked<&'a T> {
    // SAFETY: see the module.
    Ok(unsafe { checked(pointer)?.as_ref() })
}

/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn exclusive<'a, T>(pointer: *mut T) -> Checked<&'a mut T> {
    // SAFETY: see the module.
    Ok(unsafe { checked(pointer)?.as_mut() })
}

/// Drops an object that the library has made. Null is allowed.
///
/// # Safety
///
/// As for [`exclusive`]. The pointer comes from `Box::into_raw`, and is not used again.
pub(crate) unsafe fn free<T>(pointer: *mut T) -> Checked<()> {
    if !pointer.is_null() {
        // SAFETY: passed on to the caller.
        drop(unsafe { Box::from_raw(exclusive(pointer)?) });
    }
    Ok(())
}

/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn array<'a, T>(pointer: *const T, len: usize) -> Checked<&'a [T]> {
    // SAFETY: see the module.
    Ok(unsafe { slice::from_raw_parts(checked_array(pointer, len)?.as_ptr(), len) })
}

/// For an array that the caller has filled in. An output needs [`array_out`] or [`write_only`].
///
/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn array_mut<'a, T>(pointer: *mut T, len: usize) -> Checked<&'a mut [T]> {
    // SAFETY: see the module.
    Ok(unsafe { slice::from_raw_parts_mut(checked_array(pointer, len)?.as_ptr(), len) })
}

/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn array_out<'a, T>(
    pointer: *mut T,
    len: usize,
) -> Checked<&'a mut [MaybeUninit<T>]> {
    // SAFETY: see the module.
    unsafe { array_mut(pointer.cast(), len) }
}

/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn write_only<'a, T: Copy>(
    pointer: *mut T,
    len: usize,
) -> Checked<WriteOnly<'a, T>> {
    // SAFETY: see the module.
    Ok(WriteOnly::uninitialized(unsafe { array_out(pointer, len) }?))
}

/// Writes a list and its length, if it fits.
///
/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn write_list<T>(
    (items, len): (impl Iterator<Item = T>, usize),
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    // SAFETY: see the module.
    let count = unsafe { output(count) }?;
    require(len <= capacity, ROWBITS_ERROR_LENGTH)?;
    // SAFETY: see the module.
    unsafe { array_out(out, len) }?
        .iter_mut()
        .zip(items)
        .for_each(|(slot, item)| _ = slot.write(item));
    count.set(len);
    Ok(())
}

/// An element of a policy, which is only copied, and so need not be initialised.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Probability(MaybeUninit<f32>);

impl Default for Probability {
    fn default() -> Self {
        Self(MaybeUninit::new(0.0))
    }
}

/// A policy and the array that it is mapped to, unless they overlap.
///
/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn policies<'a>(
    from: *const f32,
    from_len: usize,
    to: *mut f32,
    to_len: usize,
) -> Checked<(&'a [Probability], &'a mut [Probability])> {
    apart(&[Span::of(from, from_len), Span::of(to, to_len)])?;
    // SAFETY: see the module; and any bytes are a `Probability`.
    unsafe { Ok((array(from.cast(), from_len)?, array_mut(to.cast(), to_len)?)) }
}

/// The addresses that an array covers.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: usize,
    end: usize,
}

impl Span {
    pub(crate) const NONE: Self = Self { start: 0, end: 0 };

    /// A null pointer or an impossible length covers nothing, and is left for its own error.
    pub(crate) fn of<T>(pointer: *const T, len: usize) -> Self {
        if checked_array(pointer, len).is_err() || len == 0 {
            return Self::NONE;
        }
        Self { start: pointer.addr(), end: pointer.addr().saturating_add(len * size_of::<T>()) }
    }
}

/// Refuses arrays that overlap. Call it before making a slice of any that is written.
pub(crate) fn apart(spans: &[Span]) -> Checked<()> {
    let overlaps_earlier = |(index, a): (usize, &Span)| {
        spans[..index].iter().any(|b| a.start < b.end && b.start < a.end)
    };
    require(!spans.iter().enumerate().any(overlaps_earlier), ROWBITS_ERROR_ALIASED)
}

/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Checked<&'a str> {
    // SAFETY: see the module.
    let text = unsafe { CStr::from_ptr(checked(pointer)?.as_ptr()) };
    text.to_str().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))
}

/// Writes text and its terminating zero, if both fit.
///
/// # Safety
///
/// See the [module](self).
pub(crate) unsafe fn write_text(pointer: *mut c_char, capacity: usize, text: &str) -> Checked<()> {
    require(text.len() < capacity, ROWBITS_ERROR_LENGTH)?;
    // SAFETY: see the module.
    let out = unsafe { array_out(pointer.cast::<u8>(), text.len() + 1) }?;
    out.iter_mut().zip(text.bytes().chain([0])).for_each(|(slot, byte)| _ = slot.write(byte));
    Ok(())
}

/// Where a result will go. Checking first and writing last means that a refused call writes
/// nothing, and that an output may be the same object as an input.
pub(crate) struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    #[inline(always)]
    pub(crate) fn set(self, value: T) {
        if let Some(pointer) = self.0 {
            // SAFETY: whoever made `self` vouched for the pointer.
            unsafe { pointer.write(value) };
        }
    }
}

/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn output<T>(pointer: *mut T) -> Checked<Out<T>> {
    Ok(Out(Some(checked(pointer)?)))
}

/// An output that the caller may decline with null.
///
/// # Safety
///
/// See the [module](self).
#[inline(always)]
pub(crate) unsafe fn optional<T>(pointer: *mut T) -> Checked<Out<T>> {
    Ok(Out(if pointer.is_null() { None } else { Some(checked(pointer)?) }))
}
