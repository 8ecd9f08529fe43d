//! Direct calls for Go's shortest questions: no status, and a harmless answer to a bad argument.

use super::tracked::rowbits_go_tracked;
use super::types::*;
use crate::Color;
use crate::capi::common::{ROWBITS_EMPTY, ROWBITS_NONE, color_code, player, rowbits_color};
use crate::capi::pointers::shared;
use crate::go::{Move, Point, PointSet, TrackedBoard};

/// Answers a question about a point of a tracked board, if both arguments are good.
///
/// # Safety
///
/// As for [`shared`].
#[inline(always)]
unsafe fn ask<T>(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
    question: impl FnOnce(&TrackedBoard, Point) -> Option<T>,
) -> Option<T> {
    // SAFETY: passed on to the caller.
    question(&unsafe { shared(board) }.ok()?.0, to_point(point).ok()?)
}

#[inline(always)]
fn stone_code(stone: Option<Color>) -> rowbits_color {
    stone.map_or(ROWBITS_EMPTY, color_code)
}

/// The colour of the stone on a point, or ROWBITS_EMPTY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_color(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
) -> rowbits_color {
    // SAFETY: by the header's contract.
    let found = unsafe { position_ref(position) }.ok().zip(to_point(point).ok());
    stone_code(found.and_then(|(position, point)| position.board().get(point)))
}

/// `rowbits_go_pattern`, directly, or 0xFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_pattern(
    position: *const rowbits_go_position,
    point: rowbits_go_point,
) -> u16 {
    // SAFETY: by the header's contract.
    let found = unsafe { position_ref(position) }.ok().zip(to_point(point).ok());
    found.and_then(|(position, point)| position.board().pattern(point)).unwrap_or(u16::MAX)
}

/// `rowbits_go_set_contains`, directly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_set_contains(
    set: *const rowbits_go_set,
    point: rowbits_go_point,
) -> bool {
    // SAFETY: by the header's contract.
    let found = unsafe { shared(set.cast::<PointSet>()) }.ok().zip(to_point(point).ok());
    found.is_some_and(|(set, point)| set.contains(point))
}

/// The colour of the stone on a point of a tracked board, or ROWBITS_EMPTY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_color(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
) -> rowbits_color {
    // SAFETY: by the header's contract.
    stone_code(unsafe { ask(board, point, TrackedBoard::get) })
}

/// `rowbits_go_tracked_liberty_count`, directly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_liberty_count(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
) -> i32 {
    // SAFETY: by the header's contract.
    unsafe { ask(board, point, |board, point| Some(board.liberty_count(point) as i32)) }
        .unwrap_or(0)
}

/// `rowbits_go_tracked_pattern`, directly, or 0xFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_pattern(
    board: *const rowbits_go_tracked,
    point: rowbits_go_point,
) -> u32 {
    // SAFETY: by the header's contract.
    unsafe { ask(board, point, TrackedBoard::pattern) }.map_or(0xFFFF, |pattern| pattern.code())
}

/// Whether `rowbits_go_tracked_check` would allow the move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_is_legal(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
) -> bool {
    let question = |board: &TrackedBoard, point| Some(board.is_legal(player(color).ok()?, point));
    // SAFETY: by the header's contract.
    unsafe { ask(board, point, question) }.unwrap_or(false)
}

/// `rowbits_go_tracked_is_eye`, directly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_is_eye(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
) -> bool {
    let question = |board: &TrackedBoard, point| Some(board.is_eye(player(color).ok()?, point));
    // SAFETY: by the header's contract.
    unsafe { ask(board, point, question) }.unwrap_or(false)
}

/// `rowbits_go_tracked_is_self_atari`, directly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_direct_tracked_is_self_atari(
    board: *const rowbits_go_tracked,
    color: rowbits_color,
    point: rowbits_go_point,
) -> bool {
    let question =
        |board: &TrackedBoard, point| Some(board.is_self_atari(player(color).ok()?, point));
    // SAFETY: by the header's contract.
    unsafe { ask(board, point, question) }.unwrap_or(false)
}

/// A move's flat index: y * width + x, or the area for the pass. It is -1 off the board.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_go_direct_index(width: i32, height: i32, mv: rowbits_go_point) -> i32 {
    let found = to_size(width, height).ok().zip(to_move(mv).ok());
    found.and_then(|(size, mv)| mv.index(size)).map_or(-1, |index| index as i32)
}

/// The move with a flat index, or ROWBITS_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_go_direct_from_index(
    width: i32,
    height: i32,
    index: i32,
) -> rowbits_go_point {
    let found = to_size(width, height).ok().and_then(|size| Move::from_index(size, index as usize));
    found.map_or(ROWBITS_NONE, move_code)
}
