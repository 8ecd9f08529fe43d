//! The calls that the searches of both games have.
//!
//! This file is compiled twice, as a module of `go` and of `othello`. There `rowbits_any_` stands for that game's
//! types, and `symbol!` gives a function its name. `scripts/c_header.py` makes the same two copies for the header.

use alloc::boxed::Box;
use core::ffi::{c_char, c_void};

use super::batch::whole;
use super::{rowbits_any_batch, rowbits_any_search};
use crate::capi::common::rowbits_format;
use crate::capi::outputs::rowbits_outputs;
use crate::capi::pointers::{array, exclusive, free, output, shared};
use crate::capi::search::engine::Engine;
use crate::capi::search::options::rowbits_search_options;
use crate::capi::search::root::{self, rowbits_search_candidate, rowbits_search_result};
use crate::capi::search::{self, rowbits_search_stop};
use crate::capi::status::{Checked, rowbits_status};
use crate::search::{Root, Search};

/// # Safety
///
/// As for [`shared`].
unsafe fn root_of<'a>(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
    game: usize,
) -> Checked<Root<'a>> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { shared(search)?.0.search().root(&shared(batch)?.batch, game) }?)
}

/// Makes a search for the games of `batch`. It keeps no pointer to the batch or the options. Free it
/// with `rowbits_go_search_free`. An option that is out of range gives ROWBITS_ERROR_ARGUMENT, and
/// trees that memory cannot hold give ROWBITS_ERROR_MEMORY. An option of the other policy gives
/// ROWBITS_ERROR_PUCT_OPTION or ROWBITS_ERROR_GUMBEL_OPTION, and `solve_empty` ROWBITS_ERROR_OTHELLO_OPTION.
#[unsafe(export_name = symbol!("search_new"))]
pub unsafe extern "C" fn search_new(
    batch: *const rowbits_any_batch,
    options: *const rowbits_search_options,
    search: *mut *mut rowbits_any_search,
) -> rowbits_status {
    call!({
        let (out, batch, options) = unsafe { (output(search)?, shared(batch)?, shared(options)?) };
        let engine = Engine::Search(Search::new(&batch.batch, unsafe {
            options.checked(&rowbits_search_options::USUAL)
        }?)?);
        out.set(Box::into_raw(Box::new(rowbits_any_search::of(engine, options.solve_empty)?)));
    })
}

/// Frees a search. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(export_name = symbol!("search_free"))]
pub unsafe extern "C" fn search_free(search: *mut rowbits_any_search) -> rowbits_status {
    call!({
        if !search.is_null() {
            unsafe { shared(search) }?.check_unshared()?;
        }
        unsafe { free(search) }?;
    })
}

/// The rows that a buffer for leaves holds: the number of games times the leaves of each.
#[unsafe(export_name = symbol!("search_most_rows"))]
pub unsafe extern "C" fn search_most_rows(
    search: *const rowbits_any_search,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { output(rows)?.set(shared(search)?.0.search().most_rows()) };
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
#[unsafe(export_name = symbol!("search_leaves"))]
pub unsafe extern "C" fn search_leaves(
    search: *mut rowbits_any_search,
    batch: *mut rowbits_any_batch,
    outputs: *const rowbits_outputs,
    rows: *mut usize,
) -> rowbits_status {
    call!({
        let never = (None, core::ptr::null_mut());
        unsafe { search::leaves(&mut exclusive(search)?.0, whole(batch)?, outputs, never, rows) }?;
    })
}

/// `rowbits_go_search_leaves`, for a caller on a clock. Near the end of a game, one call can make many
/// simulations that need no network. After each of those it calls `stop`, unless that is null. If the
/// answer is true the status is ROWBITS_ERROR_STOPPED, and the next call goes on from there.
#[unsafe(export_name = symbol!("search_leaves_until"))]
pub unsafe extern "C" fn search_leaves_until(
    search: *mut rowbits_any_search,
    batch: *mut rowbits_any_batch,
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

/// Writes the game of each leaf that waits, by row. The games are in rising order. `len`
/// is at least their number, and any further elements get -1.
#[unsafe(export_name = symbol!("search_games"))]
pub unsafe extern "C" fn search_games(
    search: *const rowbits_any_search,
    games: *mut i32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::games(shared(search)?.0.search(), games, len) }?;
    })
}

/// Writes the actions from its game's position to the leaf in `row`, and their number to `len`. No
/// symmetry turns them. With null and a `capacity` of 0 it writes only that number.
#[unsafe(export_name = symbol!("search_leaf_actions"))]
pub unsafe extern "C" fn search_leaf_actions(
    search: *const rowbits_any_search,
    row: usize,
    actions: *mut i32,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { search::leaf_actions(shared(search)?.0.search(), row, (actions, capacity, len)) }?;
    })
}

/// Takes the network's answers: for each leaf a logit for every action, and a value for the player to
/// move, with 1 for a win and -1 for a loss. With `fixed_rows` they are for the most rows. `format` is
/// ROWBITS_F32, ROWBITS_F16 or ROWBITS_BF16, and `logits_len` is `rows` x actions.
///
/// An illegal action's logit may be anything, and one of -inf rules its action out. A value of up to
/// 1.5 in size is clamped to 1. A bad answer gives
/// ROWBITS_ERROR_LOGIT, ROWBITS_ERROR_NO_ACTION or ROWBITS_ERROR_VALUE, and `refused`, unless it is
/// null, gets the first such row. The same leaves then still wait.
#[unsafe(export_name = symbol!("search_update"))]
pub unsafe extern "C" fn search_update(
    search: *mut rowbits_any_search,
    format: rowbits_format,
    logits: *const c_void,
    logits_len: usize,
    values: *const f32,
    rows: usize,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (logits, values) = ((format, logits, logits_len), (values, None, rows));
        unsafe { search::update(exclusive(search)?.0.search_mut(), logits, values, refused) }?;
    })
}

/// `rowbits_go_search_update`, with each leaf's lead in points or discs for the player to move. Either all
/// answers have scores or none, until the search is cleared, and a `score_weight` needs them. Otherwise, or
/// for a score that is not a number, the status is ROWBITS_ERROR_SCORE.
#[unsafe(export_name = symbol!("search_update_with_scores"))]
pub unsafe extern "C" fn search_update_with_scores(
    search: *mut rowbits_any_search,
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
        unsafe { search::update(exclusive(search)?.0.search_mut(), logits, values, refused) }?;
    })
}

/// Asks that a legal action of one game's present position gets at least so many visits, to learn what
/// it is worth. The next leaves make those that it lacks, after the simulations. They count neither for the
/// root's value, nor its target, nor its move. The request ends when the game changes.
#[unsafe(export_name = symbol!("search_request_visits"))]
pub unsafe extern "C" fn search_request_visits(
    search: *mut rowbits_any_search,
    batch: *const rowbits_any_batch,
    game: usize,
    action: i32,
    visits: u32,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (exclusive(search)?.0.steered()?, &shared(batch)?.batch) };
        search.request_visits(batch, game, action as usize, visits)?;
    })
}

/// One game's move and value so far. Until the network has answered for its present position, this
/// and the other calls that take a game give ROWBITS_ERROR_NOT_SEARCHED.
#[unsafe(export_name = symbol!("search_result"))]
pub unsafe extern "C" fn search_result(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
    game: usize,
    result: *mut rowbits_search_result,
) -> rowbits_status {
    call!({
        unsafe { output(result)?.set(root_of(search, batch, game)?.into()) };
    })
}

/// Writes the policy to train towards, with a number for each action: its share of the visits under
/// PUCT, and the improved policy under Gumbel. Actions that are proved to lose get none. Before the first
/// simulation it is the prior, and at a proved root the prior among the actions that reach its result.
#[unsafe(export_name = symbol!("search_target"))]
pub unsafe extern "C" fn search_target(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
    game: usize,
    policy: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { root::target(root_of(search, batch, game)?, policy, len) }?;
    })
}

/// Writes each action's prior, with any Dirichlet noise.
#[unsafe(export_name = symbol!("search_priors"))]
pub unsafe extern "C" fn search_priors(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
    game: usize,
    priors: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { root::priors(root_of(search, batch, game)?, priors, len) }?;
    })
}

/// Writes the actions that have visits, in rising order, and their number to `len`. With null and a
/// `capacity` of 0 it writes only that number.
#[unsafe(export_name = symbol!("search_candidates"))]
pub unsafe extern "C" fn search_candidates(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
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
#[unsafe(export_name = symbol!("search_principal_variation"))]
pub unsafe extern "C" fn search_principal_variation(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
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

/// Writes an action and the line of play that the search expects after it, or nothing if the action has no
/// visit. `capacity` and `len` are as for the candidates.
#[unsafe(export_name = symbol!("search_variation"))]
pub unsafe extern "C" fn search_variation(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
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

/// Writes the best `moves` actions as a table for people, with the line that is expected after each.
/// `capacity` and `len` are as for the candidates, and count the terminating zero.
#[unsafe(export_name = symbol!("search_table"))]
pub unsafe extern "C" fn search_table(
    search: *const rowbits_any_search,
    batch: *const rowbits_any_batch,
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
#[unsafe(export_name = symbol!("search_step"))]
pub unsafe extern "C" fn search_step(
    search: *mut rowbits_any_search,
    batch: *mut rowbits_any_batch,
    actions: *const i32,
    count: usize,
    outputs: *const rowbits_outputs,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (exclusive(search)?, whole(batch)?) };
        unsafe { search::step(search.0.steered()?, batch, (actions, count), outputs, refused) }?;
    })
}

/// Catches up with the games that something else has changed, so that the results show what is left of
/// their trees. If any has changed, the leaves that wait need no answers. The next leaves catch up too.
#[unsafe(export_name = symbol!("search_follow"))]
pub unsafe extern "C" fn search_follow(
    search: *mut rowbits_any_search,
    batch: *const rowbits_any_batch,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.steered()?.follow(&shared(batch)?.batch) };
    })
}

/// Drops all trees, as is right when the network has changed.
#[unsafe(export_name = symbol!("search_clear"))]
pub unsafe extern "C" fn search_clear(search: *mut rowbits_any_search) -> rowbits_status {
    call!({
        unsafe { exclusive(search) }?.0.search_mut().clear();
    })
}

/// Writes each game's number of simulations a move.
#[unsafe(export_name = symbol!("search_simulations"))]
pub unsafe extern "C" fn search_simulations(
    search: *const rowbits_any_search,
    simulations: *mut u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { search::simulations(shared(search)?.0.search(), simulations, len) }?;
    })
}

/// Sets the number of simulations: one for all games, or one for each. Under PUCT the trees go on
/// towards it. Under Gumbel a game whose number changes starts again, and the leaves must be asked
/// for again before an update. In self-play it applies from each game's next move.
#[unsafe(export_name = symbol!("search_set_simulations"))]
pub unsafe extern "C" fn search_set_simulations(
    search: *mut rowbits_any_search,
    simulations: *const u32,
    len: usize,
) -> rowbits_status {
    call!({
        unsafe { exclusive(search)?.0.set_simulations(array(simulations, len)?) }?;
    })
}
