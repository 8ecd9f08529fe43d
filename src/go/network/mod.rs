//! Network inputs and outputs.

mod sample;

pub use sample::Sample;

use crate::error::error_messages;
use crate::go::{PointSet, Size};
use crate::planes::{Elements, PackedBits, Sink, Word};
use crate::simd::on_backend;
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
    #[inline]
    pub fn write<S: AsRef<[PointSet]>, T: Element>(
        self,
        samples: &[Sample<S>],
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.write_with(AnyBackend::detect(), samples, out)
    }

    /// [`write`](Self::write) on back end `b`.
    #[inline]
    pub fn write_with<B: Backend, S: AsRef<[PointSet]>, T: Element>(
        self,
        b: B,
        samples: &[Sample<S>],
        out: &mut [T],
    ) -> Result<(), PlaneError> {
        self.for_each_sample(samples, out, 1, |sample, out| {
            on_backend!(b: B, |s| self.write_sample(sample, Elements::new(s, out)));
        })
    }

    /// [`write`](Self::write) with eight elements a byte, lowest bit first. Each sample starts on
    /// a byte, and its last byte is padded with zeros.
    #[inline]
    pub fn write_bits<S: AsRef<[PointSet]>>(
        self,
        samples: &[Sample<S>],
        out: &mut [u8],
    ) -> Result<(), PlaneError> {
        self.write_bits_with(AnyBackend::detect(), samples, out)
    }

    /// [`write_bits`](Self::write_bits) on back end `b`.
    #[inline]
    pub fn write_bits_with<B: Backend, S: AsRef<[PointSet]>>(
        self,
        b: B,
        samples: &[Sample<S>],
        out: &mut [u8],
    ) -> Result<(), PlaneError> {
        self.for_each_sample(samples, out, 8, |sample, out| {
            on_backend!(b: B, |_s| self.write_sample(sample, PackedBits::new(out)));
        })
    }

    /// Maps a policy over a board of `size` to the network's view of it under `symmetry`. Both
    /// have one element a point in reading order, then the pass. Padding gets `T::default()`.
    pub fn policy_to_network<T: Copy + Default>(
        self,
        size: Size,
        symmetry: Symmetry,
        policy: &[T],
        network: &mut [T],
    ) -> Result<(), PlaneError> {
        let places = self.policy_places(size, symmetry, policy.len(), network.len())?;
        network.fill(T::default());
        places.zip(policy).for_each(|(place, &value)| network[place] = value);
        Ok(())
    }

    /// The reverse of [`policy_to_network`](Self::policy_to_network): takes the output for an
    /// input written under `symmetry` back to the real board.
    pub fn policy_from_network<T: Copy>(
        self,
        size: Size,
        symmetry: Symmetry,
        network: &[T],
        policy: &mut [T],
    ) -> Result<(), PlaneError> {
        let places = self.policy_places(size, symmetry, policy.len(), network.len())?;
        places.zip(policy).for_each(|(place, value)| *value = network[place]);
        Ok(())
    }

    /// For each element of a board's policy, its place in the network's.
    fn policy_places(
        self,
        size: Size,
        symmetry: Symmetry,
        policy_len: usize,
        network_len: usize,
    ) -> Result<impl Iterator<Item = usize>, PlaneError> {
        self.check_fits(size.transformed(symmetry))?;
        LengthError::check(size.area() + 1, policy_len)?;
        LengthError::check(self.size.area() + 1, network_len)?;
        let place = move |x, y| {
            let (x, y) = symmetry.map((x, y), (size.width(), size.height()));
            y * self.size.width() + x
        };
        let row = move |y| (0..size.width()).map(move |x| place(x, y));
        Ok((0..size.height()).flat_map(row).chain([self.size.area()]))
    }

    fn check_fits(self, board: Size) -> Result<(), PlaneError> {
        let fits = board.width() <= self.size.width() && board.height() <= self.size.height();
        if fits { Ok(()) } else { Err(PlaneError::TooLarge { board, network: self.size }) }
    }

    /// Checks the whole batch, then hands each sample its part of the buffer.
    #[inline(always)]
    fn for_each_sample<S: AsRef<[PointSet]>, T>(
        self,
        samples: &[Sample<S>],
        out: &mut [T],
        bits_per_element: usize,
        mut write: impl FnMut(Sample<&[PointSet]>, &mut [T]),
    ) -> Result<(), PlaneError> {
        let planes = samples.first().map_or(0, |sample| sample.sets().len());
        for sample in samples {
            self.check_fits(sample.size.transformed(sample.symmetry))?;
            if sample.sets().len() != planes {
                return Err(PlaneError::MixedPlaneCounts);
            }
        }
        let len = planes.saturating_mul(self.size.area()).div_ceil(bits_per_element);
        LengthError::check(len.saturating_mul(samples.len()), out.len())?;
        for (index, sample) in samples.iter().enumerate() {
            let out = &mut out[index * len..][..len];
            write(Sample::new(sample.size, sample.sets()).under(sample.symmetry), out);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_sample(self, sample: Sample<&[PointSet]>, sink: impl Sink) {
        if self.channels == Channels::Last {
            return self.scatter(sample, sink);
        }
        // The usual size gets its shifts as constants.
        if self.size == Size::S19 {
            push_planes(sample, Size::S19, sink);
        } else {
            push_planes(sample, self.size, sink);
        }
    }

    /// Channels last: planes are sparse, so it writes zeros and then the ones.
    #[inline(always)]
    fn scatter(self, sample: Sample<&[PointSet]>, mut sink: impl Sink) {
        sink.clear();
        for (channel, set) in sample.sets.iter().enumerate() {
            for point in set.transformed(sample.size, sample.symmetry) {
                sink.set((point.y() * self.size.width() + point.x()) * sample.sets.len() + channel);
            }
        }
    }
}

/// Packs two planes ahead, which overlaps with the stores and has landed when it is read.
#[inline(always)]
fn push_planes(sample: Sample<&[PointSet]>, network: Size, mut sink: impl Sink) {
    const AHEAD: usize = 2;
    let mut packed = [[[0; 8]; 8]; AHEAD + 2];
    for plane in 0..sample.sets.len() + AHEAD {
        if let Some(set) = sample.sets.get(plane) {
            let words = &mut packed[plane % (AHEAD + 2)];
            let moved;
            // Packing itself drops what lies outside the network's board.
            let set = if sample.symmetry == Symmetry::Identity && sample.size == network {
                set
            } else {
                moved = set.transformed(sample.size, sample.symmetry);
                &moved
            };
            pack(set, network, words);
        }
        if let Some(due) = plane.checked_sub(AHEAD) {
            sink.push(&packed[due % (AHEAD + 2)], network.area());
        }
    }
    sink.finish();
}

/// Puts a set's rows end to end. Integer units do it, which are idle while vectors are stored.
#[inline(always)]
fn pack(set: &PointSet, size: Size, words: &mut [Word; 8]) {
    let (width, mut unfinished_byte) = (size.width(), 0);
    let row = |y| if y < size.height() { u64::from(set.row(y)) & ((1 << width) - 1) } else { 0 };
    for pair in 0..size.height().div_ceil(2) {
        let (byte, bit) = (2 * pair * width / 8, 2 * pair * width % 8);
        let bits = unfinished_byte | row(2 * pair) << bit | row(2 * pair + 1) << (bit + width);
        words.as_flattened_mut()[byte..][..8].copy_from_slice(&bits.to_le_bytes());
        unfinished_byte = bits >> ((bit + 2 * width) / 8 * 8);
    }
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
