//! The search of a batch of Go games.

use core::ffi::{c_char, c_void};

use super::batch::{rowbits_go_batch, whole};
use crate::capi::common::rowbits_format;
use crate::capi::outputs::rowbits_outputs;
use crate::capi::pointers::{array, exclusive, free, output, shared};
use crate::capi::search::root::{self, rowbits_search_candidate, rowbits_search_result};
use crate::capi::search::{self, options::rowbits_search_options};
use crate::capi::status::{Checked, rowbits_status};
use crate::go::Search;
use crate::search::Root;

/// A tree for each game of a batch, guided by the caller's network. The games stay in their batch. One
/// that is changed, other than by a step that the search follows, gets a new tree.
///
/// With the network's answers, the seed fixes every bit of a result, on any CPU and any number of
/// threads.
pub struct rowbits_go_search(Search);

/// # Safety
///
/// As for [`shared`].
unsafe fn root_of<'a>(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
    game: usize,
) -> Checked<Root<'a>> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { shared(search)?.0.root(&shared(batch)?.batch, game) }?)
}

/// Makes a search for the games of `batch`. It keeps no pointer to the batch or the options. Free it
/// with `rowbits_go_search_free`. An option that is out of range gives ROWBITS_ERROR_ARGUMENT, and
/// trees that memory cannot hold give ROWBITS_ERROR_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_new(
    batch: *const rowbits_go_batch,
    options: *const rowbits_search_options,
    search: *mut *mut rowbits_go_search,
) -> rowbits_status {
    call!({
        unsafe { search::new(&shared(batch)?.batch, options, search, rowbits_go_search) }?;
    })
}

/// Frees a search. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_free(search: *mut rowbits_go_search) -> rowbits_status {
    call!({
        unsafe { free(search) }?;
    })
}

/// The rows that a buffer for leaves holds: the number of games times the leaves of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_most_rows(
    search: *const rowbits_go_search,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { output(rows)?.set(shared(search)?.0.most_rows()) };
    })
}

/// Runs simulations until each game has leaves for the network or is done. `rows` gets the number of
/// leaves, which is 0 when all games are done. Until an update it repeats the same leaves.
///
/// They are written as `rowbits_go_batch_observe` writes games, in buffers for the most rows. Rows
/// after the leaves may hold anything, or zeros with `fixed_rows`. The games are played forward and
/// back, so no other thread may use the batch meanwhile. A batch with another number of games, size
/// or encoder gives ROWBITS_ERROR_SIZE. After ROWBITS_ERROR_MEMORY the buffers may hold anything, and
/// the call can be made again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_leaves(
    search: *mut rowbits_go_search,
    batch: *mut rowbits_go_batch,
    outputs: *const rowbits_outputs,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { search::leaves(&mut exclusive(search)?.0, whole(batch)?, outputs, rows) }?;
    })
}

/// Writes the game of each leaf that waits, by row. The games are in rising order. `len`
/// is at least their number, and any further elements get -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_games(
    search: *const rowbits_go_search,
    games: *mut i32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::games(&shared(search)?.0, games, len) }?;
    })
}

/// Takes the network's answers: for each leaf a logit for every action, and a value for the player to
/// move, with 1 for a win and -1 for a loss. With `fixed_rows` they are for the most rows. `format` is
/// ROWBITS_F32, ROWBITS_F16 or ROWBITS_BF16, and `logits_len` is `rows` x actions.
///
/// An illegal action's logit may be anything, and one of -inf rules its action out. A bad answer gives
/// ROWBITS_ERROR_LOGIT, ROWBITS_ERROR_NO_ACTION or ROWBITS_ERROR_VALUE, and `refused`, unless it is
/// null, gets the first such row. The same leaves then still wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_update(
    search: *mut rowbits_go_search,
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

/// One game's move and value so far. Until the network has answered for its present position, this
/// and the other calls that take a game give ROWBITS_ERROR_NOT_SEARCHED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_result(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
    game: usize,
    result: *mut rowbits_search_result,
) -> rowbits_status {
    call!({
        unsafe { output(result)?.set(root_of(search, batch, game)?.into()) };
    })
}

/// Writes the policy to train towards, with a number for each action: its share of the visits under
/// PUCT, and the improved policy under Gumbel. Before the first simulation it is the prior.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_target(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
    game: usize,
    policy: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { root::target(root_of(search, batch, game)?, policy, len) }?;
    })
}

/// Writes the actions that have visits, in rising order, and their number to `len`. With null and a
/// `capacity` of 0 it writes only that number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_candidates(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
    game: usize,
    candidates: *mut rowbits_search_candidate,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { root::candidates(root_of(search, batch, game)?, (candidates, capacity, len)) }?;
    })
}

/// Writes the line of play that the search expects: its best action, which no temperature changes,
/// and then the most visited reply at each level. `capacity` and `len` are as for the candidates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_principal_variation(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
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

/// Writes the best `moves` actions as a table for people, with the line that is expected after each.
/// `capacity` and `len` are as for the candidates, and count the terminating zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_table(
    search: *const rowbits_go_search,
    batch: *const rowbits_go_batch,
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

/// `rowbits_go_batch_step` for all `count` games, with any legal actions and at any time, and then
/// `rowbits_go_search_follow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_step(
    search: *mut rowbits_go_search,
    batch: *mut rowbits_go_batch,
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

/// Keeps the subtree of each game that is one move past its root, if the options allow it. All other
/// trees are dropped, and so are leaves that wait. Call it after stepping the batch yourself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_follow(
    search: *mut rowbits_go_search,
    batch: *const rowbits_go_batch,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.follow(&shared(batch)?.batch) };
    })
}

/// Drops all trees, as is right when the network has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_clear(search: *mut rowbits_go_search) -> rowbits_status {
    call!({
        unsafe { exclusive(search) }?.0.clear();
    })
}

/// Writes each game's number of simulations a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_simulations(
    search: *const rowbits_go_search,
    simulations: *mut u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::simulations(&shared(search)?.0, simulations, len) }?;
    })
}

/// Sets the number of simulations: one for all games, or one for each. Under PUCT the trees go on
/// towards it. Under Gumbel a game whose number changes starts again, and the leaves must be asked
/// for again before an update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_set_simulations(
    search: *mut rowbits_go_search,
    simulations: *const u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.set_simulations(array(simulations, len)?) }?;
    })
}
