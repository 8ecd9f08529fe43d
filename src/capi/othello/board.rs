//! One Othello board.

use alloc::string::ToString;
use core::ffi::c_char;

use super::types::{rowbits_othello_board, to_move, to_square};
use crate::capi::common::*;
use crate::capi::pointers::{array, array_out, exclusive, optional, output, text, write_text};
use crate::capi::status::*;
use crate::othello::{Board, Move, Position, SquareSet};

/// The start of a game, for Black.
#[unsafe(no_mangle)]
pub extern "C" fn rowbits_othello_start() -> rowbits_othello_board {
    Board::START.into()
}

/// A board from 64 cells, each ROWBITS_EMPTY, _BLACK or _WHITE, for the player to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_from_cells(
    cells: *const u8,
    len: usize,
    to_move: rowbits_color,
    out: *mut rowbits_othello_board,
) -> rowbits_status {
    call!({
        let (cells, mover) = (unsafe { array(cells, len) }?, player(to_move)?);
        require(len == 64, ROWBITS_ERROR_LENGTH)?;
        require(cells.iter().all(|&cell| cell <= 2), ROWBITS_ERROR_ARGUMENT)?;
        let [own, opponent] = [mover, mover.opponent()].map(|color| {
            cells
                .iter()
                .rfold(0, |bits, &cell| bits << 1 | u64::from(i32::from(cell) == color_code(color)))
        });
        unsafe { output(out) }?.set(rowbits_othello_board { own, opponent });
    })
}

/// Writes the cells that `rowbits_othello_from_cells` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_to_cells(
    board: rowbits_othello_board,
    to_move: rowbits_color,
    cells: *mut u8,
    len: usize,
) -> rowbits_status {
    call!({
        let position = Position::from_board(board.checked()?, player(to_move)?);
        require(len == 64, ROWBITS_ERROR_LENGTH)?;
        for (cell, square) in unsafe { array_out(cells, len) }?.iter_mut().zip(!SquareSet::EMPTY) {
            cell.write(position.get(square).map_or(ROWBITS_EMPTY, color_code) as u8);
        }
    })
}

/// Every square where the player to move may play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_legal_moves(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call!({
        unsafe { output(out) }?.set(board.checked()?.legal_moves_with(backend()).bits());
    })
}

/// The discs that a move would flip: none if it is not legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_flips(
    board: rowbits_othello_board,
    square: i32,
    out: *mut u64,
) -> rowbits_status {
    call!({
        let out = unsafe { output(out) }?;
        out.set(board.checked()?.flips_with(backend(), to_square(square)?).bits());
    })
}

/// Plays a move and gives the turn to the opponent. `flips` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: *mut u64,
) -> rowbits_status {
    call!({
        let (board, flips) = unsafe { (exclusive(board)?, optional(flips)?) };
        let mut next = board.checked()?;
        flips.set(next.play_with(backend(), to_move(mv)?)?.bits());
        *board = next.into();
    })
}

/// Takes back the last move, given the discs that it flipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_undo(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: u64,
) -> rowbits_status {
    call!({
        let (board, mv) = (unsafe { exclusive(board) }?, to_move(mv)?);
        let mut previous = board.checked()?;
        previous.undo(mv, flips.into());
        let mut replayed = previous;
        require(replayed.play_with(backend(), mv) == Ok(flips.into()), ROWBITS_ERROR_NO_MOVE)?;
        require(replayed == board.checked()?, ROWBITS_ERROR_NO_MOVE)?;
        *board = previous.into();
    })
}

/// Whether neither player has a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_is_over(
    board: rowbits_othello_board,
    is_over: *mut bool,
) -> rowbits_status {
    call!({
        unsafe { output(is_over) }?.set(board.checked()?.is_over_with(backend()));
    })
}

/// The margin of the player to move if the game ends here: the winner gets the empty squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_final_score(
    board: rowbits_othello_board,
    score: *mut i32,
) -> rowbits_status {
    call!({
        unsafe { output(score) }?.set(board.checked()?.final_score());
    })
}

/// The number of empty squares that touch an opponent's disc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_potential_mobility(
    board: rowbits_othello_board,
    count: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { output(count) }?.set(board.checked()?.potential_mobility());
    })
}

/// The discs of both players that touch an empty square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_frontier(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call!({
        unsafe { output(out) }?.set(board.checked()?.frontier().bits());
    })
}

/// Discs of both players that can never be flipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_stable(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call!({
        unsafe { output(out) }?.set(board.checked()?.stable_with(backend()).bits());
    })
}

/// The board's image under a symmetry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_transform(
    board: rowbits_othello_board,
    symmetry: rowbits_symmetry,
    out: *mut rowbits_othello_board,
) -> rowbits_status {
    call!({
        unsafe { output(out) }?.set(board.checked()?.transformed(to_symmetry(symmetry)?).into());
    })
}

/// A hash that is the same in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_key(
    board: rowbits_othello_board,
    key: *mut u64,
) -> rowbits_status {
    call!({
        unsafe { output(key) }?.set(board.checked()?.key());
    })
}

/// The key of the least of the eight images. `symmetry`, which may be null, gives that image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_canonical_key(
    board: rowbits_othello_board,
    key: *mut u64,
    symmetry: *mut rowbits_symmetry,
) -> rowbits_status {
    call!({
        let (key, symmetry) = unsafe { (output(key)?, optional(symmetry)?) };
        let (least, image) = board.checked()?.canonical();
        key.set(least.key());
        symmetry.set(image as rowbits_symmetry);
    })
}

/// The status that `rowbits_othello_play` would return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_check(
    board: rowbits_othello_board,
    mv: i32,
) -> rowbits_status {
    call!({
        board.checked()?.check_with(backend(), to_move(mv)?)?;
    })
}

/// `rowbits_othello_play` for a move that you know is legal. It also passes at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play_unchecked(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: *mut u64,
) -> rowbits_status {
    call!({
        let (board, flips) = unsafe { (exclusive(board)?, optional(flips)?) };
        let mut next = Board::new_unchecked(board.own, board.opponent);
        let flipped = next.play_unchecked_with(backend(), to_move(mv)?);
        *board = next.into();
        flips.set(flipped.bits());
    })
}

/// The number of legal moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_mobility(
    board: rowbits_othello_board,
    count: *mut usize,
) -> rowbits_status {
    call!({
        unsafe { output(count) }?.set(board.checked()?.mobility_with(backend()));
    })
}

/// The number of discs that a move would flip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_flip_count(
    board: rowbits_othello_board,
    square: i32,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let count = unsafe { output(count) }?;
        count.set(board.checked()?.flip_count_with(backend(), to_square(square)?));
    })
}

/// Reads a name such as "f5" or "56", or "pass".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_parse_move(
    name: *const c_char,
    mv: *mut i32,
) -> rowbits_status {
    call!({
        let parsed: Move =
            unsafe { text(name) }?.parse().map_err(|_| Refusal(ROWBITS_ERROR_POINT))?;
        let mv = unsafe { output(mv) }?;
        mv.set(parsed.square().map_or(ROWBITS_PASS, |square| square.index() as i32));
    })
}

/// Writes a move's name. Five bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_move_name(
    mv: i32,
    name: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let written = to_move(mv)?.to_string();
        unsafe { write_text(name, capacity, &written) }?;
    })
}

/// Writes a diagram. 256 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_print(
    board: rowbits_othello_board,
    to_move: rowbits_color,
    text: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let position = Position::from_board(board.checked()?, player(to_move)?);
        let diagram = position.to_string();
        unsafe { write_text(text, capacity, &diagram) }?;
    })
}
