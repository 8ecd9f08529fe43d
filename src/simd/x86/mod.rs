//! The back ends of x86-64.
//!
//! A vector here is made only from a back end's token, and that only by detection. So holding
//! either proves that the CPU has the instructions, which is all that the intrinsics ask.

/// Evaluates intrinsics inside a method whose `self` is the proof described above.
macro_rules! proven {
    ($intrinsics:expr) => {
        // SAFETY: `self` exists, so the CPU has its back end's instructions.
        unsafe { $intrinsics }
    };
}

/// The items of [`Simd`](super::Simd) that detect and enable a list of features. `$built_for` is
/// the `cfg` of a build whose target has them all, which `build.rs` sets from a list of its own.
macro_rules! features {
    ($built_for:ident: $($feature:tt)*) => {
        const ENABLES_FEATURES: bool = {
            // If `build.rs` left one out, such a build would use it on a CPU that was never asked.
            const LISTED: &[u8] = concat!($($feature, ","),*).as_bytes();
            let agrees = matches!(concat!(env!(stringify!($built_for)), ",").as_bytes(), LISTED);
            assert!(agrees, "build.rs lists other features for this back end");
            true
        };

        #[cfg($built_for)]
        #[inline(always)]
        fn detect() -> Option<Self> {
            Some(Self(()))
        }

        #[cfg(not($built_for))]
        #[inline(always)]
        fn detect() -> Option<Self> {
            use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

            /// One load in place of one a feature. A CPU without them asks `std`'s cache each time.
            static FOUND: AtomicBool = AtomicBool::new(false);

            #[cold]
            fn ask_the_cpu() -> bool {
                let found = $(std::is_x86_feature_detected!($feature))&&*;
                if found {
                    FOUND.store(true, Relaxed);
                }
                found
            }

            (FOUND.load(Relaxed) || ask_the_cpu()).then_some(Self(()))
        }

        #[inline(always)]
        fn operation<R>(self, body: impl FnOnce() -> R) -> R {
            #[inline]
            $(#[target_feature(enable = $feature)])*
            fn unforced<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            proven!(unforced(body))
        }

        #[cfg(feature = "alloc")]
        #[inline(always)]
        fn prefetch<T>(self, value: &T) {
            proven!(_mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast()));
        }

        #[inline(always)]
        fn enter<A, B, C, D, E, R>(
            self,
            (a, b, c, d, e): (A, B, C, D, E),
            body: impl FnOnce((A, B, C, D, E)) -> R,
        ) -> R {
            #[inline]
            $(#[target_feature(enable = $feature)])*
            fn enabled<A, B, C, D, E, R>(
                a: A, b: B, c: C, d: D, e: E,
                body: impl FnOnce((A, B, C, D, E)) -> R,
            ) -> R {
                body((a, b, c, d, e))
            }

            proven!(enabled(a, b, c, d, e, body))
        }
    };
}

mod avx2;
#[cfg(has_avx512)]
mod avx512;
mod floats;
mod ymm;
#[cfg(has_avx512)]
mod zmm;

pub(crate) use avx2::Avx2;
#[cfg(has_avx512)]
pub(crate) use avx512::Avx512;
