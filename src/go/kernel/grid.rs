//! A back end paired with a board width.

use super::Bits;
use crate::go::coords::bit_layout::{LAST_COLUMN, TOP_ROWS, left_columns, single_bit};
use crate::go::{Point, PointSet, Size};
use crate::simd::{FourWords, Pair, Simd, Words, three_way};

pub(crate) type Vector<G> = <<G as Grid>::Simd as Simd>::Words;

/// A back end, and whether the board is 21 wide. Narrower boards have a gap between rows and
/// skip the masks that stop bits from leaking.
pub(crate) trait Grid: Copy {
    type Simd: Simd;
    /// Half of a set.
    type Half: FourWords;
    const FULL_WIDTH: bool;

    fn simd(self) -> Self::Simd;

    fn half(self, words: [u64; 4]) -> Self::Half;

    #[cfg_attr(optimized, inline(always))]
    fn load(self, set: &PointSet) -> Bits<Self> {
        self.load_words(&set.0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_words(self, words: &[u64; 8]) -> Bits<Self> {
        let [a, b, c, d, e, f, g, h] = *words;
        Bits { rows: Pair::new(self.half([a, b, c, d]), self.half([e, f, g, h])), grid: self }
    }

    #[cfg_attr(optimized, inline(always))]
    fn nothing(self) -> Bits<Self> {
        let nothing = self.load(&PointSet::EMPTY);
        // The optimiser cannot see through every back end's load.
        nothing.with_rows(nothing.rows.filled_with(0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn point(self, point: Point) -> Bits<Self> {
        self.load_words(single_bit(point.bit()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self, size: Size) -> Bits<Self> {
        self.load_words(&TOP_ROWS.0[size.height() % 32]).in_each_word(left_columns(size.width()))
    }

    /// The board's points that are in neither set. It is worked out in the words' order in memory, so
    /// that a [`FloodGrid`] shuffles one set, and not three.
    #[cfg_attr(optimized, inline(always))]
    fn board_without(self, size: Size, first: &PointSet, second: &PointSet) -> Bits<Self> {
        if !Self::Half::FILLS_COLUMNS {
            return self.board(size) - (self.load(first) | self.load(second));
        }
        let plain = GridOf::<_, false>(self.simd());
        self.load(&(plain.board(size) - (plain.load(first) | plain.load(second))).store())
    }

    /// Clears column 20, from which a bit or a carry would enter the next field.
    #[cfg_attr(optimized, inline(always))]
    fn fence<V: Words>(self, rows: V) -> V {
        if Self::FULL_WIDTH { rows & rows.filled_with(!LAST_COLUMN) } else { rows }
    }

    #[cfg_attr(optimized, inline(always))]
    fn east<V: Words>(self, rows: V) -> V {
        let fenced = self.fence(rows);
        // An addition has more ports to run on than a shift.
        fenced + fenced
    }

    #[cfg_attr(optimized, inline(always))]
    fn west<V: Words>(self, rows: V) -> V {
        self.fence(rows >> 1)
    }

    /// Within `region`: `extra`, and `seeds` grown one step west and all the way east. Adding a
    /// seed to its run carries to the run's end and clears every bit on the way.
    #[cfg_attr(optimized, inline(always))]
    fn fill_rows<V: Words>(self, seeds: V, extra: V, region: V) -> V {
        if const { V::HAS_THREE_WAY_LOGIC && !Self::FULL_WIDTH } {
            let (west, sum) = (self.west(seeds), region + seeds);
            let missed = three_way!(|west, seeds, sum| sum ^ (sum & (west | seeds)));
            // `extra` comes last, since it may be waiting for a shuffle.
            return three_way!(|missed, extra, region| region & (extra | (missed ^ region)));
        }
        let near = seeds | self.west(seeds) | extra;
        if Self::FULL_WIDTH {
            let runs = self.fence(region);
            region & (near | ((runs + (seeds & runs)) ^ runs))
        } else {
            region.without((region + seeds).without(near).pinned())
        }
    }
}

/// `seeds`, which lie in `region`, grown all the way east. The rows must have a gap between them.
#[inline(always)]
pub(super) fn fill_east<V: Words>(seeds: V, region: V) -> V {
    seeds.with_unmasked(region, region + seeds)
}

/// The rows with east and west exchanged, on a back end that [can](Words::reversed_bits) do it quickly.
#[inline(always)]
pub(super) fn mirrored<V: Words>(rows: V) -> V {
    rows.reversed_bits().unwrap_or_else(|| unreachable!())
}

/// Keeps a set's words in the order that they have in memory.
#[derive(Clone, Copy)]
pub(crate) struct GridOf<S, const FULL_WIDTH: bool>(pub(crate) S);

impl<S: Simd, const FULL_WIDTH: bool> Grid for GridOf<S, FULL_WIDTH> {
    type Simd = S;
    type Half = S::Words;
    const FULL_WIDTH: bool = FULL_WIDTH;

    #[cfg_attr(optimized, inline(always))]
    fn simd(self) -> S {
        self.0
    }

    #[cfg_attr(optimized, inline(always))]
    fn half(self, words: [u64; 4]) -> S::Words {
        self.0.words(words)
    }
}

/// Below the full width, keeps a set's words in the [order that suits floods](Simd::SetWords). On NEON
/// that costs shuffles at each load and store, and on the other back ends it changes nothing.
#[derive(Clone, Copy)]
pub(crate) struct FloodGrid<S>(pub(crate) S);

impl<S: Simd> Grid for FloodGrid<S> {
    type Simd = S;
    type Half = S::SetWords;
    const FULL_WIDTH: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn simd(self) -> S {
        self.0
    }

    #[cfg_attr(optimized, inline(always))]
    fn half(self, words: [u64; 4]) -> S::SetWords {
        self.0.set_words(words)
    }
}

/// [`on_backend!`](crate::simd::on_backend) for Go: binds `$grid` to a [`Grid`].
///
/// A caller compiles its own copy of the kernel only for tuned back ends, on boards below the full
/// width. The rest is a call to a function of this crate, so the kernel lists its arguments, five at
/// most, and their types. That function uses the masks of the full width, which are right at any width.
///
/// A kernel of a few instructions starts with `inline`. Its callers compile every copy. Where a branch would
/// cost more than those masks, it leaves the width out and always takes them. One that floods too little to
/// repay a [`FloodGrid`] starts with `brief`.
macro_rules! on_grid {
    (inline $backend:ident: $type:ty, |$grid:ident| $body:expr) => {
        $crate::simd::on_backend!($backend: $type, |simd| {
            let $grid = $crate::go::kernel::GridOf::<_, true>(simd);
            $body
        })
    };
    (inline $backend:ident: $type:ty, $full_width:expr, |$grid:ident| $body:expr) => {
        $crate::simd::on_backend!($backend: $type, |simd| if $full_width {
            $crate::simd::Simd::enter_apart(simd, #[inline(always)] move || {
                let $grid = $crate::go::kernel::GridOf::<_, true>(simd);
                $body
            })
        } else {
            let $grid = $crate::go::kernel::GridOf::<_, false>(simd);
            $body
        })
    };
    (brief $($kernel:tt)*) => {
        $crate::go::kernel::on_grid!(@with $crate::go::kernel::GridOf::<_, false>, $($kernel)*)
    };
    ($backend:ident: $($kernel:tt)*) => {
        $crate::go::kernel::on_grid!(@with $crate::go::kernel::FloodGrid, $backend: $($kernel)*)
    };
    (@with $narrow:expr, $backend:ident: $type:ty, $full_width:expr,
     |$grid:ident $(, $name:ident: $argument:ty)*| -> $result:ty $body:block) => {{
        #[cfg_attr(optimized, inline(always))]
        fn kernel<G: $crate::go::kernel::Grid>($grid: G $(, $name: $argument)*) -> $result $body

        #[inline(never)]
        fn elsewhere(b: $crate::AnyBackend $(, $name: $argument)*) -> $result {
            $crate::simd::on_backend!(b: $crate::AnyBackend, |simd $(, $name)*| {
                kernel($crate::go::kernel::GridOf::<_, true>(simd) $(, $name)*)
            })
        }

        let erased = $crate::simd::Sealed::erased($backend);
        if $full_width {
            elsewhere(erased $(, $name)*)
        } else {
            $crate::simd::on_backend!($backend: $type,
                |simd $(, $name)*| kernel($narrow(simd) $(, $name)*),
                else elsewhere(erased $(, $name)*))
        }
    }};
}
pub(crate) use on_grid;
