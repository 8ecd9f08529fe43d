//! Batches of Othello games.

use alloc::boxed::Box;

use super::types::rowbits_othello_board;
use crate::capi::common::{
    backend, color_code, player, rowbits_color, rowbits_format, to_channels,
};
use crate::capi::outputs::{check_games, refusal, rowbits_outputs, some_of, to_outputs};
use crate::capi::pointers::{Span, array, exclusive, free, optional, output, shared};
use crate::capi::status::{Checked, rowbits_status};
use crate::othello::batch::{SHAPE, Slot, observe};
use crate::othello::{Batch, BatchPart, MoveError, Position};

/// Games that take a move each at every step, and start again when they end.
pub struct rowbits_othello_batch {
    pub(super) batch: Batch,
    /// The batch's games, which never move.
    slots: *mut [Slot],
}

/// # Safety
///
/// As for [`exclusive`].
pub(super) unsafe fn whole<'a>(batch: *mut rowbits_othello_batch) -> Checked<&'a mut Batch> {
    // SAFETY: passed on to the caller.
    let batch = &mut unsafe { exclusive(batch) }?.batch;
    batch.backend = backend();
    Ok(batch)
}

/// Makes `games` games (2^24 at most), with the planes of `rowbits_othello_planes`. `order` is 0 or
/// ROWBITS_CHANNELS_LAST. Free the batch with `rowbits_othello_batch_free`. More games than memory
/// holds give ROWBITS_ERROR_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_new(
    games: usize,
    order: rowbits_format,
    batch: *mut *mut rowbits_othello_batch,
) -> rowbits_status {
    call!({
        check_games(games)?;
        let (out, mut batch) =
            (unsafe { output(batch) }?, Batch::try_new(games, to_channels(order)?)?);
        let slots = core::ptr::slice_from_raw_parts_mut(batch.slots.as_mut_ptr(), games);
        out.set(Box::into_raw(Box::new(rowbits_othello_batch { batch, slots })));
    })
}

/// Frees a batch. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_free(
    batch: *mut rowbits_othello_batch,
) -> rowbits_status {
    call!({
        unsafe { free(batch) }?;
    })
}

/// `rowbits_go_batch_step` for Othello. An action is a square, or 64 for the pass, which is legal
/// only when it is forced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_step(
    batch: *mut rowbits_othello_batch,
    first: usize,
    count: usize,
    actions: *const i32,
    outputs: *const rowbits_outputs,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (batch, refused) = unsafe { (shared(batch)?, optional(refused)?) };
        let slots = some_of(batch.slots, first, count)?;
        // SAFETY: by the header's contract, no other thread uses these games.
        let slots = unsafe { &mut *slots };
        let outputs = unsafe { to_outputs(outputs, Span::of(actions, count)) }?;
        let mut part = BatchPart { backend: backend(), setup: batch.batch.setup, slots, outputs };
        let actions = unsafe { array(actions, count) }?.iter().copied().map(i64::from);
        match part.prepare(first, actions) {
            Ok(()) => part.run(),
            Err(error) => return Err(refusal(error, Some(refused))),
        }
    })
}

/// `rowbits_go_batch_observe` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_observe(
    batch: *const rowbits_othello_batch,
    first: usize,
    count: usize,
    outputs: *const rowbits_outputs,
) -> rowbits_status {
    call!({
        let (batch, outputs) = unsafe { (shared(batch)?, to_outputs(outputs, Span::NONE)?) };
        let slots = some_of(batch.slots, first, count)?;
        // SAFETY: by the header's contract, no other thread changes these games.
        let slots = unsafe { &*slots };
        outputs.check::<MoveError>(count, SHAPE).map_err(|error| refusal(error, None))?;
        observe::write(backend(), batch.batch.channels(), slots, outputs);
    })
}

/// Starts `count` games from `first` on again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_reset(
    batch: *mut rowbits_othello_batch,
    first: usize,
    count: usize,
) -> rowbits_status {
    call!({
        let batch = unsafe { exclusive(batch) }?;
        some_of(batch.slots, first, count)?;
        (first..first + count).try_for_each(|index| batch.batch.reset(index))?;
    })
}

/// Starts one game from a board whose own discs are `to_move`'s. A game that is over is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_set_position(
    batch: *mut rowbits_othello_batch,
    index: usize,
    board: rowbits_othello_board,
    to_move: rowbits_color,
) -> rowbits_status {
    call!({
        let position = Position::from_board(board.checked()?, player(to_move)?);
        unsafe { exclusive(batch) }?.batch.set_position(index, &position)?;
    })
}

/// Makes game `to` a copy of game `from` of `source`, which may be the same batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_copy(
    batch: *mut rowbits_othello_batch,
    to: usize,
    source: *const rowbits_othello_batch,
    from: usize,
) -> rowbits_status {
    call!({
        let position = *unsafe { shared(source) }?.batch.position(from)?;
        unsafe { exclusive(batch) }?.batch.set_position(to, &position)?;
    })
}

/// Copies one game's board, and whose turn it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_batch_position(
    batch: *const rowbits_othello_batch,
    index: usize,
    board: *mut rowbits_othello_board,
    to_move: *mut rowbits_color,
) -> rowbits_status {
    call!({
        let (position, board, to_move) = (
            *unsafe { shared(batch) }?.batch.position(index)?,
            unsafe { output(board) }?,
            unsafe { output(to_move) }?,
        );
        board.set(position.board().into());
        to_move.set(color_code(position.to_move()));
    })
}
