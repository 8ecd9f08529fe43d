//! Point sets to bits in reading order, under a symmetry.
//!
//! Four sets go through together, one in each lane. All four need the same shifts, so the code
//! reads like that for one set on plain words: cut it into rows, turn them, and join them again.

use crate::Symmetry;
use crate::go::coords::bit_layout::{FIELD, FIRST_COLUMN, MAX_AREA, SIDE, row_place, unrolled};
use crate::go::{PointSet, Size};
use crate::simd::{FourWords, Simd, Words};

/// The words that the largest plane takes.
pub(crate) const PLANE_WORDS: usize = MAX_AREA.div_ceil(64);

/// Joins runs of bits end to end, in each lane.
pub(super) struct Joiner<'a, W> {
    out: &'a mut [W],
    unfinished: W,
    bits: usize,
}

impl<'a, W: Words> Joiner<'a, W> {
    #[inline(always)]
    pub(super) fn new(zero: W, out: &'a mut [W]) -> Self {
        Self { out, unfinished: zero, bits: 0 }
    }

    /// Appends `count` bits, 64 at most. The higher ones of `run` must be zero.
    #[inline(always)]
    pub(super) fn push(&mut self, run: W, count: usize) {
        let shift = self.bits % 64;
        self.unfinished = self.unfinished | run << shift as u32;
        if shift + count >= 64 {
            self.out[self.bits / 64] = self.unfinished;
            self.unfinished = run >> 1 >> (63 - shift) as u32;
        }
        self.bits += count;
    }

    #[inline(always)]
    pub(super) fn finish(self) {
        if !self.bits.is_multiple_of(64) {
            self.out[self.bits / 64] = self.unfinished;
        }
    }
}

/// How a network sees a board.
pub(crate) struct View {
    network: Size,
    board: Size,
    symmetry: Symmetry,
}

/// Row `y` of `height` rows counted from the other end, if `mirrored`. Further rows are all empty.
#[inline(always)]
fn row_from(mirrored: bool, height: usize, y: usize) -> usize {
    if mirrored { (height - 1).wrapping_sub(y).min(SIDE) } else { y }
}

impl View {
    /// The board's image must fit the network.
    #[inline(always)]
    pub(crate) const fn new(network: Size, board: Size, symmetry: Symmetry) -> Self {
        Self { network, board, symmetry }
    }

    #[inline(always)]
    pub(crate) const fn area(&self) -> usize {
        self.network.area()
    }

    /// Whether it shows a whole 19x19 board as it stands.
    #[inline(always)]
    pub(super) fn is_upright_19(&self) -> bool {
        self.network == Size::S19 && self.board == Size::S19 && self.symmetry == Symmetry::Identity
    }

    /// Up to four sets as planes, one in each lane: the network's point `i` is bit `i % 64` of word
    /// `i / 64`. Words beyond the network's area are left alone.
    #[inline(always)]
    pub(crate) fn planes<S: Simd>(&self, s: S, sets: &[PointSet], out: &mut [S::Words]) {
        let words = load(s, sets);
        // The usual size gets its masks, shifts and order of rows as constants.
        if S::IS_TUNED && self.network == Size::S19 && self.board == Size::S19 {
            // The zero encoders end with planes that are empty or full, which no symmetry changes.
            let is_uniform = |set: &PointSet| set.is_empty() || *set == Size::S19.points();
            if self.symmetry == Symmetry::Identity || sets.len() < 4 && sets.iter().all(is_uniform)
            {
                let columns = s.splat((1 << 19) - 1).pinned();
                return join_19(
                    s,
                    out,
                    #[inline(always)]
                    |y| (words[row_place(y).0] >> row_place(y).1 as u32) & columns,
                );
            }
            let mut rows = [s.splat(0); SIDE + 1];
            Self::new(Size::S19, Size::S19, self.symmetry).turn(s, words, &mut rows);
            return match self.symmetry.mirrors_y() {
                true => join_19(
                    s,
                    out,
                    #[inline(always)]
                    |y| rows[18 - y],
                ),
                false => join_19(
                    s,
                    out,
                    #[inline(always)]
                    |y| rows[y],
                ),
            };
        }
        let (mut rows, mut joiner) = ([s.splat(0); SIDE + 1], Joiner::new(s.splat(0), out));
        self.turn(s, words, &mut rows);
        let (mirrored, height) =
            (self.symmetry.mirrors_y(), self.board.transformed(self.symmetry).height());
        for y in 0..self.network.height() {
            joiner.push(rows[row_from(mirrored, height, y)], self.network.width());
        }
        joiner.finish();
    }

    /// Writes the rows of the image, before `y` is mirrored. The last of `rows` stays empty.
    #[inline(always)]
    fn turn<S: Simd>(&self, s: S, mut words: [S::Words; 8], rows: &mut [S::Words; SIDE + 1]) {
        let (board, symmetry) = (self.board, self.symmetry);
        for (word, on_board) in words.iter_mut().zip(board.points().0) {
            *word = *word & s.splat(on_board);
        }
        if symmetry.mirrors_x() && !symmetry.transposes() {
            for word in &mut words {
                *word = reverse_fields(s, *word) >> (SIDE - board.width()) as u32;
            }
        }
        unrolled!(y in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20] {
            let (word, shift) = row_place(y);
            rows[y] = (words[word] >> shift as u32) & s.splat(FIELD);
        });
        if symmetry.transposes() {
            // Reading rows backwards is free, so `x` is mirrored while it is still the `y` axis.
            transpose(s, rows, symmetry.mirrors_x(), board.height());
        }
    }
}

#[inline(always)]
fn join_19<S: Simd>(s: S, out: &mut [S::Words], row: impl Fn(usize) -> S::Words) {
    let mut joiner = Joiner::new(s.splat(0), out);
    unrolled!(y in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18] { joiner.push(row(y), 19) });
    joiner.finish();
}

/// Word `w` of set `i` goes to lane `i` of vector `w`. Missing sets are empty.
#[inline(always)]
fn load<S: Simd>(s: S, sets: &[PointSet]) -> [S::Words; 8] {
    let half = |set: usize, half: usize| {
        &sets.get(set).unwrap_or(&PointSet::EMPTY).0.as_chunks::<4>().0[half]
    };
    let [a, b, c, d] = transpose_words(s, [half(0, 0), half(1, 0), half(2, 0), half(3, 0)]);
    let [e, f, g, h] = transpose_words(s, [half(0, 1), half(1, 1), half(2, 1), half(3, 1)]);
    [a, b, c, d, e, f, g, h]
}

/// The four columns of four rows of words.
#[inline(always)]
pub(super) fn transpose_words<S: Simd>(s: S, [a, b, c, d]: [&[u64; 4]; 4]) -> [S::Words; 4] {
    let [first, second] =
        s.words([a[0], a[1], c[0], c[1]]).interleave(s.words([b[0], b[1], d[0], d[1]]));
    let [third, fourth] =
        s.words([a[2], a[3], c[2], c[3]]).interleave(s.words([b[2], b[3], d[2], d[3]]));
    [first, second, third, fourth]
}

/// Reverses each field of 21 bits: its outer sevens change places, then the outer threes of each
/// seven, then the outer bits of each three.
#[inline(always)]
fn reverse_fields<S: Simd>(s: S, mut word: S::Words) -> S::Words {
    const SEVENS: u64 = FIRST_COLUMN * (1 | 1 << 7 | 1 << 14);
    for (lower, distance) in
        [(FIRST_COLUMN * 0x7F, 14), (SEVENS * 0b111, 4), (SEVENS * 0b1_0001, 2)]
    {
        let differing = ((word >> distance) ^ word) & s.splat(lower);
        word = word ^ differing ^ (differing << distance);
    }
    word
}

/// One step of transposing squares of bits. In every square of side `2 * half`, the top right
/// quarter changes places with the bottom left one. `upper` and `lower` are rows `half` apart.
#[inline(always)]
pub(super) fn swap_quarters<S: Simd>(
    s: S,
    rows: &mut [S::Words],
    upper: usize,
    lower: usize,
    half: u32,
) {
    let left_columns = s.splat(u64::MAX / ((1 << half) + 1));
    let differing = ((rows[upper] >> half) ^ rows[lower]) & left_columns;
    rows[upper] = rows[upper] ^ (differing << half);
    rows[lower] = rows[lower] ^ differing;
}

/// Transposes every 8x8 square of bits: bit `i` of a byte of row `j` goes to bit `j` of the same
/// byte of row `i`.
#[inline(always)]
pub(super) fn transpose_bytes<S: Simd>(s: S, mut rows: [S::Words; 8]) -> [S::Words; 8] {
    s.long_operation(
        #[inline(always)]
        move || {
            unrolled!(upper in [0 1 2 3] { swap_quarters(s, &mut rows, upper, upper + 4, 4) });
            unrolled!(upper in [0 1 4 5] { swap_quarters(s, &mut rows, upper, upper + 2, 2) });
            unrolled!(upper in [0 2 4 6] { swap_quarters(s, &mut rows, upper, upper + 1, 1) });
            rows
        },
    )
}

/// Turns rows into columns. The board is 3x3 squares of 8x8 bits. Eight squares fit side by side in
/// eight words and are transposed together; the bottom right one goes by itself.
#[inline(always)]
fn transpose<S: Simd>(s: S, rows: &mut [S::Words; SIDE + 1], mirrored: bool, height: usize) {
    let (mut squares, mut corner) = ([s.splat(0); 8], [s.splat(0); 8]);
    unrolled!(y in [0 1 2 3 4 5 6 7] {
        squares[y] = rows[row_from(mirrored, height, y)] | rows[row_from(mirrored, height, y + 8)] << 24;
        if y + 16 < SIDE {
            let third = rows[row_from(mirrored, height, y + 16)];
            (squares[y], corner[y]) = (squares[y] | third << 48, third >> 16);
        }
    });
    let (corner, squares) = (transpose_bytes(s, corner), transpose_bytes(s, squares));
    unrolled!(x in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20] {
        // The squares of one column are three bytes apart.
        let spaced = (squares[x % 8] >> (x / 8 * 8) as u32) & s.splat(0x00FF_0000_FF00_00FF);
        let last = if x < 16 { spaced >> 32 } else { corner[x % 8] << 16 };
        rows[x] = (spaced | spaced >> 16 | last) & s.splat(FIELD);
    });
}

/// One set as a plane of its own board, on plain words. It is [`View::planes`] without a symmetry.
#[inline(always)]
pub(crate) fn plane(set: &PointSet, size: Size) -> [u64; PLANE_WORDS + 1] {
    let mut words = [0; PLANE_WORDS + 1];
    unrolled!(y in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20] {
        if y < size.height() {
            let (row, first) = (u64::from(set.row(y)), y * size.width());
            let word = (first / 64).min(PLANE_WORDS - 1);
            words[word] |= row << (first % 64);
            if first % 64 + size.width() > 64 {
                words[word + 1] = row >> (64 - first % 64);
            }
        }
    });
    words
}
