//! Random games in step, one in each lane.

use super::lanes::Boards;
use crate::AnyBackend;
use crate::othello::Board;
use crate::simd::{Lanes, Native, Simd, Words, on_backend};

/// Vectors in flight. A move is one long chain of dependent steps, so it takes several to keep
/// the CPU busy.
const GROUPS: usize = 4;
/// The games of a round with the widest vectors.
const MOST_GAMES: usize = GROUPS * 8;

/// Games that move in step. They are all about as long, so one that has ended just passes.
pub(crate) struct Round {
    pub(crate) boards: [Board; MOST_GAMES],
    /// Blackman and Vigna's `xoroshiro128+`.
    pub(crate) random: [[u64; 2]; MOST_GAMES],
    /// The number of turns up to the last disc.
    pub(crate) moves: [u64; MOST_GAMES],
}

impl Default for Round {
    fn default() -> Self {
        let boards = [Board::new_unchecked(0, 0); MOST_GAMES];
        Self { boards, random: Default::default(), moves: Default::default() }
    }
}

impl Round {
    /// The number of games that a back end plays in one round.
    pub(crate) fn games(backend: AnyBackend) -> usize {
        const fn games<S: Simd>(_: S) -> usize {
            GROUPS * S::Native::WORD_LANES
        }

        on_backend!(backend: AnyBackend, |s| games(s))
    }

    pub(crate) fn play_on(&mut self, backend: AnyBackend) -> u32 {
        on_backend!(backend: AnyBackend, |s| self.play(s.native()))
    }

    /// Plays until two turns go by without a disc anywhere, and returns the number of turns.
    #[inline(always)]
    fn play<S: Native>(&mut self, s: S) -> u32 {
        let (zero, lanes) = (s.splat(0), S::WORD_LANES);
        let mut boards = [Boards::load(s, &self.boards); GROUPS];
        let (mut random, mut moves) = ([[zero; 2]; GROUPS], [zero; GROUPS]);
        for group in 0..GROUPS {
            boards[group] = Boards::load(s, &self.boards[group * lanes..]);
            random[group] = s.unzip(|lane| self.random[group * lanes + lane]);
        }
        let (mut turns, mut idle_turns) = (0, 0);
        while idle_turns < 2 {
            turns += 1;
            let (mut discs, mut any) = ([zero; GROUPS], zero);
            for group in 0..GROUPS {
                discs[group] = boards[group].legal_moves();
                any = any | discs[group];
            }
            for (discs, random) in discs.iter_mut().zip(&mut random) {
                *discs = pick(s, *discs, draw(random));
            }
            for group in 0..GROUPS {
                boards[group] =
                    boards[group].after(discs[group], boards[group].flips(discs[group]));
                let passes = discs[group].equals(zero);
                moves[group] = (moves[group] & passes) | s.splat(turns.into()).without(passes);
            }
            idle_turns = if any.is_zero() { idle_turns + 1 } else { 0 };
        }
        for group in 0..GROUPS {
            boards[group].store(&mut self.boards[group * lanes..]);
            self.moves[group * lanes..][..lanes].copy_from_slice(moves[group].to_array().as_ref());
        }
        turns
    }
}

/// 32 random bits in each lane.
#[inline(always)]
fn draw<V: Words>(state: &mut [V; 2]) -> V {
    let [a, b] = *state;
    let mixed = a ^ b;
    let next = (a << 24 | a >> 40) ^ mixed ^ mixed << 16;
    *state = [next, mixed << 37 | mixed >> 27];
    (a + b) >> 32
}

/// A uniform member of each lane's set, or nothing from an empty one.
#[inline(always)]
fn pick<S: Native>(s: S, set: S::Words, random: S::Words) -> S::Words {
    let (zero, top_bits) = (s.splat(0), s.splat(0x8080_8080_8080_8080));
    let counts = set.count_bytes();
    let rank = random.mul_low_halves(counts.sum_bytes()) >> 32;
    // Find the row that holds member number `rank`. Byte `i` of `margin + top_bits` is 128 + rank -
    // the members in rows 0 to `i`, so its top bit is set in the rows to skip.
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
