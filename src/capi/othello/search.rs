//! The search of a batch of Othello games.

use core::ffi::{c_char, c_void};

use super::batch::{rowbits_othello_batch, whole};
use crate::capi::common::rowbits_format;
use crate::capi::outputs::rowbits_outputs;
use crate::capi::pointers::{array, exclusive, free, output, shared};
use crate::capi::search::root::{self, rowbits_search_candidate, rowbits_search_result};
use crate::capi::search::{self, options::rowbits_search_options};
use crate::capi::status::{Checked, rowbits_status};
use crate::othello::Search;
use crate::search::Root;

/// `rowbits_go_search` for Othello.
pub struct rowbits_othello_search(Search);

/// # Safety
///
/// As for [`shared`].
unsafe fn root_of<'a>(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
) -> Checked<Root<'a>> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { shared(search)?.0.root(&shared(batch)?.batch, game) }?)
}

/// `rowbits_go_search_new` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_new(
    batch: *const rowbits_othello_batch,
    options: *const rowbits_search_options,
    search: *mut *mut rowbits_othello_search,
) -> rowbits_status {
    call!({
        unsafe { search::new(&shared(batch)?.batch, options, search, rowbits_othello_search) }?;
    })
}

/// Frees a search. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_free(
    search: *mut rowbits_othello_search,
) -> rowbits_status {
    call!({
        unsafe { free(search) }?;
    })
}

/// `rowbits_go_search_most_rows` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_most_rows(
    search: *const rowbits_othello_search,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { output(rows)?.set(shared(search)?.0.most_rows()) };
    })
}

/// `rowbits_go_search_leaves` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_leaves(
    search: *mut rowbits_othello_search,
    batch: *mut rowbits_othello_batch,
    outputs: *const rowbits_outputs,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { search::leaves(&mut exclusive(search)?.0, whole(batch)?, outputs, rows) }?;
    })
}

/// `rowbits_go_search_games` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_games(
    search: *const rowbits_othello_search,
    games: *mut i32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::games(&shared(search)?.0, games, len) }?;
    })
}

/// `rowbits_go_search_update` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_update(
    search: *mut rowbits_othello_search,
    format: rowbits_format,
    logits: *const c_void,
    logits_len: usize,
    values: *const f32,
    rows: usize,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (logits, values) = ((format, logits, logits_len), (values, rows));
        unsafe { search::update(&mut exclusive(search)?.0, logits, values, refused) }?;
    })
}

/// `rowbits_go_search_result` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_result(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    result: *mut rowbits_search_result,
) -> rowbits_status {
    call!({
        unsafe { output(result)?.set(root_of(search, batch, game)?.into()) };
    })
}

/// `rowbits_go_search_target` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_target(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    policy: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { root::target(root_of(search, batch, game)?, policy, len) }?;
    })
}

/// `rowbits_go_search_candidates` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_candidates(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    candidates: *mut rowbits_search_candidate,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { root::candidates(root_of(search, batch, game)?, (candidates, capacity, len)) }?;
    })
}

/// `rowbits_go_search_principal_variation` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_principal_variation(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    actions: *mut i32,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe {
            root::principal_variation(root_of(search, batch, game)?, (actions, capacity, len))
        }?;
    })
}

/// `rowbits_go_search_table` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_table(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    moves: usize,
    text: *mut c_char,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { root::table(root_of(search, batch, game)?, moves, (text, capacity, len)) }?;
    })
}

/// `rowbits_go_search_step` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_step(
    search: *mut rowbits_othello_search,
    batch: *mut rowbits_othello_batch,
    actions: *const i32,
    count: usize,
    outputs: *const rowbits_outputs,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (exclusive(search)?, whole(batch)?) };
        unsafe { search::step(&mut search.0, batch, (actions, count), outputs, refused) }?;
    })
}

/// `rowbits_go_search_follow` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_follow(
    search: *mut rowbits_othello_search,
    batch: *const rowbits_othello_batch,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.follow(&shared(batch)?.batch) };
    })
}

/// `rowbits_go_search_clear` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_clear(
    search: *mut rowbits_othello_search,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search) }?.0.clear();
    })
}

/// `rowbits_go_search_simulations` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_simulations(
    search: *const rowbits_othello_search,
    simulations: *mut u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::simulations(&shared(search)?.0, simulations, len) }?;
    })
}

/// `rowbits_go_search_set_simulations` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_set_simulations(
    search: *mut rowbits_othello_search,
    simulations: *const u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.set_simulations(array(simulations, len)?) }?;
    })
}
