//! Light playouts.

use core::mem::MaybeUninit;

use super::types::{position_ref, rowbits_go_position, rowbits_go_set};
use crate::Color;
use crate::capi::common::backend;
use crate::capi::pointers::{Span, apart, array, array_out, output};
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
    call!({
        let playouts = Playouts::new(seed).first_plays(first_plays);
        let (game, position) = unsafe { (output(game)?, position_ref(position)?) };
        game.set(playouts.one_with(backend(), position).into());
    })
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
    call!({
        let playouts = Playouts::new(seed).starting_at(first).first_plays(first_plays);
        let batch = unsafe { PlayoutArrays::new(leaves, leaf_count, games, count) }?;
        batch.play(|leaf, done| playouts.stream_games(backend(), count, leaf, done));
    })
}

/// The checked arrays of a batch of playouts.
pub(super) struct PlayoutArrays<'a> {
    /// One position for all games, or one for each. Every one has passed [`position_ref`].
    leaves: &'a [MaybeUninit<rowbits_go_position>],
    games: &'a mut [MaybeUninit<rowbits_go_playout>],
}

impl<'a> PlayoutArrays<'a> {
    /// # Safety
    ///
    /// As for [`position_ref`] on each leaf, and for [`array_out`].
    pub(super) unsafe fn new(
        leaves: *const rowbits_go_position,
        leaf_count: usize,
        games: *mut rowbits_go_playout,
        count: usize,
    ) -> Checked<Self> {
        require(leaf_count == 1 || leaf_count == count, ROWBITS_ERROR_LENGTH)?;
        apart(&[Span::of(leaves, leaf_count), Span::of(games, count)])?;
        // SAFETY: passed on to the caller.
        let arrays = unsafe {
            Self { games: array_out(games, count)?, leaves: array(leaves.cast(), leaf_count)? }
        };
        for leaf in arrays.leaves {
            // SAFETY: passed on to the caller.
            unsafe { position_ref(leaf.as_ptr()) }?;
        }
        Ok(arrays)
    }

    /// Gives `play` each game's leaf, and takes its results.
    pub(super) fn play(
        self,
        play: impl FnOnce(&dyn Fn(usize) -> &'a Position, &mut dyn FnMut(usize, &Playout)),
    ) {
        let Self { leaves, games } = self;
        let leaf = |game: usize| {
            let leaf = leaves[game.min(leaves.len() - 1)].as_ptr();
            // SAFETY: whoever made `self` vouched for the leaves.
            unsafe { position_ref(leaf) }.unwrap_or_else(|_| unreachable!())
        };
        play(&leaf, &mut |game, &playout| _ = games[game].write(playout.into()));
    }
}
