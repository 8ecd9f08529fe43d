//! Making, playing on and storing positions.

use core::ffi::c_char;
use std::string::ToString;

use super::types::*;
use crate::capi::common::*;
use crate::capi::pointers::{array, optional, output, write_only, write_text};
use crate::capi::status::{
    Checked, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH, require, rowbits_status,
};
use crate::go::{Board, PointSet, Position};
use crate::simd::on_backend;
use crate::{AnyBackend, Color, LengthError};

/// The number of points on the largest board.
pub const ROWBITS_GO_MAX_POINTS: usize = 441;
/// Bytes that hold any packed position of this release.
pub const ROWBITS_GO_MAX_PACKED: usize = 125;

/// A position's facts other than its stones.
#[repr(C)]
pub struct rowbits_go_info {
    pub width: i32,
    pub height: i32,
    pub to_move: rowbits_color,
    /// The point banned to the player to move, or ROWBITS_NONE.
    pub ko: rowbits_go_point,
    /// How many of the last moves were passes: 0, 1, or 2 for two or more.
    pub passes: u32,
    /// The stones that Black has taken, then those that White has.
    pub prisoners: [u32; 2],
    pub suicide: bool,
    /// The hash of the stones alone. Both hashes are the same in every release.
    pub stones_hash: u64,
    /// The hash of the stones, the size, the player to move and the ko. It ignores passes.
    pub key: u64,
    pub reserved: [u64; 4],
}

/// An empty board with Black to move. `suicide` lets chains of two or more remove themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_init(
    position: *mut rowbits_go_position,
    width: i32,
    height: i32,
    suicide: bool,
) -> rowbits_status {
    call!({
        let mut empty = Position::new(to_size(width, height)?);
        empty.set_suicide(suicide);
        unsafe { position_out(position) }?.set(empty.into());
    })
}

/// A position from width x height cells in reading order, each ROWBITS_EMPTY, _BLACK or _WHITE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_from_cells(
    position: *mut rowbits_go_position,
    width: i32,
    height: i32,
    suicide: bool,
    cells: *const u8,
    len: usize,
    to_move: rowbits_color,
) -> rowbits_status {
    call!({
        let (size, cells) = (to_size(width, height)?, unsafe { array(cells, len) }?);
        require(cells.iter().all(|&cell| cell <= 2), ROWBITS_ERROR_ARGUMENT)?;
        let stones = |code: u8| PointSet::from_cells(size, cells, |&cell| cell == code);
        let board = Board::from_stones(size, stones(1)?, stones(2)?)?;
        let mut setup = Position::from_board(board, player(to_move)?)?;
        setup.set_suicide(suicide);
        unsafe { position_out(position) }?.set(setup.into());
    })
}

/// Writes the cells that `rowbits_go_from_cells` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_to_cells(
    position: *const rowbits_go_position,
    cells: *mut u8,
    len: usize,
) -> rowbits_status {
    call!({
        let (board, mut found) =
            (unsafe { position_ref(position) }?.board(), [0; ROWBITS_GO_MAX_POINTS]);
        LengthError::check(board.size().area(), len)?;
        board.stones(Color::Black).write_cells(board.size(), &mut found[..len], 1, 0)?;
        for index in board.stones(Color::White).iter().filter_map(|at| board.size().index(at)) {
            found[index] = 2;
        }
        unsafe { write_only(cells, len) }?.push(&found[..len]);
    })
}

/// Reads a position's facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_info(
    position: *const rowbits_go_position,
    info: *mut rowbits_go_info,
) -> rowbits_status {
    call!({
        let position = unsafe { position_ref(position) }?;
        unsafe { output(info) }?.set(rowbits_go_info {
            width: position.size().width() as i32,
            height: position.size().height() as i32,
            to_move: color_code(position.to_move()),
            ko: point_code(position.ko()),
            passes: position.passes(),
            prisoners: position.prisoners,
            suicide: position.allows_suicide(),
            stones_hash: position.stones_hash(),
            key: position.key(),
            reserved: [0; 4],
        });
    })
}

/// Gives the turn to a player. A change lifts the ko ban.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_set_to_move(
    position: *mut rowbits_go_position,
    color: rowbits_color,
) -> rowbits_status {
    call!({
        unsafe { position_mut(position) }?.set_to_move(player(color)?);
    })
}

/// Bans a ko to the player to move, or lifts the ban with ROWBITS_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_set_ko(
    position: *mut rowbits_go_position,
    ko: rowbits_go_point,
) -> rowbits_status {
    call!({
        let position = unsafe { position_mut(position) }?;
        let ko = (ko != ROWBITS_NONE).then(|| point_on(position.size(), ko)).transpose()?;
        position.set_ko(ko)?;
    })
}

/// Sets the number of stones that a player has taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_set_prisoners(
    position: *mut rowbits_go_position,
    color: rowbits_color,
    count: u32,
) -> rowbits_status {
    call!({
        unsafe { position_mut(position) }?.set_prisoners(player(color)?, count);
    })
}

/// Sets whether chains of two or more may remove themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_set_suicide(
    position: *mut rowbits_go_position,
    allowed: bool,
) -> rowbits_status {
    call!({
        unsafe { position_mut(position) }?.set_suicide(allowed);
    })
}

/// # Safety
///
/// `removed` is null, or valid as for [`output`].
#[inline(always)]
unsafe fn play<const CHECKED: bool>(
    position: &mut Position,
    color: Option<Color>,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> Checked<()> {
    let (b, color, mv) = (backend(), color.unwrap_or(position.to_move()), to_move(mv)?);
    // Most callers decline the stones, and get a copy of the kernel that never stores them.
    if removed.is_null() {
        let outcome = on_backend!(b: AnyBackend, |simd| {
            position.apply::<_, CHECKED>(simd, color, mv).map(drop)
        });
        return Ok(outcome?);
    }
    // SAFETY: passed on to the caller.
    unsafe { output(removed) }?.set(position.apply::<_, CHECKED>(b, color, mv)?.into());
    Ok(())
}

/// Plays a move for the player to move, under simple ko. `removed`, which may be null, gets the
/// captured stones, or after a suicide the mover's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_play(
    position: *mut rowbits_go_position,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let position = unsafe { position_mut(position) }?;
        unsafe { play::<true>(position, None, mv, removed) }?;
    })
}

/// `rowbits_go_play` for either player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_play_as(
    position: *mut rowbits_go_position,
    color: rowbits_color,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (position, color) = (unsafe { position_mut(position) }?, player(color)?);
        unsafe { play::<true>(position, Some(color), mv, removed) }?;
    })
}

/// `rowbits_go_play`, even if the move retakes a ko or is suicide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_play_unchecked(
    position: *mut rowbits_go_position,
    mv: rowbits_go_point,
    removed: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let position = unsafe { position_mut(position) }?;
        unsafe { play::<false>(position, None, mv, removed) }?;
    })
}

/// The status that `rowbits_go_play` would return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_check(
    position: *const rowbits_go_position,
    mv: rowbits_go_point,
) -> rowbits_status {
    call!({
        unsafe { position_ref(position) }?.check_with(backend(), to_move(mv)?)?;
    })
}

/// The position's image under a symmetry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_transform(
    position: *const rowbits_go_position,
    symmetry: rowbits_symmetry,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (position_out(out)?, position_ref(position)?) };
        out.set(position.transformed(to_symmetry(symmetry)?).into());
    })
}

/// The position with the players exchanged: stones, prisoners and turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_colors_reversed(
    position: *const rowbits_go_position,
    out: *mut rowbits_go_position,
) -> rowbits_status {
    call!({
        let (out, position) = unsafe { (position_out(out)?, position_ref(position)?) };
        out.set(position.colors_reversed().into());
    })
}

/// The least key among the position's eight images. `symmetry`, which may be null, gives that image.
/// Like `rowbits_go_key`, it ignores passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_canonical_key(
    position: *const rowbits_go_position,
    key: *mut u64,
    symmetry: *mut rowbits_symmetry,
) -> rowbits_status {
    call!({
        let (key, symmetry) = unsafe { (output(key)?, optional(symmetry)?) };
        let (least, image) = unsafe { position_ref(position) }?.canonical_image();
        key.set(least);
        symmetry.set(image as rowbits_symmetry);
    })
}

/// Writes the stored form, which every later release reads on every target, and its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_pack(
    position: *const rowbits_go_position,
    bytes: *mut u8,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        let (packed, len) = (unsafe { position_ref(position) }?.pack(), unsafe { output(len) }?);
        require(packed.len() <= capacity, ROWBITS_ERROR_LENGTH)?;
        unsafe { write_only(bytes, packed.len()) }?.push(&packed);
        len.set(packed.len());
    })
}

/// Reads and checks the stored form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_position_unpack(
    position: *mut rowbits_go_position,
    bytes: *const u8,
    len: usize,
) -> rowbits_status {
    call!({
        let (position, bytes) = unsafe { (position_out(position)?, array(bytes, len)?) };
        position.set(Position::unpack(bytes)?.into());
    })
}

/// Writes a diagram. 2048 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_print(
    position: *const rowbits_go_position,
    text: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let diagram = unsafe { position_ref(position) }?.to_string();
        unsafe { write_text(text, capacity, &diagram) }?;
    })
}

/// The transposition key, as in `rowbits_go_info`. It ignores passes: a game that two passes have
/// ended has the key that it had before them. To cache answers, use `rowbits_go_game_cache_key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_key(
    position: *const rowbits_go_position,
    key: *mut u64,
) -> rowbits_status {
    call!({
        let (key, position) = unsafe { (output(key)?, position_ref(position)?) };
        key.set(position.key());
    })
}

/// Whether the last two moves were passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_is_over(
    position: *const rowbits_go_position,
    is_over: *mut bool,
) -> rowbits_status {
    call!({
        let (is_over, position) = unsafe { (output(is_over)?, position_ref(position)?) };
        is_over.set(position.is_over());
    })
}

/// Whether two positions have the same stones and the same facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_equal(
    a: *const rowbits_go_position,
    b: *const rowbits_go_position,
    equal: *mut bool,
) -> rowbits_status {
    call!({
        let (equal, a, b) = unsafe { (output(equal)?, position_ref(a)?, position_ref(b)?) };
        equal.set(a == b);
    })
}
