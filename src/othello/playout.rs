//! Uniformly random games.

use super::kernel::lanes::{Boards, LANES};
use super::{Board, Position, SquareSet};
use crate::random::SplitMix;
use crate::simd::{Lanes, Sealed, Simd, Words, on_backend};
use crate::{AnyBackend, Backend, Color, LengthError};

/// Vectors in flight. A move is one long chain of dependent steps, so it takes several to keep
/// the CPU busy.
const GROUPS: usize = 4;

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
    #[inline]
    #[must_use]
    pub fn one_with<B: Backend>(self, b: B, position: &Position) -> Playout {
        on_backend!(b: B, |s| {
            let (mut board, mut moves, mut random) = (position.board(), 0, self.stream(0));
            loop {
                board = match board.legal_moves_with(s).pick(random.next()) {
                    Some(square) => board.after_unchecked_with(s, square),
                    None if board.is_over_with(s) => break,
                    None => board.passed(),
                };
                moves += 1;
            }
            Playout::ended(position, board, moves, moves)
        })
    }

    /// Plays one game from `position` for each element of `games`. Sixteen run at once, one in
    /// each vector lane, so ask for at least that many.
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
        for first in (0..count).step_by(GROUPS * LANES) {
            let games = first..count.min(first + GROUPS * LANES);
            let place = |game: usize| (game / LANES % GROUPS, game % LANES);
            let mut round = Round::default();
            for game in games.clone() {
                let ((group, lane), mut stream) = (place(game), self.stream(game));
                round.boards[group][lane] = leaf(game).board();
                round.random[group][0][lane] = stream.next();
                round.random[group][1][lane] = stream.next();
            }
            let turns = round.play_on(backend);
            for game in games {
                let (group, lane) = place(game);
                let (board, moves) = (round.boards[group][lane], round.moves[group][lane]);
                done(game, Playout::ended(&leaf(game), board, turns, moves as u32));
            }
        }
    }

    fn stream(self, offset: usize) -> SplitMix {
        SplitMix::for_game(self.seed, self.first.wrapping_add(offset as u64))
    }
}

/// Games that move in step. They are all about as long, so one that has ended just passes.
struct Round {
    boards: [[Board; LANES]; GROUPS],
    /// Blackman and Vigna's `xoroshiro128+`.
    random: [[[u64; LANES]; 2]; GROUPS],
    /// The number of turns up to the last disc.
    moves: [[u64; LANES]; GROUPS],
}

impl Default for Round {
    fn default() -> Self {
        let boards = [[Board::new_unchecked(0, 0); LANES]; GROUPS];
        Self { boards, random: Default::default(), moves: Default::default() }
    }
}

impl Round {
    fn play_on(&mut self, backend: AnyBackend) -> u32 {
        on_backend!(backend: AnyBackend, |s| self.play(s))
    }

    /// Plays until two turns go by without a disc anywhere, and returns the number of turns.
    #[inline(always)]
    fn play<S: Simd>(&mut self, s: S) -> u32 {
        let zero = s.splat(0);
        let mut boards = [Boards::load(s, &self.boards[0]); GROUPS];
        for (boards, stored) in boards.iter_mut().zip(&self.boards) {
            *boards = Boards::load(s, stored);
        }
        let (mut turns, mut idle_turns) = (0, 0);
        while idle_turns < 2 {
            turns += 1;
            let (mut discs, mut any) = ([zero; GROUPS], zero);
            for group in 0..GROUPS {
                discs[group] = boards[group].legal_moves();
                any = any | discs[group];
            }
            for (discs, random) in discs.iter_mut().zip(&mut self.random) {
                *discs = pick(s, *discs, draw(s, random));
            }
            for group in 0..GROUPS {
                boards[group] =
                    boards[group].after(discs[group], boards[group].flips(discs[group]));
                let passes = discs[group].equals(zero);
                let moves = s.words(self.moves[group]) & passes;
                self.moves[group] = (moves | s.splat(turns.into()).without(passes)).to_array();
            }
            idle_turns = if any.is_zero() { idle_turns + 1 } else { 0 };
        }
        for (boards, stored) in boards.iter().zip(&mut self.boards) {
            *stored = boards.store();
        }
        turns
    }
}

/// 32 random bits in each lane.
#[inline(always)]
fn draw<S: Simd>(s: S, state: &mut [[u64; LANES]; 2]) -> S::Words {
    let (a, b) = (s.words(state[0]), s.words(state[1]));
    let mixed = a ^ b;
    let next = (a << 24 | a >> 40) ^ mixed ^ mixed << 16;
    *state = [next.to_array(), (mixed << 37 | mixed >> 27).to_array()];
    (a + b) >> 32
}

/// A uniform member of each lane's set, or nothing from an empty one.
#[inline(always)]
fn pick<S: Simd>(s: S, set: S::Words, random: S::Words) -> S::Words {
    let (zero, top_bits) = (s.splat(0), s.splat(0x8080_8080_8080_8080));
    let counts = set.count_bytes();
    let rank = random.mul_low_halves(counts.sum_bytes()) >> 32;
    // Each byte of the margin is 128 + rank - the count up to and including that byte.
    let mut margin = rank - counts;
    for shift in [8, 16, 32] {
        margin = margin + (margin << shift);
    }
    let passed = (margin + top_bits) & top_bits;
    let skipped = (passed + passed) - (passed >> 7);
    let (mut rest, mut rank) = (set.without(skipped), rank - (counts & skipped).sum_bytes());
    // Within the byte, drop the lowest one `rank` times. Few rows have over three moves.
    let all_ones = s.splat(u64::MAX);
    loop {
        for _ in 0..3 {
            let minus_one = rank.equals(zero) ^ all_ones;
            (rest, rank) = (rest & (rest + minus_one), rank + minus_one);
        }
        if rank.is_zero() {
            return rest & (zero - rest);
        }
    }
}

/// How one playout ended.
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
