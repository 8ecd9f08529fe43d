//! A network's logits as C gives them, and the priors that it gets back.

use core::ffi::c_void;

use super::common::{ROWBITS_BF16, ROWBITS_F16, ROWBITS_F32, buffer_span, rowbits_format};
use super::pointers::{Span, apart, array, optional, write_only};
use super::status::{Checked, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH, Refusal};
use crate::PriorError;
use crate::network::priors::{Logits, MOST_ACTIONS};

/// # Safety
///
/// As for [`array()`].
pub(crate) unsafe fn to_logits<'a>(
    format: rowbits_format,
    logits: *const c_void,
    len: usize,
) -> Checked<Logits<'a>> {
    // SAFETY: passed on to the caller.
    Ok(unsafe {
        match format {
            ROWBITS_F32 => Logits::Single(array(logits.cast(), len)?),
            ROWBITS_F16 => Logits::Half(array(logits.cast(), len)?),
            ROWBITS_BF16 => Logits::Brain(array(logits.cast(), len)?),
            _ => return Err(Refusal(ROWBITS_ERROR_ARGUMENT)),
        }
    })
}

/// Fills a caller's array, which may be uninitialised, with a number for each action.
///
/// # Safety
///
/// As for [`write_only`].
pub(crate) unsafe fn write_row(
    out: *mut f32,
    len: usize,
    fill: impl FnOnce(&mut [f32]) -> Checked<()>,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (mut out, mut room) = (unsafe { write_only(out, len) }?, [0.0; MOST_ACTIONS]);
    let row = room.get_mut(..len).ok_or(Refusal(ROWBITS_ERROR_LENGTH))?;
    fill(row)?;
    out.push(row);
    Ok(())
}

/// Runs one game's priors kernel on a caller's arrays. The index of a bad logit goes to `refused`.
///
/// # Safety
///
/// As for [`to_logits`], [`write_row`] and [`optional`].
pub(crate) unsafe fn write_priors(
    (format, logits, logits_len): (rowbits_format, *const c_void, usize),
    (priors, len): (*mut f32, usize),
    refused: *mut usize,
    kernel: impl FnOnce(Logits<'_>, &mut [f32]) -> Result<(), PriorError>,
) -> Checked<()> {
    apart(&[buffer_span(format, logits.cast_mut(), logits_len)?, Span::of(priors, len)])?;
    // SAFETY: passed on to the caller.
    let (logits, refused) = unsafe { (to_logits(format, logits, logits_len)?, optional(refused)?) };
    let fill = |row: &mut [f32]| {
        kernel(logits, row).map_err(|error| {
            if let PriorError::Logit { index } = error {
                refused.set(index);
            }
            error.into()
        })
    };
    // SAFETY: passed on to the caller; and the arrays do not overlap.
    unsafe { write_row(priors, len, fill) }
}
