//! What batches of both games share: their buffers, and ranges of their games.

use core::ffi::c_void;

use super::common::{
    ROWBITS_CHANNELS_LAST, ROWBITS_F32, ROWBITS_U8, buffer, buffer_span, rowbits_format,
};
use super::pointers::{Out, Span, apart, shared, write_only};
use super::status::{Checked, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH, Refusal, require};
use crate::{Outputs, StepError};

/// An array and its number of elements. All zeros means that it is not wanted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_buffer {
    pub data: *mut c_void,
    pub len: usize,
}

/// Where a step of a batch writes. Start from all zeros, and fill in what you want. Each buffer
/// holds the same number of elements for every game of the call. A game that ends starts again
/// within the step, so its planes, features, legal moves and player are then the new game's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_outputs {
    /// The element type of `planes` and `final_planes`. It is not ROWBITS_BITS, and has no
    /// ROWBITS_CHANNELS_LAST: the order is the batch's.
    pub planes_format: rowbits_format,
    /// The same for `legal`.
    pub legal_format: rowbits_format,
    /// Planes x area elements a game.
    pub planes: rowbits_buffer,
    /// `float`: 19 a game for ROWBITS_GO_KATAGO, and otherwise none.
    pub features: rowbits_buffer,
    /// 1 for each legal action: area + 1 elements a game, with the pass last.
    pub legal: rowbits_buffer,
    /// `uint8_t`: 0 where Black is to move, and 1 where White is.
    pub white_to_move: rowbits_buffer,
    /// `float`: 1 where the player who has just moved has won, -1 where that player has lost, or 0.
    pub rewards: rowbits_buffer,
    /// `uint8_t`: 1 where the move has ended the game by its rules.
    pub terminated: rowbits_buffer,
    /// `uint8_t`: 1 where the move limit has stopped a game that had not ended.
    pub truncated: rowbits_buffer,
    /// `float`: Black's lead in each game that was terminated or truncated, and 0 in the others.
    pub scores: rowbits_buffer,
    /// The last planes of those games. The other games' elements are left alone.
    pub final_planes: rowbits_buffer,
    /// The features that go with `final_planes`.
    pub final_features: rowbits_buffer,
    /// Must be zero.
    pub reserved: [u64; 11],
}

/// The buffers, once it is known that none overlaps another or the `actions`.
///
/// # Safety
///
/// As for [`write_only`], for each buffer.
pub(crate) unsafe fn to_outputs<'a>(
    outputs: *const rowbits_outputs,
    actions: Span,
) -> Checked<Outputs<'a>> {
    // SAFETY: passed on to the caller.
    let given = *unsafe { shared(outputs) }?;
    let (planes, legal) = (given.planes_format, given.legal_format);
    let has_order = (planes | legal) & ROWBITS_CHANNELS_LAST != 0;
    require(given.reserved == [0; 11] && !has_order, ROWBITS_ERROR_ARGUMENT)?;
    let span = |format, out: rowbits_buffer| buffer_span(format, out.data, out.len);
    apart(&[
        actions,
        span(planes, given.planes)?,
        span(ROWBITS_F32, given.features)?,
        span(legal, given.legal)?,
        span(ROWBITS_U8, given.white_to_move)?,
        span(ROWBITS_F32, given.rewards)?,
        span(ROWBITS_U8, given.terminated)?,
        span(ROWBITS_U8, given.truncated)?,
        span(ROWBITS_F32, given.scores)?,
        span(planes, given.final_planes)?,
        span(ROWBITS_F32, given.final_features)?,
    ])?;

    let is_wanted = |out: rowbits_buffer| !out.data.is_null() || out.len != 0;
    let cells = |format, out: rowbits_buffer| -> Checked<_> {
        // SAFETY: passed on to the caller; and no two buffers overlap.
        let (_, cells) = unsafe { buffer(format, out.data, out.len) }?;
        require(cells.bits_each() == 1, ROWBITS_ERROR_ARGUMENT)?;
        Ok(is_wanted(out).then_some(cells))
    };
    let floats = |out: rowbits_buffer| -> Checked<_> {
        // SAFETY: as above.
        Ok(is_wanted(out).then_some(unsafe { write_only(out.data.cast(), out.len) }?))
    };
    Ok(Outputs {
        planes: cells(planes, given.planes)?,
        features: floats(given.features)?,
        legal: cells(legal, given.legal)?,
        white_to_move: cells(ROWBITS_U8, given.white_to_move)?,
        rewards: floats(given.rewards)?,
        terminated: cells(ROWBITS_U8, given.terminated)?,
        truncated: cells(ROWBITS_U8, given.truncated)?,
        scores: floats(given.scores)?,
        final_planes: cells(planes, given.final_planes)?,
        final_features: floats(given.final_features)?,
    })
}

/// Some of a batch's games. No reference to all of them is made, since other threads may be
/// stepping the rest.
pub(crate) fn some_of<T>(all: *mut [T], first: usize, count: usize) -> Checked<*mut [T]> {
    require(first <= all.len() && count <= all.len() - first, ROWBITS_ERROR_ARGUMENT)?;
    Ok(core::ptr::slice_from_raw_parts_mut(all.cast::<T>().wrapping_add(first), count))
}

/// The status of a refused step. The game of an illegal action goes to `refused`.
pub(crate) fn refusal<E: Into<Refusal>>(
    error: StepError<E>,
    refused: Option<Out<usize>>,
) -> Refusal {
    match error {
        StepError::Length { .. } => Refusal(ROWBITS_ERROR_LENGTH),
        StepError::Move { game, error, .. } => {
            refused.into_iter().for_each(|refused| refused.set(game));
            error.into()
        }
    }
}

/// Some systems grant any amount of memory, so a mistyped count is refused before it is asked for.
pub(crate) const fn check_games(games: usize) -> Checked<()> {
    require(games <= 1 << 24, ROWBITS_ERROR_ARGUMENT)
}
