//! The search of a batch of Go games.

use alloc::boxed::Box;
use core::borrow::{Borrow, BorrowMut};
use core::sync::atomic::{AtomicUsize, Ordering};

use super::batch::rowbits_go_batch;
use super::game::rowbits_go_game;
use crate::capi::pointers::{exclusive, output, shared};
use crate::capi::search::{self, engine::Engine};
use crate::capi::status::*;
use crate::go::search::leaf::{Replicas, key_of};
use crate::go::{Batch, Game};

/// A tree for each game of a batch, guided by the caller's network. The games stay in their batch. Under
/// PUCT a game keeps what is left of its tree for as long as it goes on from the root.
///
/// With the network's answers, the seed fixes every bit of a result, on any CPU and any number of
/// threads.
pub struct rowbits_go_search(pub(super) Engine<Batch>, Replicas<LentGame>);

/// A leaf's game. It has a box of its own, so that C's pointer to it stays good.
struct LentGame(Box<rowbits_go_game>);

impl Borrow<Game> for LentGame {
    fn borrow(&self) -> &Game {
        &self.0.game
    }
}

impl BorrowMut<Game> for LentGame {
    fn borrow_mut(&mut self) -> &mut Game {
        &mut self.0.game
    }
}

impl LentGame {
    fn new(game: Game) -> Self {
        Self(Box::new(rowbits_go_game { game, branches: AtomicUsize::new(0) }))
    }

    fn check_unshared(&self) -> Checked<()> {
        require(self.0.branches.load(Ordering::Acquire) == 0, ROWBITS_ERROR_IN_USE)
    }
}

impl rowbits_go_search {
    pub(super) fn of(engine: Engine<Batch>, solve_empty: u64) -> Checked<Self> {
        require(solve_empty == 0, ROWBITS_ERROR_OTHELLO_OPTION)?;
        Ok(Self(engine, Replicas::default()))
    }

    /// Whether it may be freed.
    pub(super) fn check_unshared(&self) -> Checked<()> {
        self.1.games().try_for_each(LentGame::check_unshared)
    }

    fn leaf(&mut self, batch: &Batch, row: usize) -> Checked<&rowbits_go_game> {
        Ok(&self.1.leaf(self.0.search(), batch, row, LentGame::new, LentGame::check_unshared)?.0)
    }
}

/// Lends out the game at the leaf in `row`, with its whole history, and under its symmetry if there are
/// any. It costs the moves below the root, and no copy. A row without a leaf, or whose game has changed,
/// gives ROWBITS_ERROR_ARGUMENT.
///
/// The search owns the game: do not change or free it. The games of all rows can be read at once, on any
/// threads, until the next leaves are asked for. Free or detach any branches on them by then, or this
/// call, `_keys` and `_free` give ROWBITS_ERROR_IN_USE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_leaf(
    search: *mut rowbits_go_search,
    batch: *const rowbits_go_batch,
    row: usize,
    game: *mut *const rowbits_go_game,
) -> rowbits_status {
    call!({
        let (game, search, batch) = unsafe { (output(game)?, exclusive(search)?, shared(batch)?) };
        game.set(search.leaf(&batch.batch, row)?);
    })
}

/// Writes the `rowbits_go_game_cache_key` of each leaf that waits, with all the moves that any encoder
/// reads. `len` is at least their number, and any further elements get 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_search_keys(
    search: *mut rowbits_go_search,
    batch: *const rowbits_go_batch,
    keys: *mut u64,
    len: usize,
) -> rowbits_status {
    call!({
        let (search, batch) = unsafe { (exclusive(search)?, &shared(batch)?.batch) };
        let rows = search.0.search().games().len();
        let key = |row| Ok(key_of(&search.leaf(batch, row)?.game));
        unsafe { search::keys(rows, key, (keys, len)) }?;
    })
}
