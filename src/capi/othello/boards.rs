//! Othello's work on many boards: children, batches, perft and playouts.

use alloc::vec::Vec;

use super::types::{checked_boards, rowbits_othello_board, to_move};
use crate::Color;
use crate::capi::common::backend;
use crate::capi::pointers::{Span, apart, array, array_mut, array_out, output, write_only};
use crate::capi::status::*;
use crate::othello::{Board, Playout, Playouts, Position, SquareSet};

/// A board one move on.
#[repr(C)]
pub struct rowbits_othello_child {
    pub board: rowbits_othello_board,
    /// The opponent's legal moves there.
    pub legal_moves: u64,
    pub square: i32,
    /// The number of those moves.
    pub mobility: i32,
    /// The discs that the move flipped.
    pub flips: u64,
}

/// How one playout ended, from the side of the player who was to move at its leaf: a board
/// has no colours.
#[repr(C)]
pub struct rowbits_othello_playout {
    pub board: rowbits_othello_board,
    /// The final margin: the winner gets the empty squares.
    pub score: i32,
    /// The number of moves, with the forced passes before the last disc.
    pub moves: u32,
    pub reserved: u64,
}

impl From<Playout> for rowbits_othello_playout {
    fn from(game: Playout) -> Self {
        Self {
            board: game.board().into(),
            score: game.score(),
            moves: game.moves() as u32,
            reserved: 0,
        }
    }
}

/// The board after each legal square, for move ordering. A capacity of 64 holds any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_children(
    board: rowbits_othello_board,
    children: *mut rowbits_othello_child,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (found, count) = (board.checked()?.children_with(backend()), unsafe { output(count) }?);
        let len = found.len();
        require(len <= capacity, ROWBITS_ERROR_LENGTH)?;
        for (slot, child) in unsafe { array_out(children, len) }?.iter_mut().zip(found) {
            slot.write(rowbits_othello_child {
                board: child.board().into(),
                legal_moves: child.legal_moves().bits(),
                square: child.square().index() as i32,
                mobility: child.mobility() as i32,
                flips: child.flips().bits(),
            });
        }
        count.set(len);
    })
}

/// `rowbits_othello_legal_moves` for `count` boards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_legal_moves_each(
    boards: *const rowbits_othello_board,
    out: *mut u64,
    count: usize,
) -> rowbits_status {
    call!({
        apart(&[Span::of(boards, count), Span::of(out, count)])?;
        let (boards, mut out) =
            unsafe { (checked_boards(boards, count)?, write_only(out.cast(), count)?) };
        // The kernel wants a slice of values, which the caller's array need not hold yet.
        let mut legal = [SquareSet::EMPTY; 64];
        for boards in boards.chunks(legal.len()) {
            Board::legal_moves_each_with(backend(), boards, &mut legal[..boards.len()])?;
            out.push(&legal[..boards.len()]);
        }
    })
}

/// Plays one move on each of `count` boards. If any is refused, no board changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play_each(
    boards: *mut rowbits_othello_board,
    moves: *const i32,
    count: usize,
) -> rowbits_status {
    call!({
        apart(&[Span::of(boards, count), Span::of(moves, count)])?;
        unsafe { checked_boards(boards, count) }?;
        let moves = unsafe { array(moves, count) }?
            .iter()
            .map(|&code| to_move(code))
            .collect::<Checked<Vec<_>>>()?;
        Board::play_each_with(
            backend(),
            unsafe { array_mut(boards.cast::<Board>(), count) }?,
            &moves,
        )?;
    })
}

/// The number of lines of `depth` moves, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_perft(
    board: rowbits_othello_board,
    depth: i32,
    nodes: *mut u64,
) -> rowbits_status {
    call!({
        let depth = depth.try_into().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?;
        unsafe { output(nodes) }?.set(board.checked()?.perft_with(backend(), depth));
    })
}

/// Plays `count` uniformly random games, with leaves and numbers as in `rowbits_go_playouts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_playouts(
    leaves: *const rowbits_othello_board,
    leaf_count: usize,
    seed: u64,
    first: u64,
    games: *mut rowbits_othello_playout,
    count: usize,
) -> rowbits_status {
    call!({
        require(leaf_count == 1 || leaf_count == count, ROWBITS_ERROR_LENGTH)?;
        apart(&[Span::of(leaves, leaf_count), Span::of(games, count)])?;
        let (leaves, games) =
            unsafe { (checked_boards(leaves, leaf_count)?, array_out(games, count)?) };
        let leaf =
            |game: usize| Position::from_board(leaves[game.min(leaf_count - 1)], Color::Black);
        Playouts::new(seed).starting_at(first).stream_games(
            backend(),
            count,
            leaf,
            |game, playout| {
                games[game].write(playout.into());
            },
        );
    })
}

/// Plays one uniformly random game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_playout_one(
    board: rowbits_othello_board,
    seed: u64,
    game: *mut rowbits_othello_playout,
) -> rowbits_status {
    call!({
        let leaf = Position::from_board(board.checked()?, Color::Black);
        unsafe { output(game) }?.set(Playouts::new(seed).one_with(backend(), &leaf).into());
    })
}
