//! What the searches of both games share.

pub(crate) mod engine;
pub(crate) mod episode;
pub(crate) mod options;
pub(crate) mod root;
pub(crate) mod self_play;

use alloc::vec::Vec;
use core::{ffi::c_void, ptr::with_exposed_provenance_mut};

use engine::Engine;
use root::{List, write_list};

use super::common::rowbits_format;
use super::logits::to_logits;
use super::outputs::{refusal, rowbits_outputs, to_outputs};
use super::pointers::{Span, array, array_out, optional, output};
use super::status::{Checked, ROWBITS_ERROR_LENGTH, Refusal, require};
use crate::LengthError;
use crate::search::{Games, Search, SearchError};

/// Says whether a search is to stop. Any of its threads may call it, and several at once.
pub type rowbits_search_stop = Option<unsafe extern "C" fn(context: *mut c_void) -> bool>;

/// # Safety
///
/// As for [`to_outputs`] and [`output`], and `stop` may be called with its context from any thread.
pub(crate) unsafe fn leaves<B: Games>(
    search: &mut Engine<B>,
    batch: &mut B,
    outputs: *const rowbits_outputs,
    (stop, context): (rowbits_search_stop, *mut c_void),
    rows: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (rows, outputs) = unsafe { (output(rows)?, to_outputs(outputs, Span::NONE)?) };
    // As a number, the pointer can be shared between threads.
    let context = context.expose_provenance();
    // SAFETY: passed on to the caller.
    let stop = || stop.is_some_and(|stop| unsafe { stop(with_exposed_provenance_mut(context)) });
    rows.set(search.leaves_until(batch, outputs, stop)?);
    Ok(())
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn leaf_actions<B: Games>(
    search: &Search<B>,
    row: usize,
    out: List<i32>,
) -> Checked<()> {
    drop(search.leaf_actions(row)?);
    let actions = || search.leaf_actions(row).into_iter().flatten().map(|action| action as i32);
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, actions) }
}

/// # Safety
///
/// As for [`array_out`].
pub(crate) unsafe fn keys(
    rows: usize,
    key: impl FnMut(usize) -> Checked<u64>,
    (out, len): (*mut u64, usize),
) -> Checked<()> {
    require(len >= rows, ROWBITS_ERROR_LENGTH)?;
    // A refused call writes nothing.
    let keys = (0..rows).map(key).collect::<Checked<Vec<_>>>()?;
    // SAFETY: passed on to the caller.
    for (row, out) in unsafe { array_out(out, len) }?.iter_mut().enumerate() {
        out.write(keys.get(row).copied().unwrap_or(0));
    }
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
    (values, scores, rows): (*const f32, Option<*const f32>, usize),
    refused: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (logits, values, refused) = unsafe {
        (to_logits(format, logits, logits_len)?, array(values, rows)?, optional(refused)?)
    };
    // SAFETY: passed on to the caller.
    let scores = scores.map(|scores| unsafe { array(scores, rows) }).transpose()?;
    let result = search.answer(logits, logits_len, values, scores);
    if let Err(
        SearchError::Logits { row, .. } | SearchError::Value { row } | SearchError::Score { row },
    ) = result
    {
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
