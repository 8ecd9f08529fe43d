//! The vector traits that every kernel is written over, and their implementations.
//!
//! Code that handles vectors must be `#[inline(always)]`, closures included, and must not pass
//! them through iterator adaptors or `array::map`: a function left out of line is compiled
//! without the back end's features and calls each intrinsic. `scripts/check-inlining.sh` catches that.

#![allow(unsafe_code)]

/// Implements binary operators for a vector type from one expression each. Its generic parameters
/// come first, in brackets.
macro_rules! operators {
    ($generics:tt $vector:ty: $($op:ident<$rhs:ty>::$method:ident = |$a:ident, $b:ident| $body:expr;)*) => {
        $(operators!(@one $generics $vector, $op, $rhs, $method, $a, $b, $body);)*
    };
    (@one [$($generics:tt)*] $vector:ty, $op:ident, $rhs:ty, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> core::ops::$op<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                Self($body)
            }
        }
    };
}

mod cells;
#[cfg(feature = "force-backend")]
pub(crate) mod chosen;
mod dispatch;
mod draws;
mod expand;
mod floats;
#[cfg(feature = "alloc")]
mod lookups;
mod native;
#[cfg(has_neon)]
mod neon;
mod numbers;
mod pair;
mod picks;
mod portable;
mod scalar;
mod table;
#[cfg(test)]
mod tests;
mod vectors;
mod write_only;
#[cfg(has_avx2)]
mod x86;

pub(crate) use cells::Cells;
pub use dispatch::{BackendError, Task};
pub(crate) use dispatch::{of_target, on_backend, without_dispatch};
pub(crate) use draws::draw_below;
pub(crate) use floats::{Block, FLOAT_LANES, Floats};
#[cfg(feature = "alloc")]
pub(crate) use lookups::{Lookups, MOST_TABLES};
pub(crate) use native::{Native, Of256};
#[cfg(has_neon)]
pub(crate) use neon::TwoWords;
pub use numbers::{Bf16, F16, I8};
pub(crate) use pair::Pair;
pub(crate) use picks::Picks;
pub(crate) use portable::Portable;
pub(crate) use scalar::Scalar;
pub use table::{AnyBackend, Backend};
pub(crate) use table::{Kind, Sealed, Token, with_back_ends};
pub(crate) use vectors::{Bytes, FourWords, LaneArray, Lanes, Ring, Shorts, Words, three_way};
pub(crate) use write_only::WriteOnly;

/// The number of lanes in [`Simd::Shorts`].
pub(crate) const SHORT_LANES: usize = 16;

/// For [`Simd::enter`], when the body captures all that it needs.
pub(crate) const NO_ARGUMENTS: ((), (), (), (), ()) = ((), (), (), (), ());

/// Aligns the frame of the function that it inlines into. The compiler settles for 16 bytes, so the
/// vectors that a large kernel spills would straddle cache lines, and in some runs pages.
#[inline(always)]
pub(crate) fn align_frame() {
    core::hint::black_box(&mut expand::Aligned(0u8));
}

/// [`Simd::prefetch`] for each cache line of a slice.
#[cfg(feature = "search")]
#[inline(always)]
pub(crate) fn prefetch_all<T>(b: AnyBackend, items: &[T]) {
    on_backend!(b: AnyBackend, |s| {
        let each = (64 / size_of::<T>()).max(1);
        for line in 0..items.len().div_ceil(each) {
            s.prefetch(&items[each * line]);
        }
    }, else ());
}

/// [`Simd::prefetch`] for where a slice starts, even if it is empty and about to be pushed to.
#[cfg(feature = "search")]
#[inline(always)]
pub(crate) fn prefetch_start<T>(b: AnyBackend, items: &[T]) {
    on_backend!(b: AnyBackend, |s| items.first_chunk::<0>().into_iter().for_each(|start| s.prefetch(start)), else ());
}

/// A zero-sized proof that the CPU has a back end. Vectors come only from here: 256-bit ones
/// directly, and the widest through [`native`](Self::native).
pub(crate) trait Simd: Backend {
    type Words: FourWords;
    /// Half of a point set. Its lanes may lie in the registers in an order that suits floods.
    type SetWords: FourWords;
    type Shorts: Shorts<Array = [u16; SHORT_LANES]>;
    type Floats: Floats;
    type Native: Native<Shorts: Bytes> + From<Self>;

    /// Whether lanes shift by different counts in one instruction.
    const SHIFTS_EACH_LANE: bool;

    /// Whether one load fills a vector with a word, where a word from an integer register takes longer.
    const SPLATS_BY_LOADING: bool = false;

    /// Whether [`pick_bits`](Self::pick_bits) and [`pick_bytes`](Self::pick_bytes) take a few instructions.
    const PICKS_QUICKLY: bool = false;

    /// Whether [`enter`](Self::enter) turns on instructions that the build's target lacks.
    const ENABLES_FEATURES: bool = false;
    /// Whether detection is likely to choose it.
    const IS_LIKELY: bool = Kind::LAST.fits::<Self>();
    /// Whether it gets the copies of a kernel that trade build time for speed.
    const IS_TUNED: bool = Self::IS_LIKELY || cfg!(rowbits_tune_all);

    /// The token, if this CPU has the back end.
    fn detect() -> Option<Self>;

    /// Calls `body` where the back end's instructions are enabled.
    ///
    /// The arguments are passed in registers. What a closure captures goes through memory if it is
    /// more than two values, and stalls if they are read back in wider pieces.
    #[inline(always)]
    fn enter<A, B, C, D, E, R>(
        self,
        arguments: (A, B, C, D, E),
        body: impl FnOnce((A, B, C, D, E)) -> R,
    ) -> R {
        body(arguments)
    }

    /// [`enter`](Self::enter), but never inlined: for rare or bulky paths.
    #[inline(never)]
    fn enter_apart<R>(self, body: impl FnOnce() -> R) -> R {
        self.enter(
            NO_ARGUMENTS,
            #[inline(always)]
            |_| body(),
        )
    }

    /// An [`operation`](Self::operation) of dozens of instructions, such as a flood's round.
    #[inline(always)]
    fn long_operation<R>(self, body: impl FnOnce() -> R) -> R {
        self.operation(body)
    }

    /// Calls a small body that kernels repeat many times. It shortens the build: forced inlining has
    /// the optimiser work through every copy, where this lets it simplify the body once, first.
    #[inline(always)]
    fn operation<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline]
        fn unforced<R>(body: impl FnOnce() -> R) -> R {
            body()
        }

        unforced(body)
    }

    #[inline(always)]
    fn native(self) -> Self::Native {
        self.into()
    }

    /// The back end for Othello playouts too few to fill more than half of this one's lanes.
    #[inline(always)]
    fn narrowed(self) -> AnyBackend {
        self.erased()
    }

    fn words(self, lanes: [u64; 4]) -> Self::Words;

    fn set_words(self, lanes: [u64; 4]) -> Self::SetWords;

    fn shorts(self, lanes: [u16; 16]) -> Self::Shorts;

    fn floats(self, lanes: Block) -> Self::Floats;

    #[inline(always)]
    fn splat_float(self, float: f32) -> Self::Floats {
        self.floats([float; FLOAT_LANES])
    }

    /// Starts to bring a value's first cache line near, where the back end has a way to.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}

    /// The sum of the values at `places`.
    ///
    /// # Safety
    ///
    /// There are from 2 to 2^31 values, and each place is among them.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    unsafe fn sum_at(self, places: &[lookups::Places], values: &[i16]) -> i32 {
        // SAFETY: passed on to the caller.
        unsafe { lookups::sum_one_by_one(places, values) }
    }

    /// The 32 bits of `source` that `picks` names, lowest first. There are two words, or eight.
    #[inline(always)]
    fn pick_bits<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> u32 {
        picks.one_by_one(source)
    }

    /// [`pick_bits`](Self::pick_bits), with 0 or 1 for each.
    #[inline(always)]
    fn pick_bytes<const WORDS: usize>(self, source: &[u64; WORDS], picks: &Picks) -> [u8; 32] {
        self.bits_to_bytes(self.pick_bits(source, picks))
    }

    /// 0 or 1 for each bit, lowest first.
    #[inline(always)]
    fn bits_to_bytes(self, bits: u32) -> [u8; 32] {
        expand::bytes_by_table(bits)
    }

    /// 0 or `one` for each bit, lowest first.
    #[inline(always)]
    fn bits_to_halves(self, bits: u32, one: u16) -> [u16; 32] {
        expand::halves_by_comparison(self, bits, one)
    }

    /// Writes 0.0 or 1.0 for each bit, lowest first. Returned as an array, a table's entries would be copied
    /// through the stack.
    #[inline(always)]
    fn write_floats(self, bits: &[u8; 4], out: WriteOnly<'_, f32>) {
        expand::floats_by_table(u32::from_le_bytes(*bits), out);
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Words {
        self.words([word; 4])
    }

    /// Bit `i` is set if byte `i` is zero, where one instruction tells that.
    #[inline(always)]
    fn zero_bytes(self, _words: Self::Words) -> Option<u32> {
        None
    }

    /// The union of all lanes, in every lane.
    #[inline(always)]
    fn or_across(self, words: Self::Words) -> Self::Words {
        self.splat(words.or_lanes())
    }

    #[inline(always)]
    fn splat_short(self, short: u16) -> Self::Shorts {
        self.shorts([short; 16])
    }
}
