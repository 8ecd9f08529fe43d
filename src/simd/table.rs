//! The one list of back ends, and all that follows from it.

use core::fmt;

use super::{NO_ARGUMENTS, Simd};

/// Calls `$then!` with its own arguments and then the back ends: the `cfg` under which each is
/// compiled, its module, its token and its name. Detection takes the last that runs.
macro_rules! with_back_ends {
    ($($then:tt)::+ ! { $($arguments:tt)* }) => {
        $($then)::+! {
            $($arguments)*
            [all()] scalar::Scalar "scalar",
            [all()] portable::Portable "portable",
            [has_avx2] x86::Avx2 "avx2",
            [has_avx512] x86::Avx512 "avx512",
            [has_neon] neon::Neon "neon"
        }
    };
}
pub(crate) use with_back_ends;

macro_rules! declare {
    ($([$cfg:meta] $module:ident::$token:ident $name:literal),*) => {
        /// A back end's place in the table, whether or not this build has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($token),*
        }

        /// A back end that runs here.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub(crate) enum Token {
            $(#[cfg($cfg)] $token(super::$module::$token)),*
        }

        impl Kind {
            pub(super) const ALL: &[Self] = &[$(Self::$token),*];

            pub(super) const NAMES: &str = concat!("one of:" $(, " ", $name)*);

            /// The last back end that this build has.
            pub(crate) const LAST: Self = *[$(#[cfg($cfg)] Self::$token),*].last().unwrap();

            pub(super) const fn name(self) -> &'static str {
                match self {
                    $(Self::$token => $name),*
                }
            }

            pub(crate) const fn is_tuned(self) -> bool {
                match self {
                    $(#[cfg($cfg)] Self::$token => super::$module::$token::IS_TUNED,)*
                    _ => false,
                }
            }

            #[cfg(feature = "capi")]
            pub(crate) const fn name_with_nul(self) -> &'static str {
                match self {
                    $(Self::$token => concat!($name, "\0")),*
                }
            }

            #[inline(always)]
            pub(super) fn detect(self) -> Option<Token> {
                match self {
                    $(#[cfg($cfg)] Self::$token => Simd::detect().map(Token::$token),)*
                    _ => None,
                }
            }
        }

        impl Token {
            #[inline(always)]
            pub(super) fn fastest() -> Self {
                let fastest = || Self::Scalar(super::Scalar);
                $(let fastest = || Kind::$token.detect().unwrap_or_else(fastest);)*
                fastest()
            }

            #[inline(always)]
            pub(crate) const fn kind(self) -> Kind {
                match self {
                    $(#[cfg($cfg)] Self::$token(_) => Kind::$token),*
                }
            }

            /// [`Backend::run`]. Back ends without features of their own share one copy of `body`.
            #[inline(always)]
            pub(super) fn run<B: Sealed, R>(self, body: impl FnOnce() -> R) -> R {
                match self {
                    $(#[cfg($cfg)] Self::$token(simd) if const {
                        Kind::$token.fits::<B>() && super::$module::$token::ENABLES_FEATURES
                    } => simd.enter(NO_ARGUMENTS, #[inline(always)] |_| body()),)*
                    _ if const { B::ALWAYS_ENABLES_FEATURES } => unreachable!(),
                    _ => body(),
                }
            }
        }

        $(#[cfg($cfg)]
        impl Sealed for super::$module::$token {
            const KIND: Option<Kind> = Some(Kind::$token);
            const ALWAYS_ENABLES_FEATURES: bool = Self::ENABLES_FEATURES;
            type Fixed = Self;

            #[inline(always)]
            fn fixed(self) -> Self {
                self
            }

            #[inline(always)]
            fn token(self) -> Token {
                Token::$token(self)
            }
        }

        #[cfg($cfg)]
        impl Backend for super::$module::$token {})*
    };
}

with_back_ends!(declare! {});

impl Kind {
    /// Whether a value of type `B` can be this back end.
    pub(crate) const fn fits<B: Sealed>(self) -> bool {
        match B::KIND {
            Some(kind) => kind as u8 == self as u8,
            None => true,
        }
    }

    /// Whether a value of type `B` can be this back end, and it is [tuned](Simd::IS_TUNED).
    pub(crate) const fn is_tuned_for<B: Sealed>(self) -> bool {
        self.fits::<B>() && self.is_tuned()
    }
}

/// A set of vector instructions that this CPU has: the first argument of every `_with` method.
///
/// [`AnyBackend`] is one, chosen at run time. Inside a [`Task`](crate::Task) it is fixed at compile time, and
/// kernels inline into the caller. Results are the same on every back end.
///
/// The trait is sealed, and its vectors are private:
///
/// ```compile_fail,E0277
/// #[derive(Clone, Copy, Debug)]
/// struct Mine;
/// impl rowbits::Backend for Mine {}
/// ```
///
/// ```compile_fail,E0624
/// fn peek<B: rowbits::Backend>(b: B) {
///     b.token();
/// }
/// ```
#[expect(private_bounds, reason = "a public supertrait would leak its methods")]
pub trait Backend: Sealed + Copy + fmt::Debug + Send + Sync + 'static {
    /// `"scalar"`, `"portable"`, `"avx2"`, `"avx512"` or `"neon"`.
    #[must_use]
    fn name(self) -> &'static str {
        self.token().kind().name()
    }

    /// Calls `body` where this back end's instructions are enabled, so that kernels inline into
    /// it. Mark the closure `#[inline(always)]`. See [`Task`](crate::Task) for an example.
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        self.token().run::<Self, R>(body)
    }
}

/// A back end chosen at run time, by detection or by name.
///
/// Methods without `_with` use [`detect`](Self::detect). To force another back end, pass it to the
/// `_with` form or [`dispatch`](Self::dispatch) a task on it. The feature `force-backend` adds
/// `AnyBackend::force`, for the whole process.
///
/// A few methods are too short to repay a call: a point set's `shifted`, `shifted_by`, `dilated`,
/// `eroded` and `neighbors`, and an Othello board's `last_flip_count`. They inline the instructions
/// that the build's target always has, and so do their `_with` forms when given an `AnyBackend`.
/// Only a [`Task`](crate::Task) runs them on another back end.
///
/// ```
/// use rowbits::{AnyBackend, Backend, othello::Board};
///
/// let scalar: AnyBackend = "scalar".parse()?;
/// assert_eq!(scalar.name(), "scalar");
/// assert_eq!(Board::START.legal_moves_with(scalar), Board::START.legal_moves());
/// # Ok::<(), rowbits::BackendError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyBackend(pub(super) Token);

/// The private half of [`Backend`].
pub(crate) trait Sealed: Copy {
    /// `None` where the choice is made at run time.
    const KIND: Option<Kind>;
    const ALWAYS_ENABLES_FEATURES: bool;

    type Fixed: Simd;

    fn token(self) -> Token;

    /// This back end if it is known at compile time, and otherwise [that of the target](super::of_target).
    fn fixed(self) -> Self::Fixed;

    /// The same back end as a run-time value, so that a bulky kernel is compiled only once.
    #[inline(always)]
    fn erased(self) -> AnyBackend {
        AnyBackend(self.token())
    }

    /// One arm of [`on_backend!`](super::on_backend). Where the choice is made at run time, the arms of
    /// unlikely back ends stay out of line, so that they do not swell the caller.
    #[inline(always)]
    fn call<S: Simd, A, B, C, D, E, R>(
        simd: S,
        arguments: (A, B, C, D, E),
        body: impl FnOnce((A, B, C, D, E)) -> R,
    ) -> R {
        if const { Self::KIND.is_some() || S::IS_TUNED } {
            simd.enter(arguments, body)
        } else {
            simd.enter_apart(
                #[inline(always)]
                move || body(arguments),
            )
        }
    }
}
