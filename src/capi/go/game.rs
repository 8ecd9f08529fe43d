//! Games with history.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::rules::{ending_code, rowbits_go_ending, rowbits_go_rules};
use super::types::*;
use crate::Color;
use crate::capi::common::{backend, color_code, player, rowbits_color};
use crate::capi::pointers::{
    array, array_out, exclusive, free, optional, output, shared, write_list, write_only,
};
use crate::capi::status::*;
use crate::go::{Game, Move, Position};

/// A line of play with undo and superko. While it has branches, it refuses to change or be freed:
/// free them first, or see `rowbits_go_branch_detach`.
pub struct rowbits_go_game {
    pub(super) game: Game,
    pub(super) branches: AtomicUsize,
}

/// The most moves that any encoder looks back, for `rowbits_go_game_cache_key`.
pub const ROWBITS_GO_RECENT_MOVES: usize = 7;
const _: () = assert!(ROWBITS_GO_RECENT_MOVES == Game::RECENT_MOVES);

/// A move and who made it.
#[repr(C)]
pub struct rowbits_go_move {
    pub color: rowbits_color,
    /// A point, or ROWBITS_PASS.
    pub point: rowbits_go_point,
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
pub(super) unsafe fn copy_recent(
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

/// # Safety
///
/// As for [`write_list`].
pub(super) unsafe fn list_moves(
    moves: &[(Color, Move)],
    out: *mut rowbits_go_move,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    let coded = moves
        .iter()
        .map(|&(color, mv)| rowbits_go_move { color: color_code(color), point: move_code(mv) });
    // SAFETY: passed on to the caller.
    unsafe {
        if out.is_null() && capacity == 0 {
            return output(count).map(|count| count.set(moves.len()));
        }
        write_list((coded, moves.len()), out, capacity, count)
    }
}

/// Makes a game with the rules and the history of `source`, and no branches. Free it with
/// `rowbits_go_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_new_copy(
    source: *const rowbits_go_game,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let (game, source) = unsafe { (output(game)?, shared(source)?) };
        game.set(new_game(source.game.clone()));
    })
}

/// Makes `game` a copy of `source`. It allocates only if `game` lacks the room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_copy(
    game: *mut rowbits_go_game,
    source: *const rowbits_go_game,
) -> rowbits_status {
    call!({
        unsafe { shared(source) }?;
        if !core::ptr::eq(game, source) {
            let (game, source) = unsafe { (unshared(game)?, shared(source)?) };
            game.clone_from(&source.game);
        }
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

/// Lists the moves from the first on. With null and a `capacity` of 0 it writes only their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_moves(
    game: *const rowbits_go_game,
    moves: *mut rowbits_go_move,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { list_moves(shared(game)?.game.moves(), moves, capacity, count) }?;
    })
}

/// A key for a cache of a network's answers. Games and branches with equal keys have the same legal
/// moves, ending and score. Unlike `rowbits_go_key` it covers passes, superko bans, the rules and
/// komi, the handicap bonus, the button, the encore, and prisoners where they count. It also covers
/// the last `recent_moves` moves and their boards. Pass ROWBITS_GO_RECENT_MOVES, and equal keys have
/// the same input under every encoder. Fewer let more transpositions share a key.
/// The values may change between releases, so do not store them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_cache_key(
    game: *const rowbits_go_game,
    recent_moves: usize,
    key: *mut u64,
) -> rowbits_status {
    call!({
        let (key, game) = unsafe { (output(key)?, shared(game)?) };
        key.set(game.game.cache_key_with(backend(), recent_moves));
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

/// Starts a game from a copy of `start`. The suicide rule of `rules` replaces the position's. Free
/// the game with `rowbits_go_game_free`.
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

/// Sets the komi to any finite number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_set_komi(
    game: *mut rowbits_go_game,
    komi: f32,
) -> rowbits_status {
    call!({
        unsafe { unshared(game) }?.set_komi(komi)?;
    })
}

/// Makes this the game that its moves would have been under `rules`, with their komi. Moves that they forbid stay. A
/// change of ko, suicide, button or encore plays the game again, and allocates. It is refused with
/// ROWBITS_ERROR_PASS_FOR_KO if a move is a pass for ko under only one of the two rule sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_game_set_rules(
    game: *mut rowbits_go_game,
    rules: *const rowbits_go_rules,
) -> rowbits_status {
    call!({
        let (game, rules) = unsafe { (unshared(game)?, shared(rules)?) };
        game.set_rules(rules.checked()?)?;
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

/// Writes the rules, the start, the moves and a given outcome as bytes that every later release reads, and their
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
