//! The kernels of `examples/own_kernel.rs` in hand-written AVX2, as the baseline for that example.
//!
//! The rows lie as in a point set: word `w` has rows `w`, `w + 8` and `w + 16` in fields of 21 bits, with the
//! even words in one vector and the odd in another. Both kernels serve every size without being told it,
//! because they trust that no stone is off the board.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr};

use rowbits::go::PointSet;

/// Column 0 of each field.
const FIRST: i64 = 1 | 1 << 21 | 1 << 42;

/// Making one proves that the CPU has AVX2.
#[derive(Clone, Copy)]
pub struct Rows([__m256i; 2]);

macro_rules! each_half {
    ($a:expr, $b:expr, $op:ident) => {
        // SAFETY: see `Rows`.
        unsafe { Rows([$op($a.0[0], $b.0[0]), $op($a.0[1], $b.0[1])]) }
    };
}

impl BitAnd for Rows {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        each_half!(self, other, _mm256_and_si256)
    }
}

impl BitOr for Rows {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        each_half!(self, other, _mm256_or_si256)
    }
}

impl Rows {
    pub fn new(set: &PointSet) -> Self {
        assert!(is_x86_feature_detected!("avx2"));
        let mut words = [0u64; 8];
        for (y, row) in set.to_rows().into_iter().enumerate() {
            words[y % 2 * 4 + y % 8 / 2] |= u64::from(row) << (y / 8 * 21);
        }
        // SAFETY: both types are 64 bytes of plain integers.
        Self(unsafe { std::mem::transmute::<[u64; 8], [__m256i; 2]>(words) })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn equals(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.0, other.0);
        Self([_mm256_xor_si256(a, c), _mm256_xor_si256(b, d)]).is_empty()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn is_empty(self) -> bool {
        let both = _mm256_or_si256(self.0[0], self.0[1]);
        _mm256_testz_si256(both, both) != 0
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn east<const N: i32>(self) -> Self {
        Self([_mm256_slli_epi64::<N>(self.0[0]), _mm256_slli_epi64::<N>(self.0[1])])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn west<const N: i32>(self) -> Self {
        Self([_mm256_srli_epi64::<N>(self.0[0]), _mm256_srli_epi64::<N>(self.0[1])])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn south(self) -> Self {
        let rotated = _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0[1]);
        Self([_mm256_sllv_epi64(rotated, _mm256_setr_epi64x(21, 0, 0, 0)), self.0[0]])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn north(self) -> Self {
        let rotated = _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0[0]);
        Self([self.0[1], _mm256_srlv_epi64(rotated, _mm256_setr_epi64x(0, 0, 0, 21))])
    }

    /// The points in the columns `from..to`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn columns(self, from: u32, to: u32) -> Self {
        self & Self([_mm256_set1_epi64x((FIRST << to).wrapping_sub(FIRST << from)); 2])
    }

    /// Lines that wrap around from one row to another are masked away once, at the end.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn has_five(self) -> bool {
        macro_rules! fives {
            (|$rows:ident| $once:expr, $twice:expr) => {{
                let $rows = self;
                let $rows = $rows & $once;
                let $rows = $rows & $once;
                $rows & $twice
            }};
        }
        let across = fives!(|rows| rows.east::<1>(), rows.east::<2>());
        let down = fives!(|rows| rows.south(), rows.south().south());
        let falling = fives!(|rows| rows.south().east::<1>(), rows.south().south().east::<2>());
        let rising = fives!(|rows| rows.south().west::<1>(), rows.south().south().west::<2>());
        !(down | (across | falling).columns(4, 21) | rising.columns(0, 17)).is_empty()
    }

    /// One step a round, like the example.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn hex_flood(self, seeds: Self) -> Self {
        let (from_west, from_east) = (self.columns(1, 21), self.columns(0, 20));
        let mut reached = seeds & self;
        loop {
            let (up, down) = (reached | reached.north(), reached | reached.south());
            let next = ((up | down) & self)
                | (up.east::<1>() & from_west)
                | (down.west::<1>() & from_east);
            if next.equals(reached) {
                return reached;
            }
            reached = next;
        }
    }
}
