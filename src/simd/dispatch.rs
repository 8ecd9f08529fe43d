//! Choosing a back end, and entering code compiled for it.

use core::{fmt, str::FromStr};

use super::Simd;
use super::table::{AnyBackend, Backend, Kind, Sealed, Token};
use crate::common::error::error_messages;

/// Evaluates a kernel's body with `$simd` bound to the [`Simd`] token behind `$backend`. The body is
/// compiled once for each back end that a value of `$type` can be.
///
/// - Variables that are listed after `$simd` reach the body [in registers](Simd::enter).
/// - With `else`, only [tuned](Simd::IS_TUNED) back ends get a copy, and the rest evaluate that instead.
macro_rules! on_backend {
    ($backend:ident: $type:ty, |$simd:ident $(, $name:ident)*| $body:expr) => {
        $crate::simd::with_back_ends!($crate::simd::on_backend! {
            @arms $backend, $type, fits, $simd, [$($name)* () () () () ()], $body, unreachable!();
        })
    };
    ($backend:ident: $type:ty, |$simd:ident $(, $name:ident)*| $body:expr, else $otherwise:expr) => {
        $crate::simd::with_back_ends!($crate::simd::on_backend! {
            @arms $backend, $type, is_tuned_for, $simd, [$($name)* () () () () ()], $body, $otherwise;
        })
    };
    // The first five of the padded names are the arguments, both as values and as patterns.
    (@arms $backend:ident, $type:ty, $wanted:ident, $simd:ident,
     [$a:tt $b:tt $c:tt $d:tt $e:tt $(())*], $body:expr, $otherwise:expr;
     $([$cfg:meta] $module:ident::$token:ident $name:literal),*) => {
        match $crate::simd::Sealed::token($backend) {
            $(#[cfg($cfg)] $crate::simd::Token::$token($simd)
                if const { $crate::simd::Kind::$token.$wanted::<$type>() } =>
            {
                <$type as $crate::simd::Sealed>::call(
                    $simd,
                    ($a, $b, $c, $d, $e),
                    #[inline(always)] move |($a, $b, $c, $d, $e)| $body,
                )
            })*
            _ => $otherwise,
        }
    };
}
pub(crate) use on_backend;

/// [`on_backend!`] for a kernel of a few instructions, which a call would make several times as slow.
/// An [`AnyBackend`] makes no choice here: the body runs in place, on [`of_target`].
///
/// List the variables that callers give as constants. The optimiser then sees how little of the body is left,
/// when it decides whether to inline it.
macro_rules! without_dispatch {
    ($backend:ident, |$simd:ident $(, $name:ident)*| $body:expr) => {
        $crate::simd::without_dispatch!(@padded $backend, $simd, [$($name)* () ()], $body)
    };
    (@padded $backend:ident, $simd:ident, [$a:tt $b:tt $(())*], $body:expr) => {{
        let $simd = $crate::simd::Sealed::fixed($backend);
        $crate::simd::Simd::enter($simd, ($a, $b, (), (), ()), #[inline(always)] move |($a, $b, ..)| $body)
    }};
}
pub(crate) use without_dispatch;

cfg_if::cfg_if! {
    if #[cfg(built_for_avx512)] {
        use super::x86::Avx512 as Target;
    } else if #[cfg(built_for_avx2)] {
        use super::x86::Avx2 as Target;
    } else if #[cfg(has_neon)] {
        use super::neon::Neon as Target;
    } else {
        use super::Portable as Target;
    }
}

/// The fastest back end that the build's target always has. Entering it takes no call, which for a
/// kernel of a few instructions is worth more than wider vectors.
#[inline(always)]
pub(crate) fn of_target() -> Target {
    Target::detect().unwrap_or_else(|| unreachable!())
}

/// Work that is compiled once for each back end; [`AnyBackend::dispatch`] runs the right copy.
///
/// Most kernels take a few nanoseconds, so a search should choose its back end once. A plain Go call costs
/// most on a set that was just made, since its wide loads wait for the caller's narrow stores. Each of a search's
/// functions takes `b: B` and wraps its body in [`b.run`](Backend::run):
///
/// ```
/// use rowbits::{AnyBackend, Backend, Task, othello::Board};
///
/// fn leaves<B: Backend>(b: B, board: Board, depth: u32) -> u64 {
///     b.run(#[inline(always)] move || {
///         let mut count = u64::from(depth == 0);
///         if depth > 0 {
///             for square in board.legal_moves_with(b) {
///                 count += leaves(b, board.after_unchecked_with(b, square), depth - 1);
///             }
///         }
///         count
///     })
/// }
///
/// struct Count(u32);
///
/// impl Task for Count {
///     type Output = u64;
///
///     fn run<B: Backend>(self, b: B) -> u64 {
///         leaves(b, Board::START, self.0)
///     }
/// }
///
/// assert_eq!(AnyBackend::detect().dispatch(Count(5)), 1396);
/// ```
///
/// `examples/own_kernel.rs` builds new kernels from point sets in this way.
pub trait Task {
    /// What the work returns.
    type Output;

    /// Does the work on back end `b`.
    fn run<B: Backend>(self, b: B) -> Self::Output;
}

impl AnyBackend {
    /// The fastest back end here. Without `std` it follows the build's target features. The feature
    /// `force-backend` lets a process override it.
    #[inline(always)]
    #[must_use]
    pub fn detect() -> Self {
        #[cfg(feature = "force-backend")]
        return super::chosen::get().unwrap_or_else(super::chosen::first);
        #[cfg(not(feature = "force-backend"))]
        Self(Token::fastest())
    }

    /// Makes [`detect`](Self::detect) give this back end in the whole process, or detect again for
    /// `None`. Results are the same on all of them, so it is safe at any time. A batch keeps the
    /// back end that it was made with.
    ///
    /// ```
    /// use rowbits::{AnyBackend, Backend};
    ///
    /// AnyBackend::force(Some("scalar".parse()?));
    /// assert_eq!(AnyBackend::detect().name(), "scalar");
    /// # Ok::<(), rowbits::BackendError>(())
    /// ```
    #[cfg(feature = "force-backend")]
    pub fn force(backend: Option<Self>) {
        super::chosen::set(backend);
    }

    /// Every back end that runs here, from `scalar` to the one that detection chooses.
    pub fn available() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().copied().filter_map(Kind::detect).map(Self)
    }

    /// [`Simd::narrowed`].
    pub(crate) fn narrowed(self) -> Self {
        on_backend!(self: Self, |simd| simd.narrowed())
    }

    /// Runs the copy of `task` that was compiled for this back end.
    #[inline]
    pub fn dispatch<T: Task>(self, task: T) -> T::Output {
        on_backend!(self: Self, |simd| task.run(simd))
    }
}

impl Sealed for AnyBackend {
    const KIND: Option<Kind> = None;
    const ALWAYS_ENABLES_FEATURES: bool = false;
    type Fixed = Target;

    #[inline(always)]
    fn fixed(self) -> Target {
        of_target()
    }

    #[inline(always)]
    fn token(self) -> Token {
        self.0
    }
}

impl Backend for AnyBackend {}

/// Reads a [name](Backend::name). A back end that does not run here is an error.
impl FromStr for AnyBackend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let kind = Kind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name));
        kind.ok_or(BackendError::Unknown)?.detect().map(Self).ok_or(BackendError::Unavailable)
    }
}

impl fmt::Display for AnyBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for AnyBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a name gave no back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    Unknown,
    /// This CPU or build lacks the back end.
    Unavailable,
}

error_messages! { BackendError:
    Self::Unknown => "unknown back end: expected {}", Kind::NAMES;
    Self::Unavailable => "this CPU or build lacks that back end";
}
