//! Uniformly random games.

use super::kernel::rays::{flips_by_line, moves_by_line};
use super::kernel::round::Round;
use super::{Board, Position, SquareSet};
use crate::common::random::SplitMix;
use crate::simd::{FourWords, Sealed, Simd, Words, on_backend};
use crate::{AnyBackend, Backend, Color, LengthError};

/// Seeded playouts: each move is uniform over the legal moves.
///
/// Games are numbered. Game `i` of a batch depends only on the seed, `i` and its position, not on
/// the back end, the thread or how the range was split. The games sampled may differ between
/// releases, and between [`one`](Self::one) and the batch calls.
///
/// ```
/// use rowbits::othello::{Playout, Playouts, Position};
///
/// let mut games = [Playout::default(); 100];
/// Playouts::new(7).run(&Position::START, &mut games);
/// assert!(games.iter().all(|game| game.board().is_over()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Playouts {
    seed: u64,
    first: u64,
}

impl Playouts {
    /// Games 0, 1, 2 and so on of this seed.
    pub const fn new(seed: u64) -> Self {
        Self { seed, first: 0 }
    }

    /// Starts at game number `first`.
    pub const fn starting_at(self, first: u64) -> Self {
        Self { first, ..self }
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
        let (board, moves) = play_alone(Sealed::erased(b), position.board(), self.stream(0));
        Playout::ended(position, board, moves, moves)
    }

    /// Plays one game from `position` for each element of `games`. 32 run at once (64 on
    /// `avx512`, 16 on `neon` and `scalar`), one in each byte of a vector, so ask for at least that many.
    pub fn run(self, position: &Position, games: &mut [Playout]) {
        self.run_with(AnyBackend::detect(), position, games);
    }

    /// [`run`](Self::run) on back end `b`.
    pub fn run_with<B: Backend>(self, b: B, position: &Position, games: &mut [Playout]) {
        self.stream_games(
            Sealed::erased(b),
            games.len(),
            |_| *position,
            |game, end| games[game] = end,
        );
    }

    /// Plays one game from each leaf, into the same place in `games`.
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
            |game| leaves[game],
            |game, end| games[game] = end,
        );
        Ok(())
    }

    /// Hands over games `0..count`.
    pub(crate) fn stream_games(
        self,
        backend: AnyBackend,
        count: usize,
        leaf: impl Fn(usize) -> Position,
        mut done: impl FnMut(usize, Playout),
    ) {
        let is_small = count <= Round::games(backend.narrowed());
        let backend = if is_small { backend.narrowed() } else { backend };
        let at_once = Round::games(backend);
        // A lane that gets no new game keeps a finished one.
        let mut round = Round::default();
        for first in (0..count).step_by(at_once) {
            let games = at_once.min(count - first);
            for (lane, (board, seed)) in
                round.boards[..games].iter_mut().zip(&mut round.seeds).enumerate()
            {
                let start = leaf(first + lane).board();
                (*board, *seed) = ([start.own, start.opponent], self.stream(first + lane).next());
            }
            let turns = round.play_on(backend);
            for (lane, (&[own, opponent], &moves)) in
                round.boards[..games].iter().zip(&round.moves).enumerate()
            {
                let board = Board::new_unchecked(own, opponent);
                done(first + lane, Playout::ended(&leaf(first + lane), board, turns, moves.into()));
            }
        }
    }

    fn stream(self, offset: usize) -> SplitMix {
        SplitMix::for_game(self.seed, self.first.wrapping_add(offset as u64))
    }
}

/// The final board, and the number of moves.
fn play_alone(b: AnyBackend, start: Board, mut random: SplitMix) -> (Board, u32) {
    on_backend!(b: AnyBackend, |s| {
        let (mut board, mut moves) = (start, 0);
        loop {
            moves += play_until_stuck(s, &mut board, &mut random);
            if board.passed().legal_moves_with(s).is_empty() {
                return (board, moves);
            }
            (board, moves) = (board.passed(), moves + 1);
        }
    })
}

/// Plays until a player has no move, and returns the number of moves. Each move waits for the one
/// before, so the discs stay in vectors: moving them in and out would add to the wait.
#[inline(always)]
fn play_until_stuck<S: Simd>(s: S, board: &mut Board, random: &mut SplitMix) -> u32 {
    let (mut own, mut opponent) = (s.splat(board.own), s.splat(board.opponent));
    let (mut empty, mut moves) = (board.empty(), 0);
    loop {
        let legal = if S::SHIFTS_EACH_LANE {
            SquareSet(moves_by_line(s, own, opponent).or_lanes()) & empty
        } else {
            board.legal_moves_with(s)
        };
        let Some(square) = legal.pick(random.next()) else {
            return moves;
        };
        if S::SHIFTS_EACH_LANE {
            let flips = s.or_across(flips_by_line(s, own, opponent, square));
            (own, opponent) = (opponent ^ flips, (own | s.splat(square.bit())).pinned() | flips);
            *board = Board::new_unchecked(own.to_array()[0], opponent.to_array()[0]);
        } else {
            board.play_unchecked_with(s, square);
        }
        (empty, moves) = (empty.without(square), moves + 1);
    }
}

/// How one playout ended.
///
/// ```
/// use rowbits::othello::{Playouts, Position};
///
/// let game = Playouts::new(7).one(&Position::START);
/// assert!(game.board().is_over());
/// assert_eq!(game.score(), game.board().final_score());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    /// From Black's side.
    board: Board,
    moves: u32,
}

impl Playout {
    #[inline]
    fn ended(start: &Position, board: Board, turns: u32, moves: u32) -> Self {
        let is_blacks_turn = (start.to_move() == Color::Black) == turns.is_multiple_of(2);
        Self { board: if is_blacks_turn { board } else { board.passed() }, moves }
    }

    /// Black's [final margin](Position::final_score).
    #[inline]
    #[must_use]
    pub const fn score(&self) -> i32 {
        self.board.final_score()
    }

    /// The number of moves played, with the forced passes before the last disc.
    #[inline]
    #[must_use]
    pub const fn moves(&self) -> usize {
        self.moves as usize
    }

    /// The final discs, with Black's as its own.
    #[inline]
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The discs that `color` has at the end.
    #[inline]
    #[must_use]
    pub fn owned(&self, color: Color) -> SquareSet {
        Position::from_board(self.board, Color::Black).discs(color)
    }
}

/// A game without moves on the starting board, to fill buffers with.
impl Default for Playout {
    fn default() -> Self {
        Self { board: Board::START, moves: 0 }
    }
}
