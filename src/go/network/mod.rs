//! Network inputs and outputs.

#[cfg(feature = "alloc")]
pub(crate) mod katago;
#[cfg(feature = "alloc")]
mod ladder_cache;
mod policy;
pub(crate) mod priors;
mod sample;

#[cfg(feature = "train")]
pub(crate) use katago::KataGoNotes;
#[cfg(feature = "alloc")]
pub use katago::{KataGo, KataGoInput};
#[cfg(feature = "alloc")]
pub(crate) use sample::{AGES, ZeroPlane};
pub use sample::{Encoder, Sample};

use crate::common::error::error_messages;
use crate::go::kernel::{View, push_planes, write_mask};
use crate::go::{PointSet, Size};
use crate::network::planes::Stream;
use crate::simd::{Cells, Sealed};
use crate::{AnyBackend, Backend, Channels, Element, LengthError, Symmetry};

/// The shape of a network's input: its board size and its channel order.
///
/// A smaller board goes in the top left corner, after its symmetry, with zeros around it. The
/// writers take a batch of samples; pass a slice of one for a single sample. A refused call writes
/// nothing.
///
/// ```
/// use rowbits::go::{Layout, Position, Sample, Size};
/// use rowbits::{Channels, Symmetry};
///
/// let history = [Position::new(Size::S9)];
/// let sample = Sample::alphago_zero(&history)?.under(Symmetry::RotateLeft);
/// let mut input = vec![0.0f32; 17 * 19 * 19];
/// Layout::new(Size::S19, Channels::First).write(&[sample], &mut input)?;
/// assert_eq!(input.iter().sum::<f32>(), 81.0); // Black is to move.
/// # Ok::<(), rowbits::go::PlaneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    channels: Channels,
}

impl Layout {
    /// The layout of a network for boards up to `size`.
    #[must_use]
    pub const fn new(size: Size, channels: Channels) -> Self {
        Self { size, channels }
    }

    /// Writes the samples one after another, as 0 and 1. Each takes planes x the network's area
    /// elements, and `out` must hold exactly that many.
    ///
    /// # Errors
    ///
    /// If a board does not fit, the samples have different numbers of planes, or `out` has the
    /// wrong length.
    #[inline]
    pub fn write<S: AsRef<[PointSet]>, T: Element>(
        self,
        samples: &[Sample<S>],
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.write_with(AnyBackend::detect(), samples, out)
    }

    /// [`write`](Self::write) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    #[inline]
    pub fn write_with<B: Backend, S: AsRef<[PointSet]>, T: Element>(
        self,
        b: B,
        samples: &[Sample<S>],
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.write_cells(Sealed::erased(b), samples, T::cells(out))
    }

    /// [`write`](Self::write) with eight elements a byte, lowest bit first. Each sample starts on
    /// a byte, and its last byte is padded with zeros.
    ///
    /// # Errors
    ///
    /// If a board does not fit, the samples have different numbers of planes, or `out` has the
    /// wrong length.
    #[inline]
    pub fn write_bits<S: AsRef<[PointSet]>>(
        self,
        samples: &[Sample<S>],
        out: &mut [u8],
    ) -> Result<(), PlaneError> {
        self.write_bits_with(AnyBackend::detect(), samples, out)
    }

    /// [`write_bits`](Self::write_bits) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`write_bits`](Self::write_bits).
    #[inline]
    pub fn write_bits_with<B: Backend, S: AsRef<[PointSet]>>(
        self,
        b: B,
        samples: &[Sample<S>],
        out: &mut [u8],
    ) -> Result<(), PlaneError> {
        self.write_cells(Sealed::erased(b), samples, Cells::bits(out.into()))
    }

    /// Writes the mask of legal moves that goes with the network's policy, for a board of `size`
    /// under `symmetry`: 1 for each point of `legal`, 0 for all others, and last a 1 for the pass.
    ///
    /// # Errors
    ///
    /// If the board does not fit, or `out` does not hold the network's area + 1 elements.
    #[inline]
    pub fn write_legal<T: Element>(
        self,
        size: Size,
        symmetry: Symmetry,
        legal: &PointSet,
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.write_legal_with(AnyBackend::detect(), size, symmetry, legal, out)
    }

    /// [`write_legal`](Self::write_legal) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`write_legal`](Self::write_legal).
    #[inline]
    pub fn write_legal_with<B: Backend, T: Element>(
        self,
        b: B,
        size: Size,
        symmetry: Symmetry,
        legal: &PointSet,
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.write_legal_cells(Sealed::erased(b), (size, symmetry), legal, T::cells(out))
    }

    fn check_fits(self, board: Size) -> Result<(), PlaneError> {
        let fits = board.width() <= self.size.width() && board.height() <= self.size.height();
        if fits { Ok(()) } else { Err(PlaneError::TooLarge { board, network: self.size }) }
    }

    pub(crate) fn write_legal_cells(
        self,
        b: AnyBackend,
        (size, symmetry): (Size, Symmetry),
        legal: &PointSet,
        mut out: Cells<'_>,
    ) -> Result<(), PlaneError> {
        self.check_fits(size.transformed(symmetry))?;
        LengthError::check((self.size.area() + 1).div_ceil(out.bits_each()), out.len())?;
        if size != self.size || !write_mask(b, size, symmetry, legal, &mut out) {
            write_any_mask(b, &View::new(self.size, size, symmetry), legal, out);
        }
        Ok(())
    }

    /// Checks the whole batch, then writes it.
    #[inline]
    pub(crate) fn write_cells<S: AsRef<[PointSet]>>(
        self,
        b: AnyBackend,
        samples: &[Sample<S>],
        out: Cells<'_>,
    ) -> Result<(), PlaneError> {
        let planes = samples.first().map_or(0, |sample| sample.sets().len());
        for sample in samples {
            self.check_fits(sample.size.transformed(sample.symmetry))?;
            if sample.sets().len() != planes {
                return Err(PlaneError::MixedPlaneCounts);
            }
        }
        let len = planes.saturating_mul(self.size.area()).div_ceil(out.bits_each());
        LengthError::check(len.saturating_mul(samples.len()), out.len())?;
        self.write_checked(b, &mut samples.iter().map(Sample::borrowed), out);
        Ok(())
    }

    #[inline(never)]
    fn write_checked(
        self,
        b: AnyBackend,
        samples: &mut dyn Iterator<Item = Sample<&[PointSet]>>,
        out: Cells<'_>,
    ) {
        let (is_bits, mut stream) = (out.bits_each() > 1, Stream::new(b, out));
        for Sample { sets, size, symmetry } in samples {
            push_planes(
                b,
                &mut stream,
                (&View::new(self.size, size, symmetry), self.channels),
                sets,
            );
            if is_bits {
                stream.drain();
                stream.push(0, (sets.len() * self.size.area()).wrapping_neg() % 8);
            }
        }
        stream.finish();
    }
}

/// [`write_mask`] for any board in any network. Apart, its large frame does not slow the usual ones.
#[inline(never)]
fn write_any_mask(b: AnyBackend, view: &View, legal: &PointSet, out: Cells<'_>) {
    let mut stream = Stream::new(b, out);
    push_planes(b, &mut stream, (view, Channels::First), core::slice::from_ref(legal));
    stream.push(1, 1);
    stream.finish();
}

/// Why planes or a policy were not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaneError {
    /// A buffer has the wrong length.
    Length(LengthError),
    /// The board does not fit the network.
    TooLarge {
        /// The board's size after its symmetry.
        board: Size,
        /// The network's size.
        network: Size,
    },
    /// The samples of a batch have different numbers of planes.
    MixedPlaneCounts,
    /// An encoder was given no position.
    NoPosition,
    /// An encoder was given positions of different sizes.
    MixedSizes,
}

impl From<LengthError> for PlaneError {
    fn from(error: LengthError) -> Self {
        Self::Length(error)
    }
}

error_messages! { PlaneError:
    Self::Length(error) => "{error}";
    Self::TooLarge { board, network } => "a {board} board does not fit a {network} network";
    Self::MixedPlaneCounts => "the samples have different numbers of planes";
    Self::NoPosition => "there is no position to encode";
    Self::MixedSizes => "the positions have different sizes";
}
