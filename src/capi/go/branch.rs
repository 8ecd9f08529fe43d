//! Search branches on a shared game.

use alloc::boxed::Box;
use core::sync::atomic::Ordering;

use super::game::{copy_recent, list_moves, rowbits_go_game, rowbits_go_move};
use super::rules::{ending_code, rowbits_go_ending, rowbits_go_rules};
use super::types::*;
use crate::capi::common::{backend, player, rowbits_color};
use crate::capi::pointers::{exclusive, free, optional, output, shared};
use crate::capi::status::*;
use crate::go::{Branch, DetachedBranch, Game};

/// One thread's moves on top of a shared game. Making it allocates about 270 bytes for each move of
/// its depth, and as much again if it plays an encore. Its moves allocate nothing. Keep it from one
/// search to the next with `rowbits_go_branch_detach` and `rowbits_go_branch_rebase`.
pub struct rowbits_go_branch {
    /// The branch is first, so that it is dropped before its hold.
    attached: Option<(Branch<'static>, Hold)>,
    /// Its memory, while it is not attached.
    detached: Option<DetachedBranch>,
}

/// Counts as one of a game's branches, which keeps the game alive and unchanged.
struct Hold(&'static rowbits_go_game);

impl Hold {
    fn on(game: &'static rowbits_go_game) -> Self {
        game.branches.fetch_add(1, Ordering::Relaxed);
        Self(game)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.branches.fetch_sub(1, Ordering::Release);
    }
}

impl rowbits_go_branch {
    fn boxed(branch: Branch<'static>, game: &'static rowbits_go_game) -> *mut Self {
        Box::into_raw(Box::new(Self { attached: Some((branch, Hold::on(game))), detached: None }))
    }

    #[inline(always)]
    fn attached(&self) -> Checked<&(Branch<'static>, Hold)> {
        self.attached.as_ref().ok_or(Refusal(ROWBITS_ERROR_DETACHED))
    }

    fn detach(&mut self) {
        if let Some((branch, _hold)) = self.attached.take() {
            self.detached = Some(branch.detach());
        }
    }

    fn rebase(&mut self, game: &'static rowbits_go_game) {
        // The new hold comes first: the old one may be all that keeps this same game unchanged.
        let hold = Hold::on(game);
        self.detach();
        self.attached = self.detached.take().map(|spare| (spare.rebase(&game.game), hold));
    }
}

/// # Safety
///
/// As for [`shared`].
#[inline(always)]
pub(super) unsafe fn branch_ref<'a>(
    branch: *const rowbits_go_branch,
) -> Checked<&'a Branch<'static>> {
    // SAFETY: passed on to the caller.
    Ok(&unsafe { shared(branch) }?.attached()?.0)
}

/// # Safety
///
/// As for [`exclusive`].
#[inline(always)]
unsafe fn branch_mut<'a>(branch: *mut rowbits_go_branch) -> Checked<&'a mut Branch<'static>> {
    // SAFETY: passed on to the caller.
    let attached = unsafe { exclusive(branch) }?.attached.as_mut();
    Ok(&mut attached.ok_or(Refusal(ROWBITS_ERROR_DETACHED))?.0)
}

/// Starts a branch from the game's current position, with room for `max_depth` moves (65535 at
/// most). It allocates all of that room now. Free it with `rowbits_go_branch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_new(
    game: *const rowbits_go_game,
    max_depth: usize,
    branch: *mut *mut rowbits_go_branch,
) -> rowbits_status {
    call!({
        let (game, out) = unsafe { (shared(game)?, output(branch)?) };
        out.set(new_branch(game, max_depth, Game::branch)?);
    })
}

/// `rowbits_go_branch_new` with the encore on, whether or not the game has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_new_with_encore(
    game: *const rowbits_go_game,
    max_depth: usize,
    branch: *mut *mut rowbits_go_branch,
) -> rowbits_status {
    call!({
        let (game, out) = unsafe { (shared(game)?, output(branch)?) };
        out.set(new_branch(game, max_depth, Game::branch_with_encore)?);
    })
}

fn new_branch(
    game: &'static rowbits_go_game,
    max_depth: usize,
    start: fn(&Game, u16) -> Branch<'_>,
) -> Checked<*mut rowbits_go_branch> {
    let max_depth = max_depth.try_into().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?;
    Ok(rowbits_go_branch::boxed(start(&game.game, max_depth), game))
}

/// Makes a branch with the game, the depth and the moves of `source`. Free it with
/// `rowbits_go_branch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_new_copy(
    source: *const rowbits_go_branch,
    branch: *mut *mut rowbits_go_branch,
) -> rowbits_status {
    call!({
        let (out, (source, hold)) = unsafe { (output(branch)?, shared(source)?.attached()?) };
        out.set(rowbits_go_branch::boxed(source.clone(), hold.0));
    })
}

/// Gives `branch`, which may be detached, the game, the depth and the moves of `source`. It
/// allocates only if `branch` lacks the room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_copy(
    branch: *mut rowbits_go_branch,
    source: *const rowbits_go_branch,
) -> rowbits_status {
    call!({
        let (copied, hold) = unsafe { shared(source) }?.attached()?;
        if !core::ptr::eq(branch, source) {
            unsafe { exclusive(branch) }?.rebase(hold.0);
            unsafe { branch_mut(branch) }?.clone_from(copied);
        }
    })
}

/// Lets go of the game, which may change or be freed once all its branches have. The branch keeps
/// its memory. Until it is rebased or copied into, any other use but freeing it is refused with
/// ROWBITS_ERROR_DETACHED. Detaching twice is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_detach(
    branch: *mut rowbits_go_branch,
) -> rowbits_status {
    call!({
        unsafe { exclusive(branch) }?.detach();
    })
}

/// Drops the branch's moves, and starts it from the current position and the rules of any game. It
/// keeps its depth, and the encore if it was made with it. It allocates only to hold a longer encore
/// than it has had room for. For a real move: detach every branch, play on the game, and rebase them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_rebase(
    branch: *mut rowbits_go_branch,
    game: *const rowbits_go_game,
) -> rowbits_status {
    call!({
        let (branch, game) = unsafe { (exclusive(branch)?, shared(game)?) };
        branch.rebase(game);
    })
}

/// Frees a branch. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_free(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        unsafe { free(branch) }?;
    })
}

/// `rowbits_go_game_play` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_play(
    branch: *mut rowbits_go_branch,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (removed, branch) = unsafe { (optional(removed)?, branch_mut(branch)?) };
        removed.set(branch.play_with(backend(), to_move(mv)?)?.into());
    })
}

/// `rowbits_go_game_play_as` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_play_as(
    branch: *mut rowbits_go_branch,
    color: rowbits_color,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (branch, removed) = unsafe { (branch_mut(branch)?, optional(removed)?) };
        removed.set(branch.play_as_with(backend(), player(color)?, to_move(mv)?)?.into());
    })
}

/// Takes the branch's last move back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_undo(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        require(unsafe { branch_mut(branch) }?.undo().is_some(), ROWBITS_ERROR_NO_MOVE)?;
    })
}

/// Takes all of the branch's moves back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_clear(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        unsafe { branch_mut(branch) }?.clear();
    })
}

/// `rowbits_go_game_check` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_check(
    branch: *const rowbits_go_branch,
    mv: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { branch_ref(branch) }?.check_with(backend(), to_move(mv)?)?;
    })
}

/// `rowbits_go_game_legal_moves` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_legal_moves(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(branch.legal_moves_with(backend()).into());
    })
}

/// Copies the branch's current position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_position(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (position_out(out)?, branch_ref(branch)?) };
        out.set((*branch.position()).into());
    })
}

/// `rowbits_go_game_recent` on a branch. It reaches back at least 8 positions into the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_recent(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_position,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let positions = unsafe { branch_ref(branch) }?.positions();
        unsafe { copy_recent(positions, out, capacity, count) }?;
    })
}

/// `rowbits_go_game_ending` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_ending(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_ending,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(ending_code(branch.ending()));
    })
}

/// `rowbits_go_game_moves` for the branch's own moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_moves(
    branch: *const rowbits_go_branch,
    moves: *mut rowbits_go_move,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { list_moves(branch_ref(branch)?.moves(), moves, capacity, count) }?;
    })
}

/// Copies the game's rules, with the encore if the branch was made with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_rules(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_rules,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, branch_ref(branch)?) };
        out.set(branch.rules().into());
    })
}

/// The `rowbits_go_game_cache_key` of a game with the same rules, moves and phase.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_cache_key(
    branch: *const rowbits_go_branch,
    recent_moves: usize,
    key: *mut u64,
) -> rowbits_status {
    call!({
        let (key, branch) = unsafe { (output(key)?, branch_ref(branch)?) };
        key.set(branch.cache_key_with(backend(), recent_moves));
    })
}
