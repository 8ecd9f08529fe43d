//! Playouts by a caller's weights.

use alloc::vec::Vec;

use super::{Leaves, Playout, Playouts, Sampler, Weights, move_limit};
use crate::go::{Move, PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, LengthError};

/// Seeded playouts whose moves a [`Sampler`] draws. They are numbered, end and are scored as the
/// light [`Playouts`] are, and a game is the same whichever call plays it.
///
/// ```
/// use rowbits::Color;
/// use rowbits::go::{Playouts, Position, Size, Weights};
///
/// let weights = Weights::new(|pattern| u16::from(!pattern.is_eye(Color::Black)));
/// let playouts = Playouts::new(7).weighted(&weights);
/// let (start, mut moves) = (Position::new(Size::S9), Vec::new());
/// let game = playouts.one_listed(&start, &mut moves);
/// assert_eq!((game, moves.len()), (playouts.one(&start), game.moves()));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WeightedPlayouts<'weights> {
    playouts: Playouts,
    weights: &'weights Weights,
}

impl Playouts {
    /// The same seed, numbers and options, with moves drawn by `weights`.
    pub const fn weighted(self, weights: &Weights) -> WeightedPlayouts<'_> {
        WeightedPlayouts { playouts: self, weights }
    }
}

impl WeightedPlayouts<'_> {
    /// Plays the first game. Setting up costs about a third of a 9x9 game, which
    /// [`run`](Self::run) pays only once.
    #[must_use]
    pub fn one(self, position: &Position) -> Playout {
        self.one_with(AnyBackend::detect(), position)
    }

    /// [`one`](Self::one) on back end `b`.
    #[must_use]
    pub fn one_with<B: Backend>(self, b: B, position: &Position) -> Playout {
        let b = Sealed::erased(b);
        self.play_out(b, &mut Sampler::new_on(b, position, self.weights), 0, None)
    }

    /// [`one`](Self::one), which also replaces `moves` with the game's, passes included.
    pub fn one_listed(self, position: &Position, moves: &mut Vec<Move>) -> Playout {
        self.one_listed_with(AnyBackend::detect(), position, moves)
    }

    /// [`one_listed`](Self::one_listed) on back end `b`.
    pub fn one_listed_with<B: Backend>(
        self,
        b: B,
        position: &Position,
        moves: &mut Vec<Move>,
    ) -> Playout {
        moves.clear();
        let b = Sealed::erased(b);
        self.play_out(b, &mut Sampler::new_on(b, position, self.weights), 0, Some(moves))
    }

    /// Plays one game from `position` for each element of `games`.
    pub fn run(self, position: &Position, games: &mut [Playout]) {
        self.run_with(AnyBackend::detect(), position, games);
    }

    /// [`run`](Self::run) on back end `b`.
    pub fn run_with<B: Backend>(self, b: B, position: &Position, games: &mut [Playout]) {
        self.stream_games(Sealed::erased(b), games.len(), &|_| position, &mut |game, end| {
            games[game] = *end
        });
    }

    /// Plays one game from each leaf, into the same place in `games`. Sizes may differ.
    ///
    /// # Errors
    ///
    /// If the two slices differ in length.
    pub fn run_each(self, leaves: &[Position], games: &mut [Playout]) -> Result<(), LengthError> {
        self.run_each_with(AnyBackend::detect(), leaves, games)
    }

    /// [`run_each`](Self::run_each) on back end `b`.
    pub fn run_each_with<B: Backend>(
        self,
        b: B,
        leaves: &[Position],
        games: &mut [Playout],
    ) -> Result<(), LengthError> {
        LengthError::check(leaves.len(), games.len())?;
        self.stream_games(
            Sealed::erased(b),
            games.len(),
            &|game| &leaves[game],
            &mut |game, end| games[game] = *end,
        );
        Ok(())
    }

    /// Hands over games `0..count`.
    pub(crate) fn stream_games(
        self,
        b: AnyBackend,
        count: usize,
        leaf: Leaves<'_, '_>,
        done: &mut dyn FnMut(usize, &Playout),
    ) {
        if count == 0 {
            return;
        }
        let mut start = Sampler::new_on(b, leaf(0), self.weights);
        let mut sampler = start.clone();
        for game in 0..count {
            if start.board().position() != leaf(game) {
                start.restore_with(b, leaf(game));
            }
            sampler.clone_from(&start);
            done(game, &self.play_out(b, &mut sampler, game, None));
        }
    }

    fn play_out(
        self,
        b: AnyBackend,
        sampler: &mut Sampler<'_>,
        game: usize,
        mut list: Option<&mut Vec<Move>>,
    ) -> Playout {
        let (mut random, limit) = (self.playouts.stream(game), move_limit(sampler.board().size()));
        let (mut moves, mut passes, mut first_plays) = (0, 0, [PointSet::EMPTY; 2]);
        while passes < 2 && moves < limit {
            let (color, mv) = (sampler.board().to_move(), sampler.pick(random.next()));
            let played = sampler.play_with(b, mv);
            debug_assert!(played.is_ok());
            (moves, passes) = (moves + 1, if mv == Move::Pass { passes + 1 } else { 0 });
            if let Move::Play(point) = mv
                && self.playouts.first_plays
                && !first_plays[!color as usize].contains(point)
            {
                first_plays[color as usize].insert(point);
            }
            if let Some(list) = &mut list {
                list.push(mv);
            }
        }
        Playout::ended(b, *sampler.board().position().board(), first_plays, moves)
    }
}
