//! Othello.

use alloc::{string::ToString, vec::Vec};
use core::ffi::{c_char, c_void};

use super::common::*;
use super::pointers::{array, array_mut, array_out, exclusive, optional, output, text, write_text};
use super::status::*;
use crate::othello::{Board, Layout, Move, Playout, Playouts, Position, Square, SquareSet};
use crate::{Channels, Color};

/// The discs of the player to move and of the opponent. Bit 0 is a1, top left, and bit 63 is h8.
/// A square is its bit number; where a move is meant it may be ROWBITS_PASS.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_othello_board {
    pub own: u64,
    pub opponent: u64,
}

/// A board one move on.
#[repr(C)]
pub struct rowbits_othello_child {
    pub board: rowbits_othello_board,
    /// The opponent's legal moves there.
    pub legal_moves: u64,
    pub square: i32,
    /// The number of those moves.
    pub mobility: i32,
    pub reserved: u64,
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

impl rowbits_othello_board {
    #[inline(always)]
    fn checked(self) -> Checked<Board> {
        Ok(Board::new(self.own, self.opponent)?)
    }
}

impl From<Board> for rowbits_othello_board {
    #[inline(always)]
    fn from(Board { own, opponent }: Board) -> Self {
        Self { own, opponent }
    }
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

#[inline(always)]
fn to_square(code: i32) -> Checked<Square> {
    Square::from_index(code as usize).ok_or(Refusal(ROWBITS_ERROR_POINT))
}

#[inline(always)]
fn to_move(code: i32) -> Checked<Move> {
    if code == ROWBITS_PASS { Ok(Move::Pass) } else { to_square(code).map(Move::Play) }
}

/// Unsafe as [`array()`] is.
unsafe fn checked_boards<'a>(
    boards: *const rowbits_othello_board,
    count: usize,
) -> Checked<&'a [Board]> {
    // SAFETY: passed on to the caller; and both types are the same two words in C layout.
    let boards = unsafe { array(boards.cast::<Board>(), count) }?;
    let overlap = boards.iter().fold(0, |bits, board| bits | (board.own & board.opponent));
    require(overlap == 0, ROWBITS_ERROR_OVERLAP).map(|()| boards)
}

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
    call! {
        let (cells, mover) = (array(cells, len)?, player(to_move)?);
        require(len == 64, ROWBITS_ERROR_LENGTH)?;
        require(cells.iter().all(|&cell| cell <= 2), ROWBITS_ERROR_ARGUMENT)?;
        let [own, opponent] = [mover, mover.opponent()].map(|color| {
            cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(i32::from(cell) == color_code(color)))
        });
        output(out)?.set(rowbits_othello_board { own, opponent });
    }
}

/// Writes the cells that `rowbits_othello_from_cells` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_to_cells(
    board: rowbits_othello_board,
    to_move: rowbits_color,
    cells: *mut u8,
    len: usize,
) -> rowbits_status {
    call! {
        let position = Position::from_board(board.checked()?, player(to_move)?);
        require(len == 64, ROWBITS_ERROR_LENGTH)?;
        for (cell, square) in array_out(cells, len)?.iter_mut().zip(!SquareSet::EMPTY) {
            cell.write(position.get(square).map_or(ROWBITS_EMPTY, color_code) as u8);
        }
    }
}

/// Every square where the player to move may play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_legal_moves(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call! {
        output(out)?.set(board.checked()?.legal_moves_with(backend()).bits());
    }
}

/// The discs that a move would flip: none if it is not legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_flips(
    board: rowbits_othello_board,
    square: i32,
    out: *mut u64,
) -> rowbits_status {
    call! {
        output(out)?.set(board.checked()?.flips_with(backend(), to_square(square)?).bits());
    }
}

/// Plays a move and gives the turn to the opponent. `flips` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: *mut u64,
) -> rowbits_status {
    call! {
        let (board, flips) = (exclusive(board)?, optional(flips)?);
        let mut next = board.checked()?;
        flips.set(next.play_with(backend(), to_move(mv)?)?.bits());
        *board = next.into();
    }
}

/// Takes back the last move, given the discs that it flipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_undo(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: u64,
) -> rowbits_status {
    call! {
        let (board, mv) = (exclusive(board)?, to_move(mv)?);
        let mut previous = board.checked()?;
        previous.undo(mv, flips.into());
        let mut replayed = previous;
        require(replayed.play_with(backend(), mv) == Ok(flips.into()), ROWBITS_ERROR_NO_MOVE)?;
        require(replayed == board.checked()?, ROWBITS_ERROR_NO_MOVE)?;
        *board = previous.into();
    }
}

/// Whether neither player has a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_is_over(
    board: rowbits_othello_board,
    is_over: *mut bool,
) -> rowbits_status {
    call! {
        output(is_over)?.set(board.checked()?.is_over_with(backend()));
    }
}

/// The margin of the player to move if the game ends here: the winner gets the empty squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_final_score(
    board: rowbits_othello_board,
    score: *mut i32,
) -> rowbits_status {
    call! {
        output(score)?.set(board.checked()?.final_score());
    }
}

/// The number of empty squares that touch an opponent's disc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_potential_mobility(
    board: rowbits_othello_board,
    count: *mut usize,
) -> rowbits_status {
    call! {
        output(count)?.set(board.checked()?.potential_mobility());
    }
}

/// The discs of both players that touch an empty square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_frontier(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call! {
        output(out)?.set(board.checked()?.frontier().bits());
    }
}

/// Discs of both players that can never be flipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_stable(
    board: rowbits_othello_board,
    out: *mut u64,
) -> rowbits_status {
    call! {
        output(out)?.set(board.checked()?.stable_with(backend()).bits());
    }
}

/// The board's image under a symmetry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_transform(
    board: rowbits_othello_board,
    symmetry: rowbits_symmetry,
    out: *mut rowbits_othello_board,
) -> rowbits_status {
    call! {
        output(out)?.set(board.checked()?.transformed(to_symmetry(symmetry)?).into());
    }
}

/// A hash that is the same in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_key(
    board: rowbits_othello_board,
    key: *mut u64,
) -> rowbits_status {
    call! {
        output(key)?.set(board.checked()?.key());
    }
}

/// The key of the least of the eight images. `symmetry`, which may be null, gives that image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_canonical_key(
    board: rowbits_othello_board,
    key: *mut u64,
    symmetry: *mut rowbits_symmetry,
) -> rowbits_status {
    call! {
        let (key, symmetry) = (output(key)?, optional(symmetry)?);
        let (least, image) = board.checked()?.canonical();
        key.set(least.key());
        symmetry.set(image as rowbits_symmetry);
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
    call! {
        let (found, count) = (board.checked()?.children_with(backend()), output(count)?);
        let len = found.len();
        require(len <= capacity, ROWBITS_ERROR_LENGTH)?;
        for (slot, child) in array_out(children, len)?.iter_mut().zip(found) {
            slot.write(rowbits_othello_child {
                board: child.board().into(),
                legal_moves: child.legal_moves().bits(),
                square: child.square().index() as i32,
                mobility: child.mobility() as i32,
                reserved: 0,
            });
        }
        count.set(len);
    }
}

/// `rowbits_othello_legal_moves` for `count` boards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_legal_moves_each(
    boards: *const rowbits_othello_board,
    out: *mut u64,
    count: usize,
) -> rowbits_status {
    call! {
        let (boards, out) = (checked_boards(boards, count)?, array_mut(out.cast::<SquareSet>(), count)?);
        Board::legal_moves_each_with(backend(), boards, out)?;
    }
}

/// Plays one move on each of `count` boards. If any is refused, no board changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play_each(
    boards: *mut rowbits_othello_board,
    moves: *const i32,
    count: usize,
) -> rowbits_status {
    call! {
        checked_boards(boards, count)?;
        let moves = array(moves, count)?.iter().map(|&code| to_move(code)).collect::<Checked<Vec<_>>>()?;
        Board::play_each_with(backend(), array_mut(boards.cast::<Board>(), count)?, &moves)?;
    }
}

/// The number of lines of `depth` moves, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_perft(
    board: rowbits_othello_board,
    depth: i32,
    nodes: *mut u64,
) -> rowbits_status {
    call! {
        let depth = depth.try_into().map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?;
        output(nodes)?.set(board.checked()?.perft_with(backend(), depth));
    }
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
    call! {
        require(leaf_count == 1 || leaf_count == count, ROWBITS_ERROR_LENGTH)?;
        let (leaves, games) = (checked_boards(leaves, leaf_count)?, array_out(games, count)?);
        let leaf = |game: usize| Position::from_board(leaves[game.min(leaf_count - 1)], Color::Black);
        Playouts::new(seed).starting_at(first).stream_games(backend(), count, leaf, |game, playout| {
            games[game].write(playout.into());
        });
    }
}

/// Writes three 8x8 planes for each board: own, opponent and legal. `len` is exactly the number of
/// elements, or of bytes for ROWBITS_BITS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_planes(
    boards: *const rowbits_othello_board,
    count: usize,
    format: rowbits_format,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call! {
        let (boards, (channels, buffer)) = (checked_boards(boards, count)?, buffer(format, out, len)?);
        match buffer {
            Buffer::Floats(out) => Layout::new(channels).write_with(backend(), boards, out),
            Buffer::Bytes(out) => Layout::new(channels).write_with(backend(), boards, out),
            Buffer::Bits(out) => Layout::new(channels).write_bits_with(backend(), boards, out),
        }?;
    }
}

/// Maps a policy of 64 squares and then the pass to the network's view under a symmetry. `len` is 65.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_policy_to_network(
    symmetry: rowbits_symmetry,
    policy: *const f32,
    network: *mut f32,
    len: usize,
) -> rowbits_status {
    call! {
        let (policy, network) = (array(policy, len)?, array_mut(network, len)?);
        Layout::new(Channels::First).policy_to_network(to_symmetry(symmetry)?, policy, network)?;
    }
}

/// The reverse of `rowbits_othello_policy_to_network`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_policy_from_network(
    symmetry: rowbits_symmetry,
    network: *const f32,
    policy: *mut f32,
    len: usize,
) -> rowbits_status {
    call! {
        let (network, policy) = (array(network, len)?, array_mut(policy, len)?);
        Layout::new(Channels::First).policy_from_network(to_symmetry(symmetry)?, network, policy)?;
    }
}

/// Plays one uniformly random game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_playout_one(
    board: rowbits_othello_board,
    seed: u64,
    game: *mut rowbits_othello_playout,
) -> rowbits_status {
    call! {
        let leaf = Position::from_board(board.checked()?, Color::Black);
        output(game)?.set(Playouts::new(seed).one_with(backend(), &leaf).into());
    }
}

/// The status that `rowbits_othello_play` would return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_check(
    board: rowbits_othello_board,
    mv: i32,
) -> rowbits_status {
    call! {
        board.checked()?.check_with(backend(), to_move(mv)?)?;
    }
}

/// `rowbits_othello_play` for a move that you know is legal. It also passes at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_play_unchecked(
    board: *mut rowbits_othello_board,
    mv: i32,
    flips: *mut u64,
) -> rowbits_status {
    call! {
        let (board, flips) = (exclusive(board)?, optional(flips)?);
        let mut next = Board::new_unchecked(board.own, board.opponent);
        let flipped = next.play_unchecked_with(backend(), to_move(mv)?);
        *board = next.into();
        flips.set(flipped.bits());
    }
}

/// The number of legal moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_mobility(
    board: rowbits_othello_board,
    count: *mut usize,
) -> rowbits_status {
    call! {
        output(count)?.set(board.checked()?.mobility_with(backend()));
    }
}

/// The number of discs that a move would flip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_flip_count(
    board: rowbits_othello_board,
    square: i32,
    count: *mut usize,
) -> rowbits_status {
    call! {
        output(count)?.set(board.checked()?.flip_count_with(backend(), to_square(square)?));
    }
}

/// Reads a name such as "f5" or "56", or "pass".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_parse_move(
    name: *const c_char,
    mv: *mut i32,
) -> rowbits_status {
    call! {
        let parsed: Move = text(name)?.parse().map_err(|_| Refusal(ROWBITS_ERROR_POINT))?;
        output(mv)?.set(parsed.square().map_or(ROWBITS_PASS, |square| square.index() as i32));
    }
}

/// Writes a move's name. Five bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_move_name(
    mv: i32,
    name: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call! {
        write_text(name, capacity, &to_move(mv)?.to_string())?;
    }
}

/// Writes a diagram. 256 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_print(
    board: rowbits_othello_board,
    to_move: rowbits_color,
    text: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call! {
        let position = Position::from_board(board.checked()?, player(to_move)?);
        write_text(text, capacity, &position.to_string())?;
    }
}
