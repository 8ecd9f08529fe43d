//! A back end's widest vectors: for point sets, and for batches with one game in each lane.

use super::{FourWords, LaneArray, Lanes, Set, Shorts, Simd, Words};

/// Makes the widest vectors, as [`Simd`] makes those of 256 bits.
pub(crate) trait Native: Copy {
    type Set: Set;
    type Words: Words;
    type Shorts: Shorts;

    const WORD_LANES: usize = <Self::Words as Words>::Array::LEN;

    fn set(self, words: [u64; 8]) -> Self::Set;

    fn splat(self, word: u64) -> Self::Words;

    fn splat_short(self, short: u16) -> Self::Shorts;

    /// Lane `i` is `lane(i)`.
    fn words(self, lane: impl FnMut(usize) -> u64) -> Self::Words;

    fn shorts(self, lanes: <Self::Shorts as Shorts>::Array) -> Self::Shorts;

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
    type Set = Pair<S::Words>;
    type Words = S::Words;
    type Shorts = S::Shorts;

    #[cfg_attr(optimized, inline(always))]
    fn set(self, [a, b, c, d, e, f, g, h]: [u64; 8]) -> Self::Set {
        Pair([self.0.words([a, b, c, d]), self.0.words([e, f, g, h])])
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

/// A set as two vectors.
#[derive(Clone, Copy)]
pub(crate) struct Pair<W>([W; 2]);

/// Implements a trait's methods by calling them on each half. Unoptimised, forced inlining would
/// make the ladder reader's stack frames huge.
macro_rules! each_half {
    ($($method:ident($($other:ident)? $(, $plain:ident: $type:ty)?);)*) => {$(
        #[cfg_attr(optimized, inline(always))]
        fn $method(self $(, $other: Self)? $(, $plain: $type)?) -> Self {
            Self([
                self.0[0].$method($($other.0[0])? $($plain)?),
                self.0[1].$method($($other.0[1])? $($plain)?),
            ])
        }
    )*};
}

macro_rules! pair_operators {
    ($($op:ident<$rhs:ty>::$method:ident $arguments:tt;)*) => {$(
        impl<W: Lanes> core::ops::$op<$rhs> for Pair<W> {
            type Output = Self;

            each_half! { $method $arguments; }
        }
    )*};
}

pair_operators! {
    BitAnd<Self>::bitand(other);
    BitOr<Self>::bitor(other);
    BitXor<Self>::bitxor(other);
    Add<Self>::add(other);
    Sub<Self>::sub(other);
    Shl<u32>::shl(, count: u32);
    Shr<u32>::shr(, count: u32);
}

impl<W: Lanes> Lanes for Pair<W> {
    each_half! { without(other); equals(other); exceeds(other); count_ones(); }

    #[cfg_attr(optimized, inline(always))]
    fn is_zero(self) -> bool {
        (self.0[0] | self.0[1]).is_zero()
    }
}

impl<W: FourWords> Words for Pair<W> {
    type Array = [u64; 8];

    each_half! { filled_with(, word: u64); pinned(); count_bytes(); sum_bytes(); mul_low_halves(other); }

    #[cfg_attr(optimized, inline(always))]
    fn to_array(self) -> [u64; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0[0].to_array(), self.0[1].to_array());
        [a, b, c, d, e, f, g, h]
    }
}

impl<W: FourWords> Set for Pair<W> {
    #[cfg_attr(optimized, inline(always))]
    fn halves_swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[cfg_attr(optimized, inline(always))]
    fn halves_rotated<const UP: bool, const DOWN: bool>(self, shift: u32) -> Self {
        let [low, high] = self.0;
        Self([
            if UP { high.rotate_up(shift) } else { high },
            if DOWN { low.rotate_down(shift) } else { low },
        ])
    }

    #[cfg_attr(optimized, inline(always))]
    fn halves_joined(self) -> Self {
        Self([(self.0[0] | self.0[1]).pinned(); 2])
    }

    #[cfg_attr(optimized, inline(always))]
    fn occupied_words(self) -> u32 {
        self.0[0].occupied_lanes() | self.0[1].occupied_lanes() << 4
    }

    #[cfg_attr(optimized, inline(always))]
    fn count(self) -> usize {
        self.0[0].count_both(self.0[1])
    }

    #[cfg_attr(optimized, inline(always))]
    fn count_each([first, second]: [Self; 2]) -> [usize; 2] {
        W::count_pairs(first.0, second.0)
    }
}
