//! The finished games of self-play.

use alloc::{boxed::Box, vec::Vec};

use super::root::write_list;
use crate::capi::common::{color_code, rowbits_color};
use crate::capi::pointers::{array, free, output, shared};
use crate::capi::status::{ROWBITS_ERROR_PACKED, Refusal, rowbits_status};
use crate::search::{Episode, GameResult, WholeGame};
use crate::{Color, go, othello};

/// A finished game of Go or Othello, with a row of training targets for each of its last moves.
pub struct rowbits_episode {
    pub(crate) game: OfGame,
    actions: Vec<i32>,
}

pub(crate) enum OfGame {
    Go(Box<Episode<go::Game>>),
    Othello(Box<Episode<othello::Game>>),
}

impl From<Episode<go::Game>> for rowbits_episode {
    fn from(episode: Episode<go::Game>) -> Self {
        let size = episode.game.position().size();
        let actions = episode.game.moves().iter().filter_map(|(_, mv)| mv.index(size));
        Self {
            actions: actions.map(|action| action as i32).collect(),
            game: OfGame::Go(episode.into()),
        }
    }
}

impl From<Episode<othello::Game>> for rowbits_episode {
    fn from(episode: Episode<othello::Game>) -> Self {
        let actions = episode.game.moves().iter().map(|mv| mv.index() as i32).collect();
        Self { actions, game: OfGame::Othello(episode.into()) }
    }
}

/// What an episode holds. Its arrays are the episode's, and are good until that is freed. Row `r` belongs to
/// move `moves - rows + r`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_episode_info {
    /// The action of each of the game's moves.
    pub actions: *const i32,
    /// Row after row, the policy to train towards, with `action_count` numbers.
    pub policy: *const f32,
    /// For each row, the root's value for the player to move.
    pub values: *const f32,
    /// For each row, whether it had the whole search, and is to be trained on.
    pub trained: *const bool,
    pub moves: usize,
    pub rows: usize,
    /// The board's points, and the pass.
    pub action_count: usize,
    /// ROWBITS_EMPTY for a draw, and without a result.
    pub winner: rowbits_color,
    /// 0 if the rules give no result, as after a triple ko, and otherwise 1.
    pub has_result: u32,
    /// 1 if the loser resigned. The last board then gives no score or ownership.
    pub resigned: u32,
    pub reserved: [u32; 7],
}

fn info_of<G: WholeGame>(episode: &Episode<G>, actions: &[i32]) -> rowbits_episode_info {
    let winner = Color::ALL.into_iter().find(|&color| episode.outcome == GameResult::won_by(color));
    rowbits_episode_info {
        actions: actions.as_ptr(),
        policy: episode.policy.as_ptr(),
        values: episode.values.as_ptr(),
        trained: episode.trained.as_ptr(),
        moves: actions.len(),
        rows: episode.values.len(),
        action_count: episode.game.action_count(),
        winner: winner.map_or(crate::capi::common::ROWBITS_EMPTY, color_code),
        has_result: (episode.outcome != GameResult::NoResult).into(),
        resigned: episode.resigned.into(),
        reserved: [0; 7],
    }
}

/// Writes the episode's moves, rows and result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_episode_get_info(
    episode: *const rowbits_episode,
    info: *mut rowbits_episode_info,
) -> rowbits_status {
    call!({
        let (out, rowbits_episode { game, actions }) = unsafe { (output(info)?, shared(episode)?) };
        out.set(match game {
            OfGame::Go(episode) => info_of(episode, actions),
            OfGame::Othello(episode) => info_of(episode, actions),
        });
    })
}

/// Writes the episode as bytes that Rust's and Python's `Episode` unpack, in every later release too, and their
/// number to `len`. With null and a `capacity` of 0 it writes only that number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_episode_pack(
    episode: *const rowbits_episode,
    bytes: *mut u8,
    capacity: usize,
    len: *mut usize,
) -> rowbits_status {
    call!({
        let packed = match &unsafe { shared(episode) }?.game {
            OfGame::Go(episode) => episode.pack(),
            OfGame::Othello(episode) => episode.pack(),
        };
        let packed = packed.map_err(|_| Refusal(ROWBITS_ERROR_PACKED))?;
        unsafe { write_list((bytes, capacity, len), || packed.iter().copied()) }?;
    })
}

/// Makes an episode of either game from what any language has packed. Free it with `rowbits_episode_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_episode_unpack(
    bytes: *const u8,
    len: usize,
    episode: *mut *mut rowbits_episode,
) -> rowbits_status {
    call!({
        let (out, bytes) = unsafe { (output(episode)?, array(bytes, len)?) };
        let of_go = Episode::<go::Game>::unpack(bytes).map(rowbits_episode::from);
        let episode = of_go.or_else(|_| Episode::<othello::Game>::unpack(bytes).map(Into::into));
        out.set(Box::into_raw(Box::new(episode.map_err(|_| Refusal(ROWBITS_ERROR_PACKED))?)));
    })
}

/// Frees an episode. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_episode_free(episode: *mut rowbits_episode) -> rowbits_status {
    call!({
        unsafe { free(episode) }?;
    })
}
