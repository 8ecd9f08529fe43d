//! The 512 bits of a point set, as two vectors.
//!
//! AVX-512 could hold them in one, but on Zen 4 that makes no flood faster. Half of its vertical
//! steps would become shuffles, which two registers do for nothing.
//!
//! Nor does this type join the halves in passing. While any 512-bit instruction is under way,
//! Intel's cores close one of their three vector ports, which slows the 256-bit code around it.
//! `PointSet`'s own operators, and copies, take whatever width the compiler picks. A 512-bit copy then
//! waits for the narrower stores that made the set, which can leave `avx512` behind `avx2`.

use super::{FourWords, Lanes, Ring, Words};

/// A low and a high half of four words each.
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
    const HAS_THREE_WAY_LOGIC: bool = W::HAS_THREE_WAY_LOGIC;
    const HAS_SELECT: bool = W::HAS_SELECT;

    #[cfg_attr(optimized, inline(always))]
    fn with_masked(self, Self(bits): Self, Self(mask): Self) -> Self {
        Self([self.0[0].with_masked(bits[0], mask[0]), self.0[1].with_masked(bits[1], mask[1])])
    }

    #[cfg_attr(optimized, inline(always))]
    fn three_way<const TABLE: i32>([Self(a), Self(b), Self(c)]: [Self; 3]) -> Option<Self> {
        let low = W::three_way::<TABLE>([a[0], b[0], c[0]])?;
        Some(Self([low, W::three_way::<TABLE>([a[1], b[1], c[1]])?]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn with_unmasked(self, Self(bits): Self, Self(mask): Self) -> Self {
        Self([self.0[0].with_unmasked(bits[0], mask[0]), self.0[1].with_unmasked(bits[1], mask[1])])
    }

    each_half! { without(other); equals(other); exceeds(other); count_ones(); }

    #[cfg_attr(optimized, inline(always))]
    fn is_zero(self) -> bool {
        (self.0[0] | self.0[1]).is_zero()
    }
}

impl<W: FourWords> Words for Pair<W> {
    type Array = [u64; 8];

    each_half! { filled_with(, word: u64); pinned(); count_bytes(); sum_bytes(); }

    #[cfg_attr(optimized, inline(always))]
    fn reversed_bits(self) -> Option<Self> {
        Some(Self([self.0[0].reversed_bits()?, self.0[1].reversed_bits()?]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn to_array(self) -> [u64; 8] {
        // Copied word by word, the halves would be rebuilt as one 512-bit vector.
        let mut words = [0; 8];
        let halves = words.as_chunks_mut().0;
        (halves[0], halves[1]) = (self.0[0].to_array(), self.0[1].to_array());
        words
    }
}

impl<W: FourWords> Ring for Pair<W> {
    /// It has no loop, so that constant steps fold away before the optimiser decides what to inline.
    #[cfg_attr(optimized, inline(always))]
    fn turned<const UP: bool>(mut self, steps: u32, shift: u32) -> Self {
        if steps & 1 != 0 {
            let [low, high] = self.0;
            self.0 =
                if UP { [high.rotate::<UP>(shift), low] } else { [high, low.rotate::<UP>(shift)] };
        }
        if steps & 2 != 0 {
            self = self.each_rotated::<UP>(shift);
        }
        if steps & 4 != 0 {
            self = self.each_rotated::<UP>(shift).each_rotated::<UP>(shift);
        }
        if UP { self << (steps / 8 * shift) } else { self >> (steps / 8 * shift) }
    }
}

impl<W: FourWords> Pair<W> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(low: W, high: W) -> Self {
        Self([low, high])
    }

    /// `[high, low]`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn halves_swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// `[high.rotate_up(shift), low.rotate_down(shift)]`, with just the rotations asked for.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn halves_rotated<const UP: bool, const DOWN: bool>(self, shift: u32) -> Self {
        let [low, high] = self.0;
        Self([
            if UP { high.rotate_up(shift) } else { high },
            if DOWN { low.rotate_down(shift) } else { low },
        ])
    }

    #[cfg_attr(optimized, inline(always))]
    fn each_rotated<const UP: bool>(self, shift: u32) -> Self {
        Self([self.0[0].rotate::<UP>(shift), self.0[1].rotate::<UP>(shift)])
    }

    /// Both rotations of [`halves_rotated`](Self::halves_rotated), for words whose bits are
    /// [reversed](Words::reversed_bits): the two that wrap around are shifted the other way.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn reversed_halves_rotated(self, shift: u64) -> Self {
        let [low, high] = self.0;
        Self([
            high.rotate_up(0).shr_each([shift, 0, 0, 0]),
            low.rotate_down(0).shl_each([0, 0, 0, shift]),
        ])
    }

    /// [`FourWords::fill_columns`].
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn fill_columns(self, crossed: Self, region: Self) -> Self {
        Self(W::fill_columns(self.0, crossed.0, region.0))
    }

    /// `low + high`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn halves_added(self) -> W {
        self.0[0] + self.0[1]
    }

    /// `low | high` in both halves.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn halves_joined(self) -> Self {
        Self([(self.0[0] | self.0[1]).pinned(); 2])
    }

    /// Bit `i` is set if word `i` is not zero.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn occupied_words(self) -> u32 {
        self.0[0].occupied_lanes() | self.0[1].occupied_lanes() << 4
    }

    /// [`FourWords::mark_first_occupied`].
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn mark_first_occupied(self) -> Option<Self> {
        Some(Self(W::mark_first_occupied(self.0)?))
    }

    /// The number of ones.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count(self) -> usize {
        self.0[0].count_both(self.0[1])
    }

    /// [`count`](Self::count) twice, sharing what work it can.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count_each([first, second]: [Self; 2]) -> [usize; 2] {
        W::count_pairs(first.0, second.0)
    }
}
