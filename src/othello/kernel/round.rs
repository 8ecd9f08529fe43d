//! Random games in step, [sliced](super::sliced) so that each has one byte of every vector.

use core::array::from_fn;

use super::lanes::Boards;
use super::sliced::{Discs, Rows, Sliced, boards_at_once, load, rows, store};
use crate::AnyBackend;
use crate::simd::{
    Bytes, Kind, Lanes, Native, Of256, SHORT_LANES, Scalar, Shorts, Simd, Words, align_frame,
    draw_below, on_backend,
};

/// The games of a round with the widest vectors.
const MOST_GAMES: usize = 64;

/// Games that move in step. They are all about as long, so one that has ended just passes.
#[repr(C, align(64))]
pub(crate) struct Round {
    /// The discs of the player to move and of the opponent.
    pub(crate) boards: [[u64; 2]; MOST_GAMES],
    pub(crate) seeds: [u64; MOST_GAMES],
    /// The number of turns up to the last disc.
    pub(crate) moves: [u8; MOST_GAMES],
}

impl Default for Round {
    fn default() -> Self {
        Self { boards: [[0; 2]; _], seeds: [0; _], moves: [0; _] }
    }
}

impl Round {
    /// The number of games that a back end plays in one round.
    pub(crate) fn games(backend: AnyBackend) -> usize {
        const fn games<S: Simd>(_: S) -> usize {
            if is_scalar::<S>() { SHORT_LANES } else { boards_at_once::<S::Native>() }
        }

        on_backend!(backend: AnyBackend, |s| games(s))
    }

    pub(crate) fn play_on(&mut self, backend: AnyBackend) -> u32 {
        #[inline(always)]
        fn play<S: Simd>(s: S, round: &mut Round) -> u32 {
            if const { is_scalar::<S>() } { round.play_on_words() } else { round.play(s.native()) }
        }

        on_backend!(backend: AnyBackend, |s| play(s, self))
    }

    /// [`play`](Self::play) with each board in two plain integers. Without vectors, slicing would waste seven
    /// of a word's eight bytes.
    #[inline(always)]
    fn play_on_words(&mut self) -> u32 {
        const GROUPS: usize = SHORT_LANES / 4;
        let (n, zero) = (Of256(Scalar), Scalar.words([0; 4]));
        let mut groups: [_; GROUPS] = from_fn(|group| {
            let [own, opponent] = n.unzip(|lane| self.boards[4 * group + lane]);
            Boards::new(n, own, opponent)
        });
        let mut random = [0, 16, 32, 48]
            .map(|shift| n.shorts(from_fn(|game| (self.seeds[game] >> shift) as u16)));
        let (mut turns, mut moves, mut was_idle) = (0, [zero; GROUPS], false);
        loop {
            let (mut discs, mut any, mut counts) = ([zero; GROUPS], zero, [0; SHORT_LANES]);
            for group in 0..GROUPS {
                discs[group] = groups[group].legal_moves();
                any = any | discs[group];
            }
            if any.is_zero() && was_idle {
                break;
            }
            (turns, was_idle) = (turns + 1, any.is_zero());
            for (counts, legal) in counts.as_chunks_mut().0.iter_mut().zip(discs) {
                *counts = legal.count_bytes().sum_bytes().to_array().map(|count| count as u16);
            }
            let ranks = draw_below(n, &mut random, n.shorts(counts)).to_array();
            for (discs, ranks) in discs.iter_mut().zip(ranks.as_chunks::<4>().0) {
                *discs = nth_in_words(n, *discs, Scalar.words(ranks.map(u64::from)));
            }
            for group in 0..GROUPS {
                groups[group] =
                    groups[group].after(discs[group], groups[group].flips(discs[group]));
                let passes = discs[group].equals(zero);
                moves[group] = (moves[group] & passes) | n.splat(turns.into()).without(passes);
            }
        }
        for (group, boards) in groups.iter().enumerate() {
            n.zip([boards.own, boards.opponent], |lane, board| {
                self.boards[4 * group + lane] = board
            });
            self.moves[4 * group..][..4]
                .copy_from_slice(&moves[group].to_array().map(|turn| turn as u8));
        }
        turns
    }

    /// Plays until two turns go by without a disc anywhere, and returns the number of turns played.
    #[inline(always)]
    fn play<N: Native<Shorts: Bytes>>(&mut self, n: N) -> u32 {
        align_frame();
        let mut boards = Sliced::new(n, load(n, |game| self.boards[game]));
        let mut random = Random::new(n, load(n, |game| [self.seeds[game], 0])[0]);
        let (mut turns, mut moves, mut was_idle) = (0, n.splat_short(0), false);
        loop {
            let (legal, runs) = boards.legal_moves();
            let discs = pick(n, &legal, &mut random);
            let is_idle = discs.bit.is_zero();
            if is_idle && was_idle {
                break;
            }
            (boards, turns, was_idle) = (boards.after(&discs, &runs), turns + 1, is_idle);
            // A game has fewer than 64 discs to play, and at most one pass before each, so a byte holds this.
            let passes = discs.bit.equals_bytes(n.splat_short(0));
            moves = n.splat_short(0x0101 * turns).replaced(moves, passes);
        }
        store([boards.own, boards.opponent], |game, board| self.boards[game] = board);
        // Each block of 16 bytes has one game from each of the vectors that were loaded.
        let (moves, blocks) = (moves.to_array(), boards_at_once::<N>() / 16);
        for (byte, &moves) in wide::bytemuck::cast_slice(moves.as_ref()).iter().enumerate() {
            self.moves[byte % 16 * blocks + byte / 16] = moves;
        }
        turns.into()
    }
}

const fn is_scalar<S: Simd>() -> bool {
    Kind::Scalar.fits::<S>()
}

/// Member number `rank` of each lane's set, or nothing from an empty one.
#[inline(always)]
fn nth_in_words<S: Native>(s: S, set: S::Words, rank: S::Words) -> S::Words {
    let (zero, top_bits, counts) = (s.splat(0), s.splat(0x8080_8080_8080_8080), set.count_bytes());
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

/// A generator takes 16-bit lanes, so there is one for the games in their low bytes and one for the others.
struct Random<V>([[V; 4]; 2]);

impl<V: Shorts> Random<V> {
    #[inline(always)]
    fn new<N: Native<Shorts = V>>(n: N, seeds: Rows<V>) -> Self {
        let low = n.splat_short(0xFF);
        let mut states = [[low; 4]; 2];
        for word in 0..4 {
            let (first, second) = (seeds[2 * word], seeds[2 * word + 1]);
            states[0][word] = (first & low) | second << 8;
            states[1][word] = first >> 8 | second.without(low);
        }
        Self(states)
    }

    /// A number below each byte's count.
    #[inline(always)]
    fn below<N: Native<Shorts = V>>(&mut self, n: N, counts: V) -> V {
        let low = draw_below(n, &mut self.0[0], counts & n.splat_short(0xFF));
        low | draw_below(n, &mut self.0[1], counts >> 8) << 8
    }
}

/// A uniform one of each game's moves, or a pass where there is none. No byte's sum reaches 128.
#[inline(always)]
fn pick<N: Native<Shorts: Bytes>>(
    n: N,
    legal: &Rows<N::Shorts>,
    random: &mut Random<N::Shorts>,
) -> Discs<N::Shorts> {
    let zero = n.splat_short(0);
    let mut before = [zero; 9];
    rows!(|y| before[y + 1] = before[y] + legal[y].count_bytes());
    let rank = random.below(n, before[8]);

    let (mut row, mut skipped, mut done) = (zero, zero, zero);
    let in_row = rows!(|y| {
        let reached = before[y + 1].exceeds_bytes(rank);
        let here = reached ^ core::mem::replace(&mut done, reached);
        (row, skipped) = (row.with_masked(legal[y], here), skipped.with_masked(before[y], here));
        here
    });
    for dropped in 0..7 {
        // Adding -1 and intersecting drops the lowest one.
        row = row & row.add_bytes((rank - skipped).exceeds_bytes(n.splat_short(0x0101 * dropped)));
    }
    Discs { in_row, bit: row.without(row.add_bytes(n.splat_short(u16::MAX))) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::{Board, Move};

    /// [`draw_below`] on plain numbers.
    fn plain_draw(state: &mut [u16; 4], count: usize) -> usize {
        let mut next = || {
            let [a, b, c, counter] = *state;
            let output = a.wrapping_add(b).wrapping_add(counter);
            let rotated = c.rotate_left(6).wrapping_add(output);
            *state = [b ^ (b >> 5), c.wrapping_mul(9), rotated, counter.wrapping_add(1)];
            u64::from(output)
        };
        (((next() << 16 | next()) * count as u64) >> 32) as usize
    }

    /// The board after so many turns, and the number of turns up to the last disc.
    fn plain_game(mut board: Board, seed: u64, turns: u32) -> (Board, u32) {
        let (mut state, mut moves) = ([0, 16, 32, 48].map(|shift| (seed >> shift) as u16), 0);
        for turn in 1..=turns {
            let legal = board.legal_moves();
            let square = legal.iter().nth(plain_draw(&mut state, legal.len()));
            board.play_unchecked(square.map_or(Move::Pass, Move::Play));
            moves = if square.is_some() { turn } else { moves };
        }
        (board, moves)
    }

    #[test]
    fn each_game_is_that_of_single_moves_with_the_same_draws() {
        let mut random = fastrand::Rng::with_seed(1);
        for b in AnyBackend::available() {
            for _ in 0..8 {
                // From a few discs to nearly all, in shapes that no game reaches too.
                let starts = [(); MOST_GAMES].map(|()| {
                    let [a, b, c, own] = [(); 4].map(|()| random.u64(..));
                    let occupied = [a & b & c, a & b, a, a | b, a | b | c][random.usize(..5)];
                    [occupied & own, occupied & !own]
                });
                let seeds = [(); MOST_GAMES].map(|()| random.u64(..));
                let mut round = Round { boards: starts, seeds, ..Round::default() };
                let turns = round.play_on(b);
                for game in 0..Round::games(b) {
                    let board = |[own, opponent]: [u64; 2]| Board::new_unchecked(own, opponent);
                    let found = (board(round.boards[game]), round.moves[game].into());
                    assert_eq!(found, plain_game(board(starts[game]), seeds[game], turns), "{b}");
                    assert!(found.0.is_over());
                }
            }
        }
    }

    /// Each pair of a draw and the next must come equally often, from the seeds that playouts use.
    #[test]
    fn draws_are_uniform_and_independent() {
        for count in [2, 7, 13] {
            let (mut pairs, games) = (std::vec![0.0; count * count], 2_000);
            for game in 0..games {
                let seed = crate::common::random::SplitMix::for_game(1, game).next();
                let mut state = [0, 16, 32, 48].map(|shift| (seed >> shift) as u16);
                for _ in 0..30 {
                    pairs[count * plain_draw(&mut state, count) + plain_draw(&mut state, count)] +=
                        1.0;
                }
            }
            let (expected, freedom) =
                (30.0 * games as f64 / pairs.len() as f64, pairs.len() as f64 - 1.0);
            let chi_squared: f64 =
                pairs.iter().map(|seen: &f64| (seen - expected).powi(2) / expected).sum();
            // Five standard deviations above its mean.
            assert!(
                chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(),
                "{chi_squared} for {count}"
            );
        }
    }
}
