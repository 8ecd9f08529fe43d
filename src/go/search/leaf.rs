//! Showing a caller the game at a leaf.
//!
//! A batch keeps its games in a form of its own, and a node keeps no position at all. So a leaf is shown on a
//! [`Game`] that stays near the root: it takes back the moves to the last leaf, and plays those to the next.

use alloc::vec::Vec;
use core::borrow::BorrowMut;

use super::{Mark, Search};
use crate::Symmetry;
use crate::go::batch::slot::Slot;
use crate::go::{Batch, Game, Move, Size};
use crate::search::SearchError;
use crate::search::game::Game as _;

/// Lends out the games at the leaves of a [`Search`] or of self-play, for an encoder, a cache or rollouts of
/// your own.
///
/// It keeps a game for each row, and moves that from leaf to leaf. So a leaf costs the moves below the root,
/// and no copy of the game's history.
///
/// ```
/// use rowbits::go::{Batch, Encoder, LeafGames, Position, Rules, Search, Size};
/// use rowbits::{Channels, Outputs, search::Options};
///
/// let start = Position::new(Size::S9);
/// let mut batch = Batch::try_new(1, start, Rules::CHINESE, Encoder::AlphaGoZero, Channels::First)?;
/// let (mut search, mut games) = (Search::new(&batch, Options::new(50))?, LeafGames::new());
/// while search.leaves(&mut batch, Outputs::new())? > 0 {
///     let game = games.leaf(&search, &batch, 0)?;
///     let value = game.legal_moves().len() as f32 / 81.0; // Your own evaluation goes here.
///     search.update(&[0.0; 82], &[value])?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct LeafGames(Replicas<Game>);

impl LeafGames {
    /// It allocates nothing until it is asked for a leaf.
    #[must_use]
    pub const fn new() -> Self {
        Self(Replicas(Vec::new()))
    }

    /// The game at the leaf in this row, with its whole history, as the network is to see it: under its
    /// [symmetry](crate::search::Options::with_symmetries), if there are any.
    ///
    /// # Errors
    ///
    /// If no leaf waits in that row, or its game has changed.
    pub fn leaf(
        &mut self,
        search: &Search,
        batch: &Batch,
        row: usize,
    ) -> Result<&Game, SearchError> {
        self.0.leaf(search, batch, row, |game| game, |_| Ok(()))
    }

    /// The [`cache_key`](Game::cache_key) of that [`leaf`](Self::leaf), with all the moves that any encoder reads.
    ///
    /// # Errors
    ///
    /// As for `leaf`.
    pub fn key(&mut self, search: &Search, batch: &Batch, row: usize) -> Result<u64, SearchError> {
        self.leaf(search, batch, row).map(key_of)
    }
}

pub(crate) fn key_of(game: &Game) -> u64 {
    game.cache_key(Game::RECENT_MOVES)
}

/// [`LeafGames`] for any holder of a game.
#[derive(Debug)]
pub(crate) struct Replicas<T>(Vec<Option<Replica<T>>>);

#[derive(Debug)]
struct Replica<T> {
    /// The root that the game has gone through, and how it is turned.
    root: (Mark, Symmetry),
    game: T,
}

impl<T> Default for Replicas<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: BorrowMut<Game>> Replicas<T> {
    #[cfg(feature = "capi")]
    pub(crate) fn games(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten().map(|replica| &replica.game)
    }

    /// `may_change` is asked before a game that was lent out is changed.
    pub(crate) fn leaf<E: From<SearchError>>(
        &mut self,
        search: &Search,
        batch: &Batch,
        row: usize,
        hold: impl FnOnce(Game) -> T,
        may_change: impl FnOnce(&T) -> Result<(), E>,
    ) -> Result<&T, E> {
        let leaf = search.waiting_leaf(batch, row)?;
        let (root, size) = ((leaf.root.mark(leaf.setup), leaf.symmetry), leaf.setup.size);
        if self.0.len() <= leaf.number {
            self.0.try_reserve(leaf.number + 1 - self.0.len()).map_err(SearchError::from)?;
            self.0.resize_with(leaf.number + 1, || None);
        }
        let place = &mut self.0[leaf.number];
        let replica = place
            .get_or_insert_with(|| Replica { root, game: hold(turned_game(leaf.root, root.1)) });
        let mut moves =
            leaf.actions.map(|action| turned(size, leaf.setup.moves[action], root.1)).peekable();
        let mut shared = root.0.moves;
        if replica.root == root {
            let played = replica.game.borrow().moves();
            while played.get(shared).is_some_and(|(_, mv)| moves.next_if_eq(mv).is_some()) {
                shared += 1;
            }
            if shared == played.len() && moves.peek().is_none() {
                return Ok(&replica.game);
            }
        }
        may_change(&replica.game)?;
        let game = replica.game.borrow_mut();
        if replica.root != root {
            (replica.root, *game) = (root, turned_game(leaf.root, root.1));
        }
        (shared..game.moves().len()).for_each(|_| _ = game.undo());
        moves.for_each(|mv| _ = game.play_unchecked_with(batch.backend, mv));
        Ok(&replica.game)
    }
}

fn turned(size: Size, mv: Move, symmetry: Symmetry) -> Move {
    mv.point().and_then(|point| size.transform_point(point, symmetry)).map_or(mv, Move::Play)
}

fn turned_game(slot: &Slot, symmetry: Symmetry) -> Game {
    let (size, turns) = (slot.start.size(), slot.past.moves());
    let mut game = Game::with_rules(slot.start.transformed(symmetry), slot.rules);
    game.origin = slot.origin;
    game.reserve(turns.len());
    for turn in turns {
        game.retrace(
            (turn.played.0, turned(size, turn.played.1, symmetry)),
            turn.to_move,
            turn.has_ko,
        );
    }
    game
}
