//! Batches of Go games.

use alloc::boxed::Box;

use super::game::{new_game, rowbits_go_game};
use super::planes::rowbits_go_encoder;
use super::rules::rowbits_go_rules;
use super::types::{position_out, position_ref, rowbits_go_position};
use crate::capi::common::{backend, choice, rowbits_format, to_channels};
use crate::capi::outputs::{check_games, refusal, rowbits_outputs, some_of, to_outputs};
use crate::capi::pointers::{Span, array, exclusive, free, optional, output, shared};
use crate::capi::status::{Checked, rowbits_status};
use crate::go::batch::{observe, slot::Slot};
use crate::go::{Batch, BatchPart, Encoder, MoveError};

/// Games of one size that take a move each at every step, and start again when they end.
pub struct rowbits_go_batch {
    pub(super) batch: Batch,
    /// The batch's games, which never move.
    slots: *mut [Slot],
}

/// # Safety
///
/// As for [`exclusive`].
pub(super) unsafe fn whole<'a>(batch: *mut rowbits_go_batch) -> Checked<&'a mut Batch> {
    // SAFETY: passed on to the caller.
    let batch = &mut unsafe { exclusive(batch) }?.batch;
    batch.backend = backend();
    Ok(batch)
}

/// Makes `games` games (2^24 at most) that begin at `start`. `order` is 0 or ROWBITS_CHANNELS_LAST.
/// Under territory scoring they play the encore.
/// A game is truncated and scored at `move_limit` moves, where 0 means 2 x area. Free the batch with
/// `rowbits_go_batch_free`. More games than memory holds give ROWBITS_ERROR_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_new(
    games: usize,
    start: *const rowbits_go_position,
    rules: *const rowbits_go_rules,
    encoder: rowbits_go_encoder,
    order: rowbits_format,
    move_limit: usize,
    batch: *mut *mut rowbits_go_batch,
) -> rowbits_status {
    call!({
        check_games(games)?;
        let encoder =
            choice(&[Encoder::AlphaGoZero, Encoder::LeelaZero, Encoder::KataGo], encoder)?;
        let (out, rules) = (unsafe { output(batch) }?, unsafe { shared(rules) }?.checked()?);
        let start = *unsafe { position_ref(start) }?;
        let mut batch = Batch::try_new(games, start, rules, encoder, to_channels(order)?)?;
        if move_limit != 0 {
            batch = batch.with_move_limit(move_limit);
        }
        let slots = core::ptr::slice_from_raw_parts_mut(batch.slots.as_mut_ptr(), games);
        out.set(Box::into_raw(Box::new(rowbits_go_batch { batch, slots })));
    })
}

/// Frees a batch. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_free(batch: *mut rowbits_go_batch) -> rowbits_status {
    call!({
        unsafe { free(batch) }?;
    })
}

/// Plays an action in each of `count` games from `first` on. An action is y * width + x, or the area
/// for the pass. If one is illegal, the status says why, no game changes, and `refused`, unless it
/// is null, gets its game's index in the batch.
///
/// Threads may step and observe ranges of one batch at once, if the ranges share no game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_step(
    batch: *mut rowbits_go_batch,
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
        let mut part = BatchPart { backend: backend(), setup: &batch.batch.setup, slots, outputs };
        let actions = unsafe { array(actions, count) }?.iter().copied().map(i64::from);
        match part.prepare(first, actions) {
            Ok(()) => part.run(),
            Err(error) => return Err(refusal(error, Some(refused))),
        }
    })
}

/// Writes the planes, features, legal moves and players of `count` games from `first` on, as they
/// stand. It leaves the other buffers alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_observe(
    batch: *const rowbits_go_batch,
    first: usize,
    count: usize,
    outputs: *const rowbits_outputs,
) -> rowbits_status {
    call!({
        let (batch, outputs) = unsafe { (shared(batch)?, to_outputs(outputs, Span::NONE)?) };
        let slots = some_of(batch.slots, first, count)?;
        // SAFETY: by the header's contract, no other thread changes these games.
        let (setup, slots) = (&batch.batch.setup, unsafe { &*slots });
        outputs.check::<MoveError>(count, setup.shape).map_err(|error| refusal(error, None))?;
        observe::write(backend(), setup, slots, outputs);
    })
}

/// Starts `count` games from `first` on again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_reset(
    batch: *mut rowbits_go_batch,
    first: usize,
    count: usize,
) -> rowbits_status {
    call!({
        some_of(unsafe { shared(batch) }?.slots, first, count)?;
        let batch = unsafe { whole(batch) }?;
        (first..first + count).try_for_each(|index| batch.reset(index))?;
    })
}

/// Starts one game from a position, under the batch's rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_set_position(
    batch: *mut rowbits_go_batch,
    index: usize,
    position: *const rowbits_go_position,
) -> rowbits_status {
    call!({
        let (batch, position) = unsafe { (whole(batch)?, position_ref(position)?) };
        batch.set_position(index, position)?;
    })
}

/// Makes one game a copy of `game`, with its history, and with its rules until it starts again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_set_game(
    batch: *mut rowbits_go_batch,
    index: usize,
    game: *const rowbits_go_game,
) -> rowbits_status {
    call!({
        let (batch, game) = unsafe { (whole(batch)?, shared(game)?) };
        batch.set_game(index, &game.game)?;
    })
}

/// Makes game `to` a copy of game `from` of `source`, which may be the same batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_copy(
    batch: *mut rowbits_go_batch,
    to: usize,
    source: *const rowbits_go_batch,
    from: usize,
) -> rowbits_status {
    call!({
        if core::ptr::eq(batch, source) {
            unsafe { whole(batch) }?.copy(to, from)?;
        } else {
            let (batch, source) = unsafe { (whole(batch)?, shared(source)?) };
            batch.copy_from(to, &source.batch, from)?;
        }
    })
}

/// Copies one game's current position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_position(
    batch: *const rowbits_go_batch,
    index: usize,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, batch) = unsafe { (position_out(out)?, shared(batch)?) };
        out.set((*batch.batch.position(index)?).into());
    })
}

/// Makes a game that is a copy of one of the batch's. Free it with `rowbits_go_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_batch_game(
    batch: *const rowbits_go_batch,
    index: usize,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let (game, batch) = unsafe { (output(game)?, shared(batch)?) };
        game.set(new_game(batch.batch.game(index)?));
    })
}
