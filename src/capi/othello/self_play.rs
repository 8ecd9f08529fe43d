//! Self-play and its episodes.

use alloc::vec::Vec;

use super::batch::rowbits_othello_batch;
use super::search::rowbits_othello_search;
use super::types::rowbits_othello_board;
use crate::capi::common::{color_code, player, rowbits_color};
use crate::capi::pointers::{array, exclusive, output, shared};
use crate::capi::search::episode::{OfGame, rowbits_episode};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, Refusal, rowbits_status};
use crate::othello::{Game, Position};

/// Makes each new game of self-play begin at one of `count` positions, drawn at random. A game that stands at
/// the usual start counts as new. A position where the game is over gives ROWBITS_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_self_play_set_starts(
    search: *mut rowbits_othello_search,
    batch: *const rowbits_othello_batch,
    boards: *const rowbits_othello_board,
    to_move: *const rowbits_color,
    count: usize,
) -> rowbits_status {
    call!({
        let (play, batch) = unsafe { (exclusive(search)?.0.self_play_mut()?, shared(batch)?) };
        let starts = unsafe { array(boards, count)?.iter().zip(array(to_move, count)?) };
        let games = starts.map(|(board, &to_move)| {
            Ok(Game::starting_at(Position::from_board(board.checked()?, player(to_move)?)))
        });
        play.set_starts(&batch.batch, &games.collect::<Checked<Vec<_>>>()?)?;
    })
}

/// Writes the position of an episode's game after so many moves. More than it has, or an episode of Go, give
/// ROWBITS_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_episode_position(
    episode: *const rowbits_episode,
    moves: usize,
    board: *mut rowbits_othello_board,
    to_move: *mut rowbits_color,
) -> rowbits_status {
    call!({
        let (board, to_move) = unsafe { (output(board)?, output(to_move)?) };
        let position = match &unsafe { shared(episode) }?.game {
            OfGame::Othello(episode) => episode.game.positions().get(moves),
            OfGame::Go(_) => None,
        };
        let position = position.ok_or(Refusal(ROWBITS_ERROR_ARGUMENT))?;
        board.set(position.board().into());
        to_move.set(color_code(position.to_move()));
    })
}
