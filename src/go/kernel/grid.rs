//! Choosing a [`Grid`] for a board, and the grid and steps that only floods need.

use super::bits::Grid;
use crate::simd::{Simd, Words};

pub(crate) type Vector<G> = <<G as Grid>::Simd as Simd>::Words;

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
