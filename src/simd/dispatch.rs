//! Choosing a back end, and entering code compiled for it.

use core::{fmt, str::FromStr};

use super::Simd;
#[cfg(has_avx2)]
use super::avx2::Avx2;
#[cfg(has_neon)]
use super::neon::Neon;
use super::portable::Portable;
use super::scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Scalar,
    Portable,
    Avx2,
    Neon,
}

impl Kind {
    /// Slowest first.
    const ALL: [Self; 4] = [Self::Scalar, Self::Portable, Self::Avx2, Self::Neon];

    const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
        }
    }

    /// Whether a value of type `B` can be this back end.
    pub(crate) const fn fits<B: Sealed>(self) -> bool {
        match B::KIND {
            Some(kind) => kind as u8 == self as u8,
            None => true,
        }
    }

    #[inline(always)]
    fn detect(self) -> Option<Token> {
        match self {
            Self::Scalar => Some(Token::Scalar(Scalar)),
            Self::Portable => Some(Token::Portable(Portable)),
            #[cfg(has_avx2)]
            Self::Avx2 => Avx2::detect().map(Token::Avx2),
            #[cfg(has_neon)]
            Self::Neon => Some(Token::Neon(Neon)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    Scalar(Scalar),
    Portable(Portable),
    #[cfg(has_avx2)]
    Avx2(Avx2),
    #[cfg(has_neon)]
    Neon(Neon),
}

/// The private half of [`Backend`].
pub(crate) trait Sealed: Copy {
    /// `None` where the choice is made at run time.
    const KIND: Option<Kind>;

    fn token(self) -> Token;

    /// The same back end as a run-time value, so that a bulky kernel is compiled only once.
    #[inline(always)]
    fn erased(self) -> AnyBackend {
        AnyBackend(self.token())
    }
}

/// A set of vector instructions that this CPU has: the first argument of every `_with` method.
///
/// [`AnyBackend`] is one, chosen at run time. Inside a [`Task`] it is fixed at compile time, and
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
    /// `"scalar"`, `"portable"`, `"avx2"` or `"neon"`.
    #[must_use]
    fn name(self) -> &'static str {
        match self.token() {
            Token::Scalar(_) => Kind::Scalar,
            Token::Portable(_) => Kind::Portable,
            #[cfg(has_avx2)]
            Token::Avx2(_) => Kind::Avx2,
            #[cfg(has_neon)]
            Token::Neon(_) => Kind::Neon,
        }
        .name()
    }

    /// Calls `body` where this back end's instructions are enabled, so that kernels inline into
    /// it. Mark the closure `#[inline(always)]`. See [`Task`] for an example.
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        match self.token() {
            #[cfg(has_avx2)]
            Token::Avx2(avx2) if const { Kind::Avx2.fits::<Self>() } => avx2.enter(body),
            _ if const { matches!(Self::KIND, Some(Kind::Avx2)) } => unreachable!(),
            _ => body(),
        }
    }
}

macro_rules! fixed_backend {
    ($name:ident) => {
        impl Sealed for $name {
            const KIND: Option<Kind> = Some(Kind::$name);

            #[inline(always)]
            fn token(self) -> Token {
                Token::$name(self)
            }
        }

        impl Backend for $name {}
    };
}

fixed_backend!(Scalar);
fixed_backend!(Portable);
#[cfg(has_avx2)]
fixed_backend!(Avx2);
#[cfg(has_neon)]
fixed_backend!(Neon);

/// Evaluates a kernel's body with `$simd` bound to the [`Simd`] token behind `$backend`. Only the
/// arms that its type can reach are compiled.
macro_rules! on_backend {
    ($backend:ident: $type:ty, |$simd:ident| $body:expr) => {
        $crate::simd::on_backend!(@arms $backend, $type, $simd, $body,
            Scalar, Portable, #[cfg(has_avx2)] Avx2, #[cfg(has_neon)] Neon)
    };
    (@arms $backend:ident, $type:ty, $simd:ident, $body:expr, $($(#[$cfg:meta])? $name:ident),*) => {
        match $crate::simd::Sealed::token($backend) {
            $($(#[$cfg])? $crate::simd::Token::$name($simd)
                if const { $crate::simd::Kind::$name.fits::<$type>() } =>
            {
                $crate::simd::enter::<$type, _, _>($simd, #[inline(always)] move || $body)
            })*
            _ => unreachable!(),
        }
    };
}
pub(crate) use on_backend;

/// Where the choice is made at run time, only the likely back end may inline into the caller.
#[inline(always)]
pub(crate) fn enter<B: Sealed, S: Simd + Sealed, R>(simd: S, body: impl FnOnce() -> R) -> R {
    const LIKELY: Kind = match (cfg!(has_avx2), cfg!(has_neon)) {
        (true, _) => Kind::Avx2,
        (_, true) => Kind::Neon,
        _ => Kind::Portable,
    };
    if const { B::KIND.is_some() || LIKELY.fits::<S>() } {
        simd.enter(body)
    } else {
        simd.enter_apart(body)
    }
}

/// Work that is compiled once for each back end; [`AnyBackend::dispatch`] runs the right copy.
///
/// Most kernels take a few nanoseconds, so a search should choose its back end once. Each of its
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
pub trait Task {
    /// What the work returns.
    type Output;

    /// Does the work on back end `b`.
    fn run<B: Backend>(self, b: B) -> Self::Output;
}

/// A back end chosen at run time, by detection or by name.
///
/// Methods without `_with` use [`detect`](Self::detect). To force another back end, pass it to the
/// `_with` form or [`dispatch`](Self::dispatch) a task on it.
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
pub struct AnyBackend(Token);

impl AnyBackend {
    /// The fastest back end here. Without `std` it follows the build's target features.
    #[inline(always)]
    #[must_use]
    pub fn detect() -> Self {
        match (Kind::Avx2.detect(), Kind::Neon.detect()) {
            (Some(token), _) | (_, Some(token)) => Self(token),
            _ => Self(Token::Portable(Portable)),
        }
    }

    /// Every back end that runs here, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Kind::ALL.into_iter().filter_map(Kind::detect).map(Self)
    }

    /// Runs the copy of `task` that was compiled for this back end.
    #[inline]
    pub fn dispatch<T: Task>(self, task: T) -> T::Output {
        on_backend!(self: Self, |simd| task.run(simd))
    }
}

impl Sealed for AnyBackend {
    const KIND: Option<Kind> = None;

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
        let kind = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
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

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => "unknown back end: expected scalar, portable, avx2 or neon",
            Self::Unavailable => "this CPU or build lacks that back end",
        })
    }
}

impl core::error::Error for BackendError {}
