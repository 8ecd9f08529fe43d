//! The search of a batch of Othello games.

use core::ffi::{c_char, c_void};

use super::batch::{rowbits_othello_batch, whole};
use super::types::rowbits_othello_board;
use crate::capi::common::{color_code, rowbits_color, rowbits_format};
use crate::capi::outputs::rowbits_outputs;
use crate::capi::pointers::{array, exclusive, free, output, shared};
use crate::capi::search::root::{self, rowbits_search_candidate, rowbits_search_result};
use crate::capi::search::{self, options::rowbits_search_options, rowbits_search_stop};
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
        let finish =
            |search: Search, most| Ok(rowbits_othello_search(search.with_solve_empty(most)?));
        unsafe { search::new(&shared(batch)?.batch, options, search, finish) }?;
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
        let never = (None, core::ptr::null_mut());
        unsafe { search::leaves(&mut exclusive(search)?.0, whole(batch)?, outputs, never, rows) }?;
    })
}

/// `rowbits_go_search_leaves_until` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_leaves_until(
    search: *mut rowbits_othello_search,
    batch: *mut rowbits_othello_batch,
    outputs: *const rowbits_outputs,
    stop: rowbits_search_stop,
    context: *mut c_void,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (&mut exclusive(search)?.0, whole(batch)?) };
        unsafe { search::leaves(search, batch, outputs, (stop, context), rows) }?;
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

/// `rowbits_go_search_leaf_actions` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_leaf_actions(
    search: *const rowbits_othello_search,
    row: usize,
    actions: *mut i32,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { search::leaf_actions(&shared(search)?.0, row, (actions, capacity, len)) }?;
    })
}

/// Writes the position of the leaf in `row`, under its symmetry if there are any. A row without a leaf,
/// or whose game has changed, gives ROWBITS_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_leaf(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    row: usize,
    board: *mut rowbits_othello_board,
    to_move: *mut rowbits_color,
) -> rowbits_status {
    call!({
        let (board, to_move) = unsafe { (output(board)?, output(to_move)?) };
        let position = unsafe { shared(search)?.0.leaf(&shared(batch)?.batch, row) }?;
        board.set(position.board().into());
        to_move.set(color_code(position.to_move()));
    })
}

/// Writes the key of each leaf that waits, for a cache of the network's answers. `len` is at least their
/// number, and any further elements get 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_keys(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    keys: *mut u64,
    len: usize,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (&shared(search)?.0, &shared(batch)?.batch) };
        let key = |row| Ok(search.leaf_key(batch, row)?);
        unsafe { search::keys(search.games().len(), key, (keys, len)) }?;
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
        let (logits, values) = ((format, logits, logits_len), (values, None, rows));
        unsafe { search::update(&mut exclusive(search)?.0, logits, values, refused) }?;
    })
}

/// `rowbits_go_search_update_with_scores` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_update_with_scores(
    search: *mut rowbits_othello_search,
    format: rowbits_format,
    logits: *const c_void,
    logits_len: usize,
    values: *const f32,
    scores: *const f32,
    rows: usize,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (logits, values) = ((format, logits, logits_len), (values, Some(scores), rows));
        unsafe { search::update(&mut exclusive(search)?.0, logits, values, refused) }?;
    })
}

/// `rowbits_go_search_request_visits` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_request_visits(
    search: *mut rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    action: i32,
    visits: u32,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (&mut exclusive(search)?.0, &shared(batch)?.batch) };
        search.request_visits(batch, game, action as usize, visits)?;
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

/// `rowbits_go_search_priors` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_priors(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    priors: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { root::priors(root_of(search, batch, game)?, priors, len) }?;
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

/// `rowbits_go_search_variation` for Othello.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_search_variation(
    search: *const rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    game: usize,
    action: i32,
    actions: *mut i32,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        let root = unsafe { root_of(search, batch, game) }?;
        unsafe { root::variation(root, action, (actions, capacity, len)) }?;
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
