//! The search of a batch of Othello games.

use super::batch::rowbits_othello_batch;
use super::types::rowbits_othello_board;
use crate::capi::common::{color_code, rowbits_color};
use crate::capi::pointers::{output, shared};
use crate::capi::search::{self, engine::Engine};
use crate::capi::status::{Checked, rowbits_status};
use crate::othello::Batch;

/// `rowbits_go_search` for Othello.
pub struct rowbits_othello_search(pub(super) Engine<Batch>);

impl rowbits_othello_search {
    pub(super) fn of(engine: Engine<Batch>, solve_empty: u64) -> Checked<Self> {
        let most = solve_empty.try_into().unwrap_or(usize::MAX);
        Ok(Self(match engine {
            Engine::Search(search) => Engine::Search(search.with_solve_empty(most)?),
            Engine::SelfPlay(play) => Engine::SelfPlay(play.with_solve_empty(most)?),
        }))
    }

    /// It lends nothing out, so it may always be freed.
    pub(super) const fn check_unshared(&self) -> Checked<()> {
        Ok(())
    }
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
        let position = unsafe { shared(search)?.0.search().leaf(&shared(batch)?.batch, row) }?;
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
        let (search, batch) = unsafe { (shared(search)?.0.search(), &shared(batch)?.batch) };
        let key = |row| Ok(search.leaf_key(batch, row)?);
        unsafe { search::keys(search.games().len(), key, (keys, len)) }?;
    })
}
