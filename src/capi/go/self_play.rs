//! Self-play and its episodes.

use alloc::vec::Vec;

use super::batch::rowbits_go_batch;
use super::game::{new_game, rowbits_go_game};
use super::search::rowbits_go_search;
use crate::capi::pointers::{array, exclusive, output, shared};
use crate::capi::search::episode::{OfGame, rowbits_episode};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, Refusal, rowbits_status};

/// Makes each new game of self-play a copy of one of `count` games, drawn at random, with its history, rules
/// and komi. A game that stands at the batch's own start counts as new. It keeps no pointer to them. One that
/// is over gives ROWBITS_ERROR_ARGUMENT, and one of another size ROWBITS_ERROR_SIZE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_self_play_set_starts(
    search: *mut rowbits_go_search,
    batch: *const rowbits_go_batch,
    starts: *const *const rowbits_go_game,
    count: usize,
) -> rowbits_status {
    call!({
        let (play, batch) = unsafe { (exclusive(search)?.0.self_play_mut()?, shared(batch)?) };
        let starts = unsafe { array(starts, count) }?.iter();
        let games = starts.map(|&game| Ok(&unsafe { shared(game) }?.game));
        play.set_starts(&batch.batch, games.collect::<Checked<Vec<_>>>()?)?;
    })
}

/// Makes a copy of an episode's game, with its rules and outcome. Free it with `rowbits_go_game_free`. An
/// episode of Othello gives ROWBITS_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_episode_game(
    episode: *const rowbits_episode,
    game: *mut *mut rowbits_go_game,
) -> rowbits_status {
    call!({
        let (out, episode) = unsafe { (output(game)?, shared(episode)?) };
        let OfGame::Go(episode) = &episode.game else {
            return Err(Refusal(ROWBITS_ERROR_ARGUMENT));
        };
        out.set(new_game(episode.game.clone()));
    })
}
