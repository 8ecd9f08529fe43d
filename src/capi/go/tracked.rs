//! The board that keeps its chains up to date.

use alloc::boxed::Box;
use core::ffi::c_void;

use super::types::*;
use crate::capi::common::{ROWBITS_EMPTY, backend, color_code, player, rowbits_color};
use crate::capi::pointers::{exclusive, free, optional, output, shared, write_list};
use crate::capi::status::*;
use crate::go::{Point, TrackedBoard, TrackedChain};

/// A position that keeps its chains up to date, so that questions about them take constant time.
/// The library owns it. Only making it allocates.
// Transparent, so that a pointer to any board may be cast to this. `cfg_attr` hides that from
// cbindgen, which would otherwise put the inner type's name in the header.
#[cfg_attr(true, repr(transparent))]
pub struct rowbits_go_tracked(pub(super) TrackedBoard);

/// The chain on a point. Without a stone, `color` is ROWBITS_EMPTY and the counts are 0.
#[repr(C)]
pub struct rowbits_go_chain_info {
    /// The stone that stands for the chain, until its stones change, or ROWBITS_NONE.
    pub id: rowbits_go_point,
    pub color: rowbits_color,
    pub stone_count: u32,
    pub liberty_count: u32,
    /// Its one liberty if it is in atari, or ROWBITS_NONE.
    pub last_liberty: rowbits_go_point,
    pub reserved: [u32; 3],
}

/// Whether to accept an empty point. It may ask about the board through the pointer that it is
/// given, until it returns, but not change it. It must return: it must not throw or `longjmp`.
pub type rowbits_go_accept = Option<
    unsafe extern "C" fn(
        board: *const rowbits_go_tracked,
        point: rowbits_go_point,
        context: *mut c_void,
    ) -> bool,
>;

/// # Safety
///
/// As for [`shared`].
#[inline(always)]
unsafe fn board_and_point<'a>(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
) -> Checked<(&'a TrackedBoard, Point)> {
    // SAFETY: passed on to the caller.
    let board = unsafe { &shared(board)?.0 };
    Ok((board, point_on(board.size(), point)?))
}

/// # Safety
///
/// As for [`write_list`].
unsafe fn list_ids<'a>(
    chains: impl Iterator<Item = TrackedChain<'a>> + Clone,
    ids: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    let (len, codes) = (chains.clone().count(), chains.map(|chain| point_code(Some(chain.id()))));
    // SAFETY: passed on to the caller.
    unsafe { write_list((codes, len), ids, capacity, count) }
}

/// Finds the chains of a position. Free the board with `rowbits_go_tracked_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_new(
    position: *const rowbits_go_position,
    board: *mut *mut rowbits_go_tracked,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (output(board)?, position_ref(position)?) };
        let mut board = Box::new(rowbits_go_tracked(TrackedBoard::empty_board(position.size())));
        board.0.restore_with(backend(), position);
        out.set(Box::into_raw(board));
    })
}

/// Frees a tracked board. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_free(board: *mut rowbits_go_tracked) -> rowbits_status {
    call!({
        unsafe { free(board) }?;
    })
}

/// Makes `board` a copy of `source`, as at the start of a playout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_copy(
    board: *mut rowbits_go_tracked,
    source: *const rowbits_go_tracked,
) -> rowbits_status {
    call!({
        unsafe { shared(source) }?;
        if !core::ptr::eq(board, source) {
            let (board, source) = unsafe { (exclusive(board)?, shared(source)?) };
            board.0.clone_from(&source.0);
        }
    })
}

/// Becomes a position, and rebuilds only the chains that differ. To take moves back, keep the
/// position from before them. It leaves no last move, and chains may get other ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_restore(
    board: *mut rowbits_go_tracked,
    position: *const rowbits_go_position,
) -> rowbits_status {
    call!({
        let (board, position) = unsafe { (exclusive(board)?, position_ref(position)?) };
        board.0.restore_with(backend(), position);
    })
}

/// Copies the position, for its hashes, its ko and the whole-board calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_position(
    board: *const rowbits_go_tracked,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, board) = unsafe { (position_out(out)?, shared(board)?) };
        out.set((*board.0.position()).into());
    })
}

/// `rowbits_go_play` on a tracked board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_play(
    board: *mut rowbits_go_tracked,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (removed, board) = unsafe { (optional(removed)?, exclusive(board)?) };
        board.0.play_with(backend(), to_move(mv)?)?;
        removed.set(board.0.last_removed().into());
    })
}

/// `rowbits_go_play_as` on a tracked board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_play_as(
    board: *mut rowbits_go_tracked,
    color: rowbits_color,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (board, removed) = unsafe { (&mut exclusive(board)?.0, optional(removed)?) };
        board.play_as_with(backend(), player(color)?, to_move(mv)?)?;
        removed.set(board.last_removed().into());
    })
}

/// Gives the turn to a player. A change lifts the ko ban.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_set_to_move(
    board: *mut rowbits_go_tracked,
    color: rowbits_color,
) -> rowbits_status {
    call!({
        unsafe { exclusive(board) }?.0.set_to_move(player(color)?);
    })
}

/// Whose turn it is, and the point of the last move or ROWBITS_NONE. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_turn(
    board: *const rowbits_go_tracked,
    to_move: *mut rowbits_color,
    last_play: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let (board, to_move, last_play) =
            unsafe { (&shared(board)?.0, optional(to_move)?, optional(last_play)?) };
        to_move.set(color_code(board.to_move()));
        last_play.set(point_code(board.last_play()));
    })
}

/// The liberties of the chain on a point, or 0 without a stone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_liberty_count(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        unsafe { output(count) }?.set(board.liberty_count(point));
    })
}

/// The chain on a point: its facts, stones and liberties. Any of the three may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_chain(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    info: *mut rowbits_go_chain_info,
    stones: *mut rowbits_go_set,
    liberties: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        let (facts, stones, liberties) =
            unsafe { (optional(info)?, optional(stones)?, optional(liberties)?) };
        let chain = board.chain(point);
        stones.set(chain.map(TrackedChain::stones).unwrap_or_default().into());
        liberties.set(chain.map(TrackedChain::liberties).unwrap_or_default().into());
        if !info.is_null() {
            facts.set(rowbits_go_chain_info {
                id: point_code(chain.map(TrackedChain::id)),
                color: chain.map(TrackedChain::color).map_or(ROWBITS_EMPTY, color_code),
                stone_count: chain.map_or(0, TrackedChain::stone_count) as u32,
                liberty_count: board.liberty_count(point) as u32,
                last_liberty: point_code(chain.and_then(TrackedChain::last_liberty)),
                reserved: [0; 3],
            });
        }
    })
}

/// Lists the ids of all chains, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_chains(
    board: *const rowbits_go_tracked,
    ids: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { list_ids(shared(board)?.0.chains(), ids, capacity, count) }?;
    })
}

/// `rowbits_go_in_atari`, from the stored counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_in_atari(
    board: *const rowbits_go_tracked,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, board) = unsafe { (output(out)?, shared(board)?) };
        out.set(board.0.in_atari().into());
    })
}

/// `rowbits_go_liberty_classes`, from the stored counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_liberty_classes(
    board: *const rowbits_go_tracked,
    four_sets: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, board) = unsafe { (output(four_sets.cast())?, shared(board)?) };
        out.set(board.0.liberty_classes().sets().map(rowbits_go_set::from));
    })
}

/// Lists the empty points, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_empty_points(
    board: *const rowbits_go_tracked,
    points: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let empty = unsafe { shared(board) }?.0.empty_points();
        let codes = empty.iter().map(|&point| point_code(Some(point)));
        unsafe { write_list((codes, empty.len()), points, capacity, count) }?;
    })
}

/// Lists the ids of the chains next to a point. A capacity of 4 holds any list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_chains_beside(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    ids: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        let chains = board.chains_beside(point);
        unsafe { list_ids(chains, ids, capacity, count) }?;
    })
}

/// Lists the ids of the enemy chains that touch the chain on a point. A capacity of
/// ROWBITS_GO_MAX_POINTS holds any list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_adjacent_enemies(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    ids: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        let enemies = board.chain(point).into_iter().flat_map(TrackedChain::adjacent_enemies);
        unsafe { list_ids(enemies, ids, capacity, count) }?;
    })
}

/// The status that `rowbits_go_tracked_play_as` would return for a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_check(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { shared(board) }?.0.check(player(color)?, to_point(point)?)?;
    })
}

/// The liberties that a legal move's chain would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_liberties_after(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        let count = unsafe { output(count) }?;
        count.set(board.liberties_after_with(backend(), player(color)?, point)?);
    })
}

/// The number of stones that a move would take: 0 if it is illegal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_capture_count(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        unsafe { output(count) }?.set(board.capture_count(player(color)?, point));
    })
}

/// Whether a move is legal, and would leave its own chain one liberty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_is_self_atari(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
    is_self_atari: *mut bool,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        let is_self_atari = unsafe { output(is_self_atari) }?;
        is_self_atari.set(board.is_self_atari_with(backend(), player(color)?, point));
    })
}

/// Whether a point is one of a player's eyes, as in `rowbits_go_eyes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_is_eye(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
    is_eye: *mut bool,
) -> rowbits_status {
    call!({
        let (board, point) = unsafe { board_and_point(board, point) }?;
        unsafe { output(is_eye) }?.set(board.is_eye(player(color)?, point));
    })
}

/// A point's code with its atari bits, as in `rowbits_go_patterns`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_pattern(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    pattern: *mut u32,
) -> rowbits_status {
    call!({
        let found = unsafe { shared(board) }?.0.pattern(to_point(point)?);
        unsafe { output(pattern) }?.set(found.ok_or(Refusal(ROWBITS_ERROR_POINT))?.code());
    })
}

/// The empty points whose code the last move changed, with those that it emptied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_changed_patterns(
    board: *const rowbits_go_tracked,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, board) = unsafe { (output(out)?, shared(board)?) };
        out.set(board.0.changed_patterns_with(backend()).into());
    })
}

/// An empty point chosen uniformly by 64 random bits, among those that `accept` passes, or
/// ROWBITS_NONE. It tries each at most once. A null `accept` passes all. The high bits decide, so
/// `rand()` will not do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_pick_empty(
    board: *mut rowbits_go_tracked,
    random: u64,
    accept: rowbits_go_accept,
    context: *mut c_void,
    point: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let (board, out) = unsafe { (&mut exclusive(board)?.0, output(point)?) };
        out.set(point_code(board.pick_empty_where(random, |board, point| {
            let (board, point) = (core::ptr::from_ref(board).cast(), point_code(Some(point)));
            // SAFETY: the caller vouches for its function, which only reads the board.
            accept.is_none_or(|accept| unsafe { accept(board, point, context) })
        })));
    })
}

/// Says where the last move was, or ROWBITS_NONE, as after a takeback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_tracked_set_last_play(
    board: *mut rowbits_go_tracked,
    point: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { exclusive(board) }?.0.set_last_play(point_or_none(point)?)?;
    })
}
