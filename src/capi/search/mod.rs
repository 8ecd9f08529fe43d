//! What the searches of both games share. `cbindgen` expands no macros, so each game has its own exported
//! functions, which only pass their arguments on.

pub(crate) mod options;
pub(crate) mod root;

use alloc::boxed::Box;
use core::ffi::c_void;

use options::rowbits_search_options;

use super::common::rowbits_format;
use super::logits::to_logits;
use super::outputs::{refusal, rowbits_outputs, to_outputs};
use super::pointers::{Span, array, array_out, optional, output, shared};
use super::status::{Checked, ROWBITS_ERROR_LENGTH, Refusal, require};
use crate::LengthError;
use crate::priors::Logits;
use crate::search::{Games, Search, SearchError};

/// # Safety
///
/// As for [`shared`] and [`output`].
pub(crate) unsafe fn new<B: Games, T>(
    batch: &B,
    options: *const rowbits_search_options,
    out: *mut *mut T,
    wrap: fn(Search<B>) -> T,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (out, options) = unsafe { (output(out)?, shared(options)?.checked()?) };
    out.set(Box::into_raw(Box::new(wrap(Search::new(batch, options)?))));
    Ok(())
}

/// # Safety
///
/// As for [`to_outputs`] and [`output`].
pub(crate) unsafe fn leaves<B: Games>(
    search: &mut Search<B>,
    batch: &mut B,
    outputs: *const rowbits_outputs,
    rows: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (rows, outputs) = unsafe { (output(rows)?, to_outputs(outputs, Span::NONE)?) };
    rows.set(search.leaves(batch, outputs)?);
    Ok(())
}

/// # Safety
///
/// As for [`array_out`].
pub(crate) unsafe fn games<B: Games>(search: &Search<B>, out: *mut i32, len: usize) -> Checked<()> {
    require(len >= search.games().len(), ROWBITS_ERROR_LENGTH)?;
    // SAFETY: passed on to the caller.
    for (row, out) in unsafe { array_out(out, len) }?.iter_mut().enumerate() {
        out.write(search.games().get(row).map_or(-1, |&game| game as i32));
    }
    Ok(())
}

/// # Safety
///
/// As for [`to_logits`], [`array()`] and [`optional`].
pub(crate) unsafe fn update<B: Games>(
    search: &mut Search<B>,
    (format, logits, logits_len): (rowbits_format, *const c_void, usize),
    (values, rows): (*const f32, usize),
    refused: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (logits, values, refused) = unsafe {
        (to_logits(format, logits, logits_len)?, array(values, rows)?, optional(refused)?)
    };
    let result = match logits {
        Logits::Single(logits) => search.update(logits, values),
        Logits::Half(logits) => search.update(logits, values),
        Logits::Brain(logits) => search.update(logits, values),
    };
    if let Err(SearchError::Logits { row, .. } | SearchError::Value { row }) = result {
        refused.set(row);
    }
    Ok(result?)
}

/// # Safety
///
/// As for [`array()`], [`to_outputs`] and [`optional`].
pub(crate) unsafe fn step<B: Games<MoveError: Into<Refusal>>>(
    search: &mut Search<B>,
    batch: &mut B,
    (actions, count): (*const i32, usize),
    outputs: *const rowbits_outputs,
    refused: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (outputs, actions, refused) = unsafe {
        (to_outputs(outputs, Span::of(actions, count))?, array(actions, count)?, optional(refused)?)
    };
    search.step(batch, actions, outputs).map_err(|error| refusal(error, Some(refused)))
}

/// # Safety
///
/// As for [`array_out`].
pub(crate) unsafe fn simulations<B: Games>(
    search: &Search<B>,
    out: *mut u32,
    len: usize,
) -> Checked<()> {
    LengthError::check(search.simulations().len(), len)?;
    // SAFETY: passed on to the caller.
    let out = unsafe { array_out(out, len) }?;
    out.iter_mut().zip(search.simulations()).for_each(|(out, count)| _ = out.write(count));
    Ok(())
}
