//! Weights, the sampler and weighted playouts.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::ffi::c_void;

use super::playouts::{PlayoutArrays, rowbits_go_playout};
use super::tracked::rowbits_go_tracked;
use super::types::*;
use crate::capi::common::{backend, player, rowbits_color};
use crate::capi::pointers::{array_out, exclusive, free, output, shared};
use crate::capi::status::*;
use crate::go::{Playouts, Sampler, Weights};

/// A weight for every 3x3 code. It takes 4 MB, never changes, and threads may share it.
pub struct rowbits_go_weights(Arc<Weights>);

/// A tracked board that also keeps every move's weight. Only making it allocates.
pub struct rowbits_go_sampler {
    sampler: Sampler<'static>,
    /// What `sampler` borrows, so that the caller may free its own handle at any time.
    weights: Arc<Weights>,
}

/// The weight of a move in the middle of a code of `rowbits_go_patterns`, in which Black stands for
/// the player to move. 0 is never played. It must return: it must not throw or `longjmp`.
pub type rowbits_go_weigh = Option<unsafe extern "C" fn(pattern: u32, context: *mut c_void) -> u16>;

/// Asks `weigh` about every code in which the move is no suicide. Give own eyes 0, or games never
/// end. The eight points around the last move are multiplied by `factor`. Free the weights with
/// `rowbits_go_weights_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_weights_new(
    weigh: rowbits_go_weigh,
    context: *mut c_void,
    factor: u16,
    weights: *mut *mut rowbits_go_weights,
) -> rowbits_status {
    call!({
        let (out, weigh) =
            (unsafe { output(weights) }?, weigh.ok_or(Refusal(ROWBITS_ERROR_POINTER))?);
        // SAFETY: the caller vouches for its function.
        let weights = Weights::new(|pattern| unsafe { weigh(pattern.code(), context) });
        let weights = weights.near_last_move(factor);
        out.set(Box::into_raw(Box::new(rowbits_go_weights(Arc::new(weights)))));
    })
}

/// Frees weights. Their samplers keep working. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_weights_free(
    weights: *mut rowbits_go_weights,
) -> rowbits_status {
    call!({
        unsafe { free(weights) }?;
    })
}

/// Starts a sampler at a position. Free it with `rowbits_go_sampler_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_new(
    position: *const rowbits_go_position,
    weights: *const rowbits_go_weights,
    sampler: *mut *mut rowbits_go_sampler,
) -> rowbits_status {
    call!({
        let (out, weights) = (unsafe { output(sampler) }?, unsafe { shared(weights) }?.0.clone());
        // SAFETY: the sampler is stored with this `Arc`, which keeps the weights alive.
        let borrowed = unsafe { &*Arc::as_ptr(&weights) };
        let sampler = Sampler::new_on(backend(), unsafe { position_ref(position) }?, borrowed);
        out.set(Box::into_raw(Box::new(rowbits_go_sampler { sampler, weights })));
    })
}

/// Frees a sampler. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_free(
    sampler: *mut rowbits_go_sampler,
) -> rowbits_status {
    call!({
        unsafe { free(sampler) }?;
    })
}

/// Makes `sampler` a copy of `source`, with its weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_copy(
    sampler: *mut rowbits_go_sampler,
    source: *const rowbits_go_sampler,
) -> rowbits_status {
    call!({
        unsafe { shared(source) }?;
        if !core::ptr::eq(sampler, source) {
            let (copy, source) = unsafe { (exclusive(sampler)?, shared(source)?) };
            copy.sampler.clone_from(&source.sampler);
            if !Arc::ptr_eq(&copy.weights, &source.weights) {
                copy.weights = source.weights.clone();
            }
        }
    })
}

/// The sampler's board, for the calls that take a const one. It follows the sampler's moves and
/// lives as long as the sampler: do not free it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_board(
    sampler: *const rowbits_go_sampler,
    board: *mut *const rowbits_go_tracked,
) -> rowbits_status {
    call!({
        let (out, board) = (unsafe { output(board) }?, unsafe { shared(sampler) }?.sampler.board());
        // A pointer made from the reference would be invalid after the sampler's next move. So
        // only the address is taken from it, and the right to read from the caller's own pointer.
        out.set(sampler.with_addr(core::ptr::from_ref(board).addr()).cast());
    })
}

/// Plays any legal move for the player to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_play(
    sampler: *mut rowbits_go_sampler,
    mv: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { exclusive(sampler) }?.sampler.play_with(backend(), to_move(mv)?)?;
    })
}

/// `rowbits_go_tracked_restore` on a sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_restore(
    sampler: *mut rowbits_go_sampler,
    position: *const rowbits_go_position,
) -> rowbits_status {
    call!({
        let (sampler, position) = unsafe { (exclusive(sampler)?, position_ref(position)?) };
        sampler.sampler.restore_with(backend(), position);
    })
}

/// A legal move in proportion to the weights, or ROWBITS_PASS if all are 0. Of the 64 random bits
/// the high ones decide, so `rand()` will not do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_pick(
    sampler: *const rowbits_go_sampler,
    random: u64,
    mv: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let (mv, sampler) = unsafe { (output(mv)?, shared(sampler)?) };
        mv.set(move_code(sampler.sampler.pick(random)));
    })
}

/// The weight with which a point would now be drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_weight(
    sampler: *const rowbits_go_sampler,
    point: rowbits_go_point,
    weight: *mut u32,
) -> rowbits_status {
    call!({
        let sampler = &unsafe { shared(sampler) }?.sampler;
        unsafe { output(weight) }?.set(sampler.weight(point_on(sampler.board().size(), point)?));
    })
}

/// `rowbits_go_playouts`, with moves drawn by the weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_weighted_playouts(
    weights: *const rowbits_go_weights,
    leaves: *const rowbits_go_position,
    leaf_count: usize,
    seed: u64,
    first: u64,
    first_plays: bool,
    games: *mut rowbits_go_playout,
    count: usize,
) -> rowbits_status {
    call!({
        let playouts = Playouts::new(seed).starting_at(first).first_plays(first_plays);
        let playouts = playouts.weighted(&unsafe { shared(weights) }?.0);
        let batch = unsafe { PlayoutArrays::new(leaves, leaf_count, games, count) }?;
        batch.play(|leaf, done| playouts.stream_games(backend(), count, leaf, done));
    })
}

/// Plays game `number` of `rowbits_go_weighted_playouts`, and lists its `game->moves` moves.
/// `capacity` must be at least 3 x area. This allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_weighted_playout_listed(
    weights: *const rowbits_go_weights,
    position: *const rowbits_go_position,
    seed: u64,
    number: u64,
    first_plays: bool,
    game: *mut rowbits_go_playout,
    moves: *mut rowbits_go_point,
    capacity: usize,
) -> rowbits_status {
    call!({
        let (position, game, mut list) =
            (unsafe { position_ref(position) }?, unsafe { output(game) }?, Vec::new());
        require(capacity >= 3 * position.size().area(), ROWBITS_ERROR_LENGTH)?;
        let playouts = Playouts::new(seed).starting_at(number).first_plays(first_plays);
        let weights = unsafe { shared(weights) }?;
        let end = playouts.weighted(&weights.0).one_listed_with(backend(), position, &mut list);
        for (slot, mv) in unsafe { array_out(moves, list.len()) }?.iter_mut().zip(list) {
            slot.write(move_code(mv));
        }
        game.set(end.into());
    })
}

/// `rowbits_go_tracked_set_last_play` on a sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_set_last_play(
    sampler: *mut rowbits_go_sampler,
    point: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { exclusive(sampler) }?.sampler.set_last_play(point_or_none(point)?)?;
    })
}

/// `rowbits_go_tracked_set_to_move` on a sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_sampler_set_to_move(
    sampler: *mut rowbits_go_sampler,
    color: rowbits_color,
) -> rowbits_status {
    call!({
        unsafe { exclusive(sampler) }?.sampler.set_to_move(player(color)?);
    })
}
