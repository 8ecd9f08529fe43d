//! Playouts. *Light* playouts are uniformly random, and have two engines, between which this file chooses.
//!
//! `lanes.rs` plays many games at once, one in each 16-bit lane of a vector. It serves batches on boards
//! up to 9x9. On larger boards it would lose, because every game waits for the longest flood among them.
//! So those, and single games, go to `chains.rs`, which keeps its chains up to date move by move. The two
//! draw their moves differently, so `Playouts::one` need not play a batch's game of the same number.

mod cells;
mod chains;
mod dead;
mod lanes;
#[cfg(feature = "alloc")]
mod sampler;
#[cfg(feature = "alloc")]
mod tally;
#[cfg(test)]
mod tests;
#[cfg(feature = "alloc")]
mod weighted;
#[cfg(feature = "alloc")]
mod weights;

#[cfg(feature = "alloc")]
pub use {sampler::Sampler, weighted::WeightedPlayouts, weights::Weights};

use crate::common::random::SplitMix;
use crate::go::kernel::{Bits, on_grid};
use crate::go::{Board, PointSet, Position, Size};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color, LengthError};
use chains::ChainBoard;

/// Seeded light playouts.
///
/// Each move is uniform over the legal moves that fill no [own eye](Board::eyes), or a pass if
/// there is none. The rules are simple ko without suicide. A game ends after two passes of its
/// own, or after 3 x area moves.
///
/// Games are numbered. Game `i` of a batch depends only on the seed, `i` and its position, not on
/// the back end, the thread or how the range was split. The games sampled may differ between
/// releases, and between [`one`](Self::one) and the batch calls.
///
/// ```
/// use rowbits::go::{Playout, Playouts, Position, Size};
///
/// let start = Position::new(Size::S9);
/// let mut games = [Playout::default(); 64];
/// Playouts::new(7).run(&start, &mut games);
///
/// let mut second_half = [Playout::default(); 32];
/// Playouts::new(7).starting_at(32).run(&start, &mut second_half);
/// assert_eq!(games[32..], second_half);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Playouts {
    seed: u64,
    first: u64,
    first_plays: bool,
}

impl Playouts {
    /// Games 0, 1, 2 and so on of this seed.
    pub const fn new(seed: u64) -> Self {
        Self { seed, first: 0, first_plays: false }
    }

    /// Starts at game number `first`.
    pub const fn starting_at(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// Whether to record [`Playout::first_plays`]. It does not change the games.
    pub const fn first_plays(self, record: bool) -> Self {
        Self { first_plays: record, ..self }
    }

    /// Plays one game. The same call gives the same game: change the seed or the
    /// [number](Self::starting_at) for another.
    #[must_use]
    pub fn one(self, position: &Position) -> Playout {
        self.one_with(AnyBackend::detect(), position)
    }

    /// [`one`](Self::one) on back end `b`.
    #[must_use]
    pub fn one_with<B: Backend>(self, b: B, position: &Position) -> Playout {
        ChainBoard::new(position).play_out(Sealed::erased(b), self.stream(0), self.first_plays)
    }

    /// Plays one game from `position` for each element of `games`.
    ///
    /// Boards up to 9x9 play sixteen games at once (32 on `avx512`, 8 on `neon`), one in each vector lane, so ask
    /// for at least that many. On larger boards it is faster to play them in turn, and this does.
    pub fn run(self, position: &Position, games: &mut [Playout]) {
        self.run_with(AnyBackend::detect(), position, games);
    }

    /// [`run`](Self::run) on back end `b`.
    pub fn run_with<B: Backend>(self, b: B, position: &Position, games: &mut [Playout]) {
        self.fill(Sealed::erased(b), &|_| position, games);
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
        self.fill(Sealed::erased(b), &|game| &leaves[game], games);
        Ok(())
    }

    fn fill(self, backend: AnyBackend, leaf: Leaves<'_, '_>, games: &mut [Playout]) {
        self.stream_games(backend, games.len(), leaf, &mut |game, playout| games[game] = *playout);
    }

    /// Hands over games `0..count` in any order. The engine depends on a game's size alone, so
    /// that the game does not depend on the others.
    pub(crate) fn stream_games(
        self,
        backend: AnyBackend,
        count: usize,
        leaf: Leaves<'_, '_>,
        done: &mut dyn FnMut(usize, &Playout),
    ) {
        let mut prepared: Option<(&Position, ChainBoard)> = None;
        for game in (0..count).filter(|&game| !lanes::fits(leaf(game).size())) {
            let (_, board) = match &mut prepared {
                Some(same) if core::ptr::eq(same.0, leaf(game)) => same,
                other => other.insert((leaf(game), ChainBoard::new(leaf(game)))),
            };
            done(game, &board.clone().play_out(backend, self.stream(game), self.first_plays));
        }
        lanes::run(backend, self, count, leaf, done);
    }

    fn stream(self, offset: usize) -> SplitMix {
        SplitMix::for_game(self.seed, self.first.wrapping_add(offset as u64))
    }
}

/// The starting position of each game of a batch.
type Leaves<'f, 'p> = &'f dyn Fn(usize) -> &'p Position;

const fn move_limit(size: Size) -> usize {
    3 * size.area()
}

/// How one playout ended.
///
/// ```
/// use rowbits::Color;
/// use rowbits::go::{Playouts, Position, Size};
///
/// let game = Playouts::new(7).one(&Position::new(Size::S9));
/// let [black, white] = Color::ALL.map(|color| game.owned(color).len() as i32);
/// assert_eq!(game.score(), black - white);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    board: Board,
    owned: [PointSet; 2],
    first_plays: [PointSet; 2],
    area: i32,
    moves: u32,
}

impl Playout {
    fn ended(backend: AnyBackend, board: Board, first_plays: [PointSet; 2], moves: usize) -> Self {
        on_grid!(
            brief backend: AnyBackend, board.size.is_full_width(),
            |g, board: Board, first_plays: [PointSet; 2], moves: usize| -> Playout {
                let [black, white, empty] = board.load(g, Color::Black);
                // Nearly every empty point is now a region by itself, so a short flood does.
                let reach = Bits::flood_both([black.beside(), white.beside()], [empty, empty]);
                let (black, white) = (black | (reach[0] - reach[1]), white | (reach[1] - reach[0]));
                let area = black.count() as i32 - white.count() as i32;
                Playout { board, owned: [black.store(), white.store()], first_plays, area, moves: moves as u32 }
            }
        )
    }

    /// The final [area](Board::area): Black minus White, without komi.
    #[inline]
    #[must_use]
    pub const fn score(&self) -> i32 {
        self.area
    }

    /// The number of moves played, passes included.
    #[inline]
    #[must_use]
    pub const fn moves(&self) -> usize {
        self.moves as usize
    }

    /// The final stones.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The stones and territory that `color` has at the end.
    #[inline]
    #[must_use]
    pub const fn owned(&self, color: Color) -> PointSet {
        self.owned[color as usize]
    }

    /// The points where `color` played before its opponent did, for RAVE. It is empty unless
    /// [asked for](Playouts::first_plays).
    #[inline]
    #[must_use]
    pub const fn first_plays(&self, color: Color) -> PointSet {
        self.first_plays[color as usize]
    }
}

/// A game without moves on an empty 19x19 board, to fill buffers with.
impl Default for Playout {
    fn default() -> Self {
        let nothing = [PointSet::EMPTY; 2];
        let board = Board::new(Size::S19);
        Self { board, owned: nothing, first_plays: nothing, area: 0, moves: 0 }
    }
}
