//! A back end's widest vectors: for batches with one game in each lane.

use super::{FourWords, LaneArray, Pair, Ring, Shorts, Simd, Words};

/// Makes the widest vectors, as [`Simd`] makes those of 256 bits.
pub(crate) trait Native: Copy {
    type Words: Words;
    type Shorts: Shorts;
    type Ring: Ring;

    const WORD_LANES: usize = <Self::Words as Words>::Array::LEN;

    fn splat(self, word: u64) -> Self::Words;

    fn splat_short(self, short: u16) -> Self::Shorts;

    /// Lane `i` is `lane(i)`.
    fn words(self, lane: impl FnMut(usize) -> u64) -> Self::Words;

    fn shorts(self, lanes: <Self::Shorts as Shorts>::Array) -> Self::Shorts;

    fn ring(self, words: [u64; 8]) -> Self::Ring;

    /// The first and the second word of `pair(i)`, each in lane `i`.
    fn unzip(self, pair: impl Fn(usize) -> [u64; 2]) -> [Self::Words; 2];

    /// The reverse of [`unzip`](Self::unzip): calls `take` with each lane's number and pair.
    fn zip(self, vectors: [Self::Words; 2], take: impl FnMut(usize, [u64; 2]));
}

/// [`Native`] from a back end's 256-bit vectors.
#[derive(Clone, Copy)]
pub(crate) struct Of256<S>(pub(crate) S);

impl<S> From<S> for Of256<S> {
    #[inline(always)]
    fn from(simd: S) -> Self {
        Self(simd)
    }
}

impl<S: Simd> Native for Of256<S> {
    type Words = S::Words;
    type Shorts = S::Shorts;
    type Ring = Pair<S::Words>;

    #[inline(always)]
    fn ring(self, [a, b, c, d, e, f, g, h]: [u64; 8]) -> Self::Ring {
        Pair::new(self.0.words([a, b, c, d]), self.0.words([e, f, g, h]))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> S::Words {
        self.0.splat(word)
    }

    #[inline(always)]
    fn splat_short(self, short: u16) -> S::Shorts {
        self.0.splat_short(short)
    }

    #[inline(always)]
    fn words(self, mut lane: impl FnMut(usize) -> u64) -> S::Words {
        self.0.words([lane(0), lane(1), lane(2), lane(3)])
    }

    #[inline(always)]
    fn shorts(self, lanes: [u16; 16]) -> S::Shorts {
        self.0.shorts(lanes)
    }

    #[inline(always)]
    fn unzip(self, pair: impl Fn(usize) -> [u64; 2]) -> [S::Words; 2] {
        let [[a, b], [c, d], [e, f], [g, h]] = [pair(0), pair(1), pair(2), pair(3)];
        self.0.words([a, b, e, f]).pinned().interleave(self.0.words([c, d, g, h]).pinned())
    }

    #[inline(always)]
    fn zip(self, [first, second]: [S::Words; 2], mut take: impl FnMut(usize, [u64; 2])) {
        let [even, odd] = first.interleave(second);
        let ([a, b, e, f], [c, d, g, h]) = (even.to_array(), odd.to_array());
        take(0, [a, b]);
        take(1, [c, d]);
        take(2, [e, f]);
        take(3, [g, h]);
    }
}
