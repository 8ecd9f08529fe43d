//! The calls that the self-play of both games has. Like `search.rs`, it is compiled once for each.

use alloc::boxed::Box;

use super::{rowbits_any_batch, rowbits_any_search};
use crate::capi::pointers::{exclusive, output, shared};
use crate::capi::search::engine::Engine;
use crate::capi::search::episode::rowbits_episode;
use crate::capi::search::self_play::{rowbits_resignations, rowbits_self_play_options};
use crate::capi::status::rowbits_status;

/// Makes a search whose games play themselves, from where they stand. Ask for its leaves, answer them and
/// free it as any search, and take its episodes with `rowbits_go_self_play_next_episode`.
///
/// Each game moves as soon as its own search is done, and starts again when it ends. So every batch of
/// leaves is full, and row `i` is game `i`. A game that anything else changes goes on from there, without
/// its earlier rows. The search's `_step`, `_follow` and `_request_visits` give ROWBITS_ERROR_ARGUMENT, as
/// the calls for self-play do on any other search.
#[unsafe(export_name = symbol!("self_play_new"))]
pub unsafe extern "C" fn self_play_new(
    batch: *const rowbits_any_batch,
    options: *const rowbits_self_play_options,
    search: *mut *mut rowbits_any_search,
) -> rowbits_status {
    call!({
        let (out, batch, options) = unsafe { (output(search)?, shared(batch)?, shared(options)?) };
        let engine = Engine::SelfPlay(unsafe { options.self_play(&batch.batch) }?);
        out.set(Box::into_raw(Box::new(rowbits_any_search::of(
            engine,
            options.search.solve_empty,
        )?)));
    })
}

/// Hands over one game that has ended, or null if none is left. Free it with `rowbits_episode_free`.
#[unsafe(export_name = symbol!("self_play_next_episode"))]
pub unsafe extern "C" fn self_play_next_episode(
    search: *mut rowbits_any_search,
    episode: *mut *mut rowbits_episode,
) -> rowbits_status {
    call!({
        let (out, play) = unsafe { (output(episode)?, exclusive(search)?.0.self_play_mut()?) };
        let episode =
            play.finished().next().map(|episode| Box::new(rowbits_episode::from(episode)));
        out.set(episode.map_or(core::ptr::null_mut(), Box::into_raw));
    })
}

/// Writes how resigning has gone so far.
#[unsafe(export_name = symbol!("self_play_resignations"))]
pub unsafe extern "C" fn self_play_resignations(
    search: *const rowbits_any_search,
    counts: *mut rowbits_resignations,
) -> rowbits_status {
    call!({
        unsafe { output(counts)?.set(shared(search)?.0.self_play()?.resignations().into()) };
    })
}
