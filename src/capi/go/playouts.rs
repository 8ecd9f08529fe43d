//! Light playouts.

use super::types::{position_ref, rowbits_go_position, rowbits_go_set};
use crate::Color;
use crate::capi::common::backend;
use crate::capi::pointers::{Span, apart, array_out, output};
use crate::capi::status::{Checked, ROWBITS_ERROR_LENGTH, require, rowbits_status};
use crate::go::{Playout, Playouts, Position};

/// How one playout ended. Arrays have Black first.
#[repr(C)]
pub struct rowbits_go_playout {
    /// The final area: Black minus White, without komi.
    pub score: i32,
    /// The number of moves, passes included.
    pub moves: u32,
    /// The stones and territory at the end.
    pub owned: [rowbits_go_set; 2],
    /// The points where a player moved before the opponent did, if asked for.
    pub first_plays: [rowbits_go_set; 2],
    pub reserved: [u64; 3],
}

impl From<Playout> for rowbits_go_playout {
    fn from(game: Playout) -> Self {
        Self {
            score: game.score(),
            moves: game.moves() as u32,
            owned: Color::ALL.map(|color| game.owned(color).into()),
            first_plays: Color::ALL.map(|color| game.first_plays(color).into()),
            reserved: [0; 3],
        }
    }
}

/// Plays one light playout: uniform over the legal moves that fill no own eye, under simple ko
/// without suicide, until two passes or 3 x area moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_playout_one(
    position: *const rowbits_go_position,
    seed: u64,
    first_plays: bool,
    game: *mut rowbits_go_playout,
) -> rowbits_status {
    call! {
        let playouts = Playouts::new(seed).first_plays(first_plays);
        output(game)?.set(playouts.one_with(backend(), position_ref(position)?).into());
    }
}

/// Plays `count` light playouts, numbered from `first`. `leaf_count` is 1, or `count` for a leaf
/// each. A game depends only on the seed, its number and its leaf; it may differ between releases
/// and from `rowbits_go_playout_one`. Ask for 16 or more at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_playouts(
    leaves: *const rowbits_go_position,
    leaf_count: usize,
    seed: u64,
    first: u64,
    first_plays: bool,
    games: *mut rowbits_go_playout,
    count: usize,
) -> rowbits_status {
    call! {
        let playouts = Playouts::new(seed).starting_at(first).first_plays(first_plays);
        play_leaves(leaves, leaf_count, games, count, |leaf, done| {
            playouts.stream_games(backend(), count, leaf, done);
        })?;
    }
}

/// Checks a batch's arrays, and then gives `play` each game's leaf and takes its results.
///
/// # Safety
///
/// As for [`position_ref`] on each leaf, and for [`array_out`].
pub(super) unsafe fn play_leaves<'a>(
    leaves: *const rowbits_go_position,
    leaf_count: usize,
    games: *mut rowbits_go_playout,
    count: usize,
    play: impl FnOnce(&dyn Fn(usize) -> &'a Position, &mut dyn FnMut(usize, &Playout)),
) -> Checked<()> {
    require(leaf_count == 1 || leaf_count == count, ROWBITS_ERROR_LENGTH)?;
    apart(&[Span::of(leaves, leaf_count), Span::of(games, count)])?;
    // SAFETY: passed on to the caller.
    let games = unsafe { array_out(games, count) }?;
    // SAFETY: passed on to the caller.
    let leaf = |game: usize| unsafe { position_ref(leaves.wrapping_add(game.min(leaf_count - 1))) };
    (0..leaf_count).try_for_each(|game| leaf(game).map(drop))?;
    let checked_leaf = |game| leaf(game).unwrap_or_else(|_| unreachable!());
    play(&checked_leaf, &mut |game, &playout| _ = games[game].write(playout.into()));
    Ok(())
}
