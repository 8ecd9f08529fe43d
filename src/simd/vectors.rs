//! What vectors can do. A back end's types implement these traits.

use core::ops::{Add, BitAnd, BitOr, BitXor, IndexMut, Shl, Shr, Sub};

/// Evaluates bitwise logic on three vectors, named by their variables, as one instruction if there is one.
/// The optimiser fuses such steps too, but misses some, and takes no care which operand comes late.
macro_rules! three_way {
    (|$a:ident, $b:ident, $c:ident| $logic:expr) => {
        // On the columns of a truth table, the same expression gives its last column.
        match $crate::simd::Lanes::three_way::<
            {
                let ($a, $b, $c) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
                $logic
            },
        >([$a, $b, $c])
        {
            Some(result) => result,
            None => $logic,
        }
    };
}
pub(crate) use three_way;

/// What a vector can do whatever its lanes. Sums wrap; shift counts are below their width.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Whether [`three_way`](Self::three_way) gives a result.
    const HAS_THREE_WAY_LOGIC: bool = false;

    /// Any function of three vectors' bits, where that is one instruction. Write it with [`three_way!`].
    #[inline(always)]
    fn three_way<const TRUTH_TABLE: i32>(_operands: [Self; 3]) -> Option<Self> {
        None
    }

    /// Whether [`replaced`](Self::replaced) and the two methods after it are one instruction each.
    const HAS_SELECT: bool = false;

    /// `bits` where the mask is set, and `self` elsewhere.
    #[inline(always)]
    fn replaced(self, bits: Self, mask: Self) -> Self {
        (bits & mask) | self.without(mask)
    }

    /// `self | (bits & mask)`, where `self & mask` lies within `bits`. So [`replaced`](Self::replaced)
    /// gives the same, and a back end takes whichever is shorter.
    #[inline(always)]
    fn with_masked(self, bits: Self, mask: Self) -> Self {
        self | (bits & mask)
    }

    /// [`with_masked`](Self::with_masked) under the opposite of `mask`.
    #[inline(always)]
    fn with_unmasked(self, bits: Self, mask: Self) -> Self {
        self | bits.without(mask)
    }

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;

    /// All ones in the lanes where `self > other` as signed numbers.
    fn exceeds(self, other: Self) -> Self;

    fn is_zero(self) -> bool;

    #[inline(always)]
    fn is_subset(self, other: Self) -> bool {
        self.without(other).is_zero()
    }

    /// The number of ones in each lane.
    fn count_ones(self) -> Self;
}

/// A vector's lanes in memory, for code that does not know their number.
pub(crate) trait LaneArray<T>:
    Copy + Default + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T>
{
    const LEN: usize;
}

impl<T: Copy, const LEN: usize> LaneArray<T> for [T; LEN]
where
    Self: Default,
{
    const LEN: usize = LEN;
}

/// Any even number of 64-bit lanes.
pub(crate) trait Words: Lanes {
    type Array: LaneArray<u64>;

    fn to_array(self) -> Self::Array;

    /// A vector of the same type with `word` in every lane.
    fn filled_with(self, word: u64) -> Self;

    /// The same value, which the optimiser must compute as written. It would otherwise turn
    /// `without` into longer sequences, and put a union's slowest operand first.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// Each lane's bits in the opposite order, where that is quick.
    #[inline(always)]
    fn reversed_bits(self) -> Option<Self> {
        None
    }

    /// The number of ones in each byte.
    fn count_bytes(self) -> Self;

    /// The sum of each lane's eight bytes, which must be below 256.
    fn sum_bytes(self) -> Self;

    #[inline(always)]
    fn sum_lanes(self) -> u64 {
        self.to_array().as_ref().iter().fold(0, |sum, &lane| sum.wrapping_add(lane))
    }
}

/// Four 64-bit lanes, which may trade places.
pub(crate) trait FourWords: Words<Array = [u64; 4]> {
    /// Whether [`fill_columns`](Self::fill_columns) goes several words for the price of one.
    const FILLS_COLUMNS: bool = false;

    fn shl_each(self, counts: [u64; 4]) -> Self;

    fn shr_each(self, counts: [u64; 4]) -> Self;

    /// `[a, e, c, g]` and `[b, f, d, h]` from `[a, b, c, d]` and `[e, f, g, h]`.
    fn interleave(self, other: Self) -> [Self; 2];

    /// `[d << shift, a, b, c]` from `[a, b, c, d]`.
    fn rotate_up(self, shift: u32) -> Self;

    /// `[b, c, d, a >> shift]` from `[a, b, c, d]`.
    fn rotate_down(self, shift: u32) -> Self;

    /// [`rotate_up`](Self::rotate_up) or [`rotate_down`](Self::rotate_down), in the fewest instructions.
    /// Those two give their result soonest, which matters more in a flood.
    #[inline(always)]
    fn rotate<const UP: bool>(self, shift: u32) -> Self {
        if UP { self.rotate_up(shift) } else { self.rotate_down(shift) }
    }

    /// Takes two vectors' lanes in turn, as a ring of eight words, and grows the bits of `filled` along the
    /// ring within `region`: at least one word each way, and further where that costs no more.
    /// `crossed` has the steps between lanes: `[high.rotate_up(_), low.rotate_down(_)]`.
    #[inline(always)]
    fn fill_columns([low, high]: [Self; 2], crossed: [Self; 2], region: [Self; 2]) -> [Self; 2] {
        [
            low.with_masked(region[0], high | crossed[0]),
            high.with_masked(region[1], low | crossed[1]),
        ]
    }

    /// Each lane's highest one alone, where that is quick.
    #[inline(always)]
    fn highest_ones(self) -> Option<Self> {
        None
    }

    /// Bit `i` is set if lane `i` is not zero.
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let [a, b, c, d] = self.to_array();
        u32::from(a != 0) | u32::from(b != 0) << 1 | u32::from(c != 0) << 2 | u32::from(d != 0) << 3
    }

    /// 1 in the first of eight lanes that is not zero, and 0 in the others, where that needs no
    /// trip through memory.
    #[inline(always)]
    fn mark_first_occupied(_halves: [Self; 2]) -> Option<[Self; 2]> {
        None
    }

    /// The number of ones in each lane of two vectors.
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        (self.count_bytes() + other.count_bytes()).sum_bytes()
    }

    /// The number of ones in two vectors.
    #[inline(always)]
    fn count_both(self, other: Self) -> usize {
        self.count_ones_with(other).sum_lanes() as usize
    }

    /// [`count_both`](Self::count_both) twice. They share one sum across lanes.
    #[inline(always)]
    fn count_pairs([a, b]: [Self; 2], [c, d]: [Self; 2]) -> [usize; 2] {
        let both = (a.count_ones_with(b) + (c.count_ones_with(d) << 32)).sum_lanes();
        [both as u32 as usize, (both >> 32) as usize]
    }

    #[inline(always)]
    fn or_lanes(self) -> u64 {
        let [a, b, c, d] = self.to_array();
        (a | c) | (b | d)
    }
}

/// Eight words in a ring. In memory, words 0, 2, 4 and 6 come first, and then 1, 3, 5 and 7.
pub(crate) trait Ring: Words<Array = [u64; 8]> {
    /// Moves each word `steps` places up or down the ring. Each time that one wraps around, it is shifted
    /// the same way by `shift`, and by less than 64 in all.
    fn turned<const UP: bool>(self, steps: u32, shift: u32) -> Self;
}

/// Any number of 16-bit lanes.
pub(crate) trait Shorts: Lanes {
    type Array: LaneArray<u16>;

    fn to_array(self) -> Self::Array;

    fn mul_low(self, other: Self) -> Self;

    fn mul_high(self, other: Self) -> Self;

    /// The least lane, as an unsigned number.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn least(self) -> u16 {
        self.to_array().as_ref().iter().fold(u16::MAX, |least, &lane| least.min(lane))
    }
}

/// The same vectors taken as bytes, in the order that they have in memory.
pub(crate) trait Bytes: Shorts {
    fn add_bytes(self, other: Self) -> Self;

    /// All ones in the bytes that are equal.
    fn equals_bytes(self, other: Self) -> Self;

    /// All ones in the bytes where `self > other` as signed numbers.
    fn exceeds_bytes(self, other: Self) -> Self;

    /// The number of ones in each byte.
    fn count_bytes(self) -> Self;

    /// Within each block of 16 bytes: those of the two first halves in turn, and those of the second halves.
    fn interleave_bytes(self, other: Self) -> [Self; 2];

    /// Each byte's bits in the opposite order, where that is one instruction.
    #[inline(always)]
    fn reversed_bytes(self) -> Option<Self> {
        None
    }
}

/// Popcount of each byte without the instruction: sums of 2, 4 and 8 bits, under the masks
/// `0x55`, `0x33` and `0x0F` in every byte.
#[inline(always)]
pub(super) fn count_bytes_by_halving<V: Lanes>(bits: V, pairs: V, nibbles: V, bytes: V) -> V {
    let twos = bits - ((bits >> 1) & pairs);
    let fours = (twos & nibbles) + ((twos >> 2) & nibbles);
    (fours + (fours >> 4)) & bytes
}
