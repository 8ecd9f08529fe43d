//! Games with history, and search branches on them.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::rules::{
    ending_code, rowbits_go_ending, rowbits_go_ko_rule, rowbits_go_rules, to_ko_rule,
};
use super::types::*;
use crate::capi::common::{backend, player, rowbits_color};
use crate::capi::pointers::{
    array, array_out, exclusive, free, optional, output, shared, write_only,
};
use crate::capi::status::*;
use crate::go::{Branch, Game, Position};

/// A line of play with undo and superko. While it has branches, it refuses to change or be freed.
pub struct rowbits_go_game {
    pub(super) game: Game,
    branches: AtomicUsize,
}

/// One thread's moves on top of a shared game. Only making it allocates.
pub struct rowbits_go_branch {
    pub(super) branch: Branch<'static>,
    /// The game's count, which keeps the game alive and unchanged for as long as it is borrowed.
    siblings: &'static AtomicUsize,
}

pub(super) fn new_game(game: Game) -> *mut rowbits_go_game {
    Box::into_raw(Box::new(rowbits_go_game { game, branches: AtomicUsize::new(0) }))
}

/// # Safety
///
/// As for [`exclusive`].
unsafe fn unshared<'a>(game: *mut rowbits_go_game) -> Checked<&'a mut Game> {
    // SAFETY: passed on to the caller; and no branch borrows the game.
    unsafe {
        require(shared(game)?.branches.load(Ordering::Acquire) == 0, ROWBITS_ERROR_IN_USE)?;
        Ok(&mut exclusive(game)?.game)
    }
}

/// # Safety
///
/// As for [`array_out`].
unsafe fn copy_recent(
    positions: &[Position],
    out: *mut rowbits_go_position,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    let recent = &positions[positions.len().saturating_sub(capacity)..];
    // SAFETY: passed on to the caller.
    unsafe {
        let count = output(count)?;
        for (slot, &position) in array_out(out, recent.len())?.iter_mut().zip(recent) {
            position_out(slot.as_mut_ptr())?.set(position.into());
        }
        count.set(recent.len());
    }
    Ok(())
}

/// Starts a game from a copy of `start`, whose suicide rule it keeps. Free it with
/// `rowbits_go_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_new(
    start: *const rowbits_go_position,
    ko_rule: rowbits_go_ko_rule,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let ko_rule = to_ko_rule(ko_rule)?;
        let (game, start) = unsafe { (output(game)?, position_ref(start)?) };
        game.set(new_game(Game::new(*start, ko_rule)));
    })
}

/// Frees a game that has no branches. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_free(game: *mut rowbits_go_game) -> rowbits_status {
    call!({
        if !game.is_null() {
            unsafe { unshared(game) }?;
            unsafe { free(game) }?;
        }
    })
}

/// `rowbits_go_play`, under the game's ko rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_play(
    game: *mut rowbits_go_game,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (removed, game) = unsafe { (optional(removed)?, unshared(game)?) };
        removed.set(game.play_with(backend(), to_move(mv)?)?.into());
    })
}

/// `rowbits_go_play_as`, under the game's ko rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_play_as(
    game: *mut rowbits_go_game,
    color: rowbits_color,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (game, removed) = unsafe { (unshared(game)?, optional(removed)?) };
        removed.set(game.play_as_with(backend(), player(color)?, to_move(mv)?)?.into());
    })
}

/// `rowbits_go_play_unchecked`, which ignores superko too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_play_unchecked(
    game: *mut rowbits_go_game,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (game, removed) = unsafe { (unshared(game)?, optional(removed)?) };
        removed.set(game.force(backend(), game.position().to_move(), to_move(mv)?)?.into());
    })
}

/// Takes the last move back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_undo(game: *mut rowbits_go_game) -> rowbits_status {
    call!({
        require(unsafe { unshared(game) }?.undo().is_some(), ROWBITS_ERROR_NO_MOVE)?;
    })
}

/// Gives the turn to a player. It is no move, and cannot be undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_set_to_move(
    game: *mut rowbits_go_game,
    color: rowbits_color,
) -> rowbits_status {
    call!({
        unsafe { unshared(game) }?.set_to_move(player(color)?);
    })
}

/// The status that `rowbits_go_game_play` would return for the move itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_check(
    game: *const rowbits_go_game,
    mv: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { shared(game) }?.game.check_with(backend(), to_move(mv)?)?;
    })
}

/// The legal points, exact under the game's ko rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_legal_moves(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(game.game.legal_moves_with(backend()).into());
    })
}

/// Copies the current position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_position(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (position_out(out)?, shared(game)?) };
        out.set((*game.game.position()).into());
    })
}

/// Copies the latest positions, at most `capacity`, with the current one last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_recent(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_position,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let positions = unsafe { shared(game) }?.game.positions();
        unsafe { copy_recent(positions, out, capacity, count) }?;
    })
}

/// Starts a branch from the game's current position, with room for `max_depth` moves (65535 at
/// most). Free it with `rowbits_go_branch_free`.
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
    let branch =
        start(&game.game, max_depth.try_into().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?);
    game.branches.fetch_add(1, Ordering::Relaxed);
    Ok(Box::into_raw(Box::new(rowbits_go_branch { branch, siblings: &game.branches })))
}

/// Frees a branch. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_free(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        if !branch.is_null() {
            let siblings = unsafe { shared(branch) }?.siblings;
            unsafe { free(branch) }?;
            siblings.fetch_sub(1, Ordering::Release);
        }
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
        let (removed, branch) = unsafe { (optional(removed)?, exclusive(branch)?) };
        removed.set(branch.branch.play_with(backend(), to_move(mv)?)?.into());
    })
}

/// Takes the branch's last move back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_undo(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        require(unsafe { exclusive(branch) }?.branch.undo().is_some(), ROWBITS_ERROR_NO_MOVE)?;
    })
}

/// Takes all of the branch's moves back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_clear(branch: *mut rowbits_go_branch) -> rowbits_status {
    call!({
        unsafe { exclusive(branch) }?.branch.clear();
    })
}

/// `rowbits_go_game_check` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_check(
    branch: *const rowbits_go_branch,
    mv: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { shared(branch) }?.branch.check_with(backend(), to_move(mv)?)?;
    })
}

/// `rowbits_go_game_legal_moves` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_legal_moves(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, shared(branch)?) };
        out.set(branch.branch.legal_moves_with(backend()).into());
    })
}

/// Copies the branch's current position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_position(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (position_out(out)?, shared(branch)?) };
        out.set((*branch.branch.position()).into());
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
        let positions = unsafe { shared(branch) }?.branch.positions();
        unsafe { copy_recent(positions, out, capacity, count) }?;
    })
}

/// The number of lines of `depth` moves, from 0 to 255. A pass is a move, and two end a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_perft(
    game: *const rowbits_go_game,
    depth: i32,
    nodes: *mut u64,
) -> rowbits_status {
    call!({
        let depth = depth.try_into().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?;
        let (nodes, game) = unsafe { (output(nodes)?, shared(game)?) };
        nodes.set(game.game.perft_with(backend(), depth));
    })
}

/// `rowbits_go_game_new` under a whole rule set, whose suicide rule replaces the position's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_new_with_rules(
    start: *const rowbits_go_position,
    rules: *const rowbits_go_rules,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let (game, start, rules) = unsafe { (output(game)?, position_ref(start)?, shared(rules)?) };
        game.set(new_game(Game::with_rules(*start, rules.checked()?)));
    })
}

/// Copies the game's rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_rules(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_rules,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(game.game.rules().into());
    })
}

/// How the last move ended the game, if it did. A further move reopens the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_ending(
    game: *const rowbits_go_game,
    out: *mut rowbits_go_ending,
) -> rowbits_status {
    call!({
        let (out, game) = unsafe { (output(out)?, shared(game)?) };
        out.set(ending_code(game.game.ending()));
    })
}

/// `rowbits_go_game_ending` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_branch_ending(
    branch: *const rowbits_go_branch,
    out: *mut rowbits_go_ending,
) -> rowbits_status {
    call!({
        let (out, branch) = unsafe { (output(out)?, shared(branch)?) };
        out.set(ending_code(branch.branch.ending()));
    })
}

/// Writes the rules, the start and the moves as bytes that every later release reads, and their
/// number to `len`. With null and a `capacity` of 0 it writes only that number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_pack(
    game: *const rowbits_go_game,
    bytes: *mut u8,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        let (packed, len) = (unsafe { shared(game) }?.game.pack(), unsafe { output(len) }?);
        if !bytes.is_null() || capacity != 0 {
            require(packed.len() <= capacity, ROWBITS_ERROR_LENGTH)?;
            unsafe { write_only(bytes, packed.len()) }?.push(&packed);
        }
        len.set(packed.len());
    })
}

/// Makes a game from what `rowbits_go_game_pack` wrote. Free it with `rowbits_go_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_unpack(
    bytes: *const u8,
    len: usize,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let (game, bytes) = unsafe { (output(game)?, array(bytes, len)?) };
        game.set(new_game(Game::unpack(bytes)?));
    })
}
