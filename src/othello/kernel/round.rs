//! Random games in step, one in each lane.

use super::lanes::{Boards, LANES};
use crate::AnyBackend;
use crate::othello::Board;
use crate::simd::{Lanes, Simd, Words, on_backend};

/// Vectors in flight. A move is one long chain of dependent steps, so it takes several to keep
/// the CPU busy.
pub(crate) const GROUPS: usize = 4;

/// Games that move in step. They are all about as long, so one that has ended just passes.
pub(crate) struct Round {
    pub(crate) boards: [[Board; LANES]; GROUPS],
    /// Blackman and Vigna's `xoroshiro128+`.
    pub(crate) random: [[[u64; LANES]; 2]; GROUPS],
    /// The number of turns up to the last disc.
    pub(crate) moves: [[u64; LANES]; GROUPS],
}

impl Default for Round {
    fn default() -> Self {
        let boards = [[Board::new_unchecked(0, 0); LANES]; GROUPS];
        Self { boards, random: Default::default(), moves: Default::default() }
    }
}

impl Round {
    pub(crate) fn play_on(&mut self, backend: AnyBackend) -> u32 {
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
